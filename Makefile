# make          builds build/player          make lint      runs every linter
# make run      plays a scene (SCENE=name)   make format    formats the C code
# make test     runs every test              make bench     measures speed against baselines
# make sanitize the same under ASan, UBSan   make generate  rewrites what comes from the tables
# make clean    removes build/               make gallery   renders the pictures in docs/
# make install  and uninstall, with PREFIX   make dist      and deb make packages in build/
# make threads  checks for data races        make soak      plays an hour of each scene
# make windows  makes a zip for Windows      make test-windows, test-aarch64 and check-macos try others
# make web      builds for browsers          make serve     serves the playground; make test-web tries it
# PANEL=0 builds without Dear ImGui. This file and those in .make are written for make 3.81, as macOS has.

include .make/targets.mk

PANEL ?= 1
SCENE ?= underwater
CFLAGS ?= -O2 -g
# WERROR=1 makes a warning an error in the native build, which then serves make lint too.
VARIANT_FLAGS ?= $(if $(and $(WERROR),$(filter native,$(TARGET))),-Werror)
# The system's own, because that is the one that sees the system's packages.
export PYTHON ?= $(firstword $(wildcard /usr/bin/python3) python3)
# These only start a make for another target.
OTHER_TARGETS_GOALS := windows test-windows test-aarch64 check-macos

.DELETE_ON_ERROR:
.SUFFIXES:
.PHONY: all run generate gallery clean FORCE

all: $(BUILD)/$(PROGRAM)

# Each such file changes only when its text does, so other flags or other files cause a rebuild.
remember = @mkdir -p $(@D); echo '$(1)' | cmp -s - $@ || echo '$(1)' > $@
archive = @rm -f $@; $(AR) qcs $@ $(filter %.o,$^)

include .make/libraries/rules.mk

# The root is there for shaders/blocks, which C and GLSL share.
INCLUDES = -Isrc -iquote . -isystem build/glad/include $(LIBRARY_FLAGS)
# From version 19 on, Clang counts a row of a table that leaves its last field 0.
WARNINGS := -Wall -Wextra -Wshadow $(if $(filter macos web,$(SYSTEM)),-Wno-missing-field-initializers)
COMMON_FLAGS = $(INCLUDES) $(WARNINGS) $(MATH_FLAGS) $(NO_BUILTIN_MATHS) $(TARGET_FLAGS) $(CFLAGS) $(VARIANT_FLAGS)
LINK = $(CXX) $(filter --sysroot%,$(SYSTEM_FLAGS)) $(TARGET_FLAGS) $(CFLAGS) $(VARIANT_FLAGS) $(LDFLAGS) $(LINK_FLAGS)

for_this_system = $(filter-out $(REPLACED) $(foreach ending,$(filter-out $(OWN_ENDINGS),$(ENDINGS)),%_$(ending).c),$(1))
UI_SOURCES := $(if $(filter 0,$(PANEL)),src/ui/no_panel.c,$(filter-out %/no_panel.c,$(wildcard src/ui/*.c src/ui/*.cpp)))
CORE_SOURCES := $(filter-out src/ui/% src/app/main%.c src/app/main.c,$(wildcard src/*/*.c src/*/*.cpp src/objects/*/*.c))
OBJECTS := $(patsubst %,$(BUILD)/obj/%.o,$(call for_this_system,$(CORE_SOURCES) $(UI_SOURCES))) $(BUILD)/obj/glad.o
# What every program is linked with.
ARCHIVES = $(BUILD)/eelgrass.a $(BUILT_LIBRARIES)

$(BUILD)/$(PROGRAM): $(BUILD)/obj/src/app/$(ENTRY).c.o $(ARCHIVES) | $(BUILD)/fonts/.copied
	@echo "  LINK $@"
	@$(LINK) -o $@ $^ $(LIBRARIES)

$(BUILD)/eelgrass.a: $(OBJECTS) $(BUILD)/objects.txt
	$(archive)

$(BUILD)/flags.txt: FORCE
	$(call remember,$(CC) $(CXX) $(MATH_FLAGS) $(MATHS) $(TARGET_FLAGS) $(CFLAGS) $(VARIANT_FLAGS))
$(BUILD)/objects.txt: FORCE
	$(call remember,$(OBJECTS))

# The simulation's inner loops are written for the vectoriser. Only GCC knows the second flag.
$(BUILD)/obj/src/sim/%: TUNING := -ftree-vectorize $(if $(filter linux windows,$(SYSTEM)),-fpeel-loops)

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
	@$(CC) -isystem build/glad/include $(SYSTEM_FLAGS) $(TARGET_FLAGS) $(CFLAGS) -c $< -o $@

# What Capabilities in src/gpu/capabilities.h stands on, and the debug output that the tests listen to.
GLAD_FLAGS := --api gl:core=3.3,gles2=3.0 --merge --extensions GL_ARB_clip_control,GL_EXT_clip_control,$\
  GL_EXT_color_buffer_float,GL_EXT_depth_clamp,GL_EXT_float_blend,GL_EXT_texture_filter_anisotropic,$\
  GL_KHR_debug,GL_OES_texture_float_linear
build/glad.txt: FORCE
	$(call remember,$(GLAD_FLAGS))

# Homebrew has no package of it.
GLAD := $(if $(filter Darwin,$(shell uname -s)),$(or $(shell command -v glad),build/glad-tool/bin/glad),glad)
build/glad-tool/bin/glad:
	@$(PYTHON) -m venv build/glad-tool && build/glad-tool/bin/pip install --quiet glad2==2.0.8

# Without --reproducible, glad would fetch the specification over the network.
build/glad/src/gl.c: build/glad.txt $(filter build/%,$(GLAD))
	@$(GLAD) --quiet --reproducible $(GLAD_FLAGS) --out-path build/glad c \
	  2> build/glad.log || { cat build/glad.log; echo "Eelgrass needs glad 2 (Debian 12, Ubuntu 24.04 or later)." >&2; exit 1; }

run: $(BUILD)/player
	@if [ -n "$$DISPLAY$$WAYLAND_DISPLAY$(filter macos,$(SYSTEM))" ]; then $< $(SCENE) $(ARGS); else \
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

include $(filter-out %/targets.mk,$(sort $(wildcard .make/*.mk)))
-include $(shell find $(BUILD)/obj -name '*.d' 2>/dev/null)
