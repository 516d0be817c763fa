# make          builds build/player          make lint      runs every linter
# make run      plays a scene (SCENE=name)   make format    formats the C code
# make test     runs every test              make bench     measures speed against baselines
# make sanitize the same under ASan, UBSan   make generate  rewrites what comes from the tables
# make clean    removes build/               make gallery   renders the pictures in docs/
# make install  and uninstall, with PREFIX   make dist      and deb make packages in build/
# make threads  checks for data races        make soak      plays an hour of each scene
# PANEL=0 builds without Dear ImGui.

BUILD ?= build
PANEL ?= 1
SCENE ?= underwater
CFLAGS ?= -O2 -g
# The system's own, because that is the one that sees the system's packages.
export PYTHON ?= $(firstword $(wildcard /usr/bin/python3) python3)

.DELETE_ON_ERROR:
.SUFFIXES:
.PHONY: all run generate gallery clean FORCE

all: $(BUILD)/player

# Make builds this file first and starts again, so packages are there before pkg-config is asked.
ifneq ($(filter-out clean uninstall dist,$(or $(MAKECMDGOALS),all)),)
include build/packages-$(PANEL).mk
endif
build/packages-%.mk: .make/packages
	@.make/packages build $(if $(filter 0,$*),,panel)
	@mkdir -p build
	@lua=$$(for name in lua5.4 lua-5.4 lua; do pkg-config --exists $$name && echo $$name && break; done); \
	libraries="$$lua glfw3 egl cglm libcjson stb libpng libwebp OpenEXR tinygltf draco fontconfig harfbuzz fribidi $(if $(filter 0,$*),,imgui)"; \
	{ echo "LIBRARY_FLAGS := $$(pkg-config --cflags $$libraries | sed 's/-I/-isystem /g')"; \
	  echo "LIBRARIES := $$(pkg-config --libs $$libraries) -lmeshoptimizer"; } > $@

# No fused multiply-add, so that every processor and vector width gives the same bits.
MATH_FLAGS := -ffp-contract=off -fno-math-errno -fno-trapping-math
# The root is there for shaders/blocks, which C and GLSL share.
INCLUDES = -Isrc -iquote . -isystem build/glad/include $(LIBRARY_FLAGS) -D_XOPEN_SOURCE=700
WARNINGS := -Wall -Wextra -Wshadow
COMMON_FLAGS = $(INCLUDES) $(WARNINGS) $(MATH_FLAGS) -pthread $(CFLAGS) $(VARIANT_FLAGS)
LINK = $(CXX) -pthread $(CFLAGS) $(VARIANT_FLAGS) $(LDFLAGS) -Wl,--as-needed

UI_SOURCES := $(if $(filter 0,$(PANEL)),src/ui/no_panel.c,$(filter-out %/no_panel.c,$(wildcard src/ui/*.c src/ui/*.cpp)))
SOURCES := $(filter-out src/ui/% src/app/main.c,$(wildcard src/*/*.c src/*/*.cpp src/objects/*/*.c)) $(UI_SOURCES)
OBJECTS := $(SOURCES:%=$(BUILD)/obj/%.o) $(BUILD)/obj/glad.o

$(BUILD)/player: $(BUILD)/obj/src/app/main.c.o $(BUILD)/eelgrass.a
	$(LINK) -o $@ $^ $(LIBRARIES) -lm

$(BUILD)/eelgrass.a: $(OBJECTS) $(BUILD)/objects.txt
	@rm -f $@
	@$(AR) qcs $@ $(OBJECTS)

# Each of these changes only when its text does, so other flags or other files cause a rebuild.
remember = @mkdir -p $(@D); echo '$(1)' | cmp -s - $@ || echo '$(1)' > $@
$(BUILD)/flags.txt: FORCE
	$(call remember,$(CC) $(CXX) $(MATH_FLAGS) $(CFLAGS) $(VARIANT_FLAGS))
$(BUILD)/objects.txt: FORCE
	$(call remember,$(OBJECTS))

# The simulation's inner loops are written for the vectoriser.
$(BUILD)/obj/src/sim/%: private TUNING := -ftree-vectorize -fpeel-loops

$(BUILD)/obj/%.c.o: %.c $(BUILD)/flags.txt build/glad/src/gl.c
	@mkdir -p $(@D)
	@echo "  CC  $<"
	@$(CC) -std=c11 $(COMMON_FLAGS) $(TUNING) -MMD -MP -c $< -o $@

$(BUILD)/obj/%.cpp.o: %.cpp $(BUILD)/flags.txt build/glad/src/gl.c
	@mkdir -p $(@D)
	@echo "  CXX $<"
	@$(CXX) -std=c++17 $(COMMON_FLAGS) -MMD -MP -c $< -o $@

$(BUILD)/obj/glad.o: build/glad/src/gl.c $(BUILD)/flags.txt
	@mkdir -p $(@D)
	@$(CC) -isystem build/glad/include $(CFLAGS) -c $< -o $@

# What Capabilities in src/gpu/capabilities.h stands on, and the debug output that the tests listen to.
GLAD_FLAGS := --api gl:core=3.3,gles2=3.0 --merge --extensions GL_ARB_clip_control,GL_EXT_clip_control,$\
  GL_EXT_color_buffer_float,GL_EXT_depth_clamp,GL_EXT_float_blend,GL_EXT_texture_filter_anisotropic,$\
  GL_KHR_debug,GL_OES_texture_float_linear
build/glad.txt: FORCE
	$(call remember,$(GLAD_FLAGS))

# Without --reproducible, glad would fetch the specification over the network.
build/glad/src/gl.c: build/glad.txt
	@glad --quiet --reproducible $(GLAD_FLAGS) --out-path build/glad c \
	  2> build/glad.log || { cat build/glad.log; echo "Eelgrass needs glad 2 (Debian 12, Ubuntu 24.04 or later)." >&2; exit 1; }

run: $(BUILD)/player
	@if [ -n "$$DISPLAY$$WAYLAND_DISPLAY" ]; then $< $(SCENE) $(ARGS); else \
	  $< $(SCENE) --start 12 --output $(BUILD)/picture.png $(ARGS) && \
	  echo "There is no display, so the picture is in $(BUILD)/picture.png"; fi

generate: $(BUILD)/player
	$< --schema > scenes/scene.schema.json
	$< --stubs > scripts/lib/eelgrass.d.lua
	$< --reference > docs/reference.md

gallery: $(BUILD)/player
	@.make/packages test
	$(PYTHON) -B .make/gallery.py $< $(BUILD)/gallery $(ONLY)

clean:
	rm -rf build

include $(sort $(wildcard .make/*.mk))
-include $(shell find $(BUILD)/obj -name '*.d' 2>/dev/null)
