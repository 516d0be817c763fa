# make test, pictures, freeze, sanitize, lint and format.
# ONLY=regex runs the tests whose names match, and TEST_JOBS=N sets how many run at once.

.PHONY: test pictures freeze sanitize lint format run-tests run-linters lint-compile lint-format lint-tidy \
  lint-layers lint-circles lint-lua lint-glsl lint-python lint-shell

# Packages come first and the work is a second make, so that -j cannot start it without them.
AGAIN = $(MAKE) --no-print-directory
# What those makes share with this one, and with each other, is built before them.
test sanitize lint: build/glad/src/gl.c $(BUILT_LIBRARIES) $(filter all,$(MAKECMDGOALS))

# ---- Tests

UNIT_PROGRAMS := $(patsubst %.c,$(BUILD)/%$(EXE),$(wildcard tests/unit/test_*.c))
TOOL_PROGRAMS := $(BUILD)/tests/tools/expand_shader$(EXE)
# A test that reached the drawing half would fail to link.
CPU_LIBRARIES = $(filter-out -lglfw -lEGL -lGL -lOpenGL -limgui,$(LIBRARIES))

DRAWING_PROGRAMS := $(patsubst %,$(BUILD)/tests/unit/test_%$(EXE),steady_writes shortcuts ids)
$(DRAWING_PROGRAMS): CPU_LIBRARIES = $(LIBRARIES)
$(BUILD)/tests/unit/test_shortcuts$(EXE): WRAPPED := grass_place grass_tiles_select view_keep_casters
$(BUILD)/tests/unit/test_full_machine$(EXE): WRAPPED := malloc calloc realloc free
$(BUILD)/tests/unit/test_steady_ticks$(EXE): WRAPPED := malloc calloc realloc
$(UNIT_PROGRAMS) $(TOOL_PROGRAMS): $(BUILD)/%$(EXE): $(BUILD)/obj/%.c.o $(TEST_STATIC_OBJECTS) $(ARCHIVES)
	@mkdir -p $(@D)
	@$(LINK) -o $@ $^ $(CPU_LIBRARIES) $(TEST_LINK) $(WRAPPED:%=-Wl,--wrap=%)

test:
	@.make/packages test
	+@$(AGAIN) run-tests

export PYTHONDONTWRITEBYTECODE := 1
PYTEST = $(PYTHON) -m pytest tests -n $(or $(TEST_JOBS),logical --maxprocesses 8) --only='$(ONLY)' \
  --programs=$(BUILD)/tests/unit

# A message from the driver, or a uniform that no source declares, ends the player.
run-tests: export EELGRASS_STRICT_GL := 1
run-tests: $(BUILD)/player $(UNIT_PROGRAMS)
	@EELGRASS_PLAYER=$(abspath $(BUILD)/player) MESA_SHADER_CACHE_DIR=$(abspath build/shader-cache) $(PYTEST)

pictures: $(BUILD)/player
	@.make/packages test
	@$(PYTHON) -B tests/player/stored_pictures.py $< $(ONLY)

freeze: $(BUILD)/player
	@$(PYTHON) -B tests/player/frozen_scene.py $<

SANITIZERS := -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all -fno-omit-frame-pointer

ifeq ($(VARIANT_FLAGS),$(SANITIZERS))
$(BUILD)/player $(DRAWING_PROGRAMS): $(BUILD)/obj/tests/tools/keep_driver.c.o
# A kernel that randomises more address bits can load a relocatable program over GCC 12's ASan heap.
override LDFLAGS += -no-pie
endif

# The usual status of a report is 1, which a test of a faulty scene would take for the player's own.
# GCC 12's leak check guesses the bounds of a driver's thread-local block from its address, and crashes
# when it guesses wrong. Without the interception it still scans the block, as one of the loader's.
sanitize: export ASAN_OPTIONS := detect_leaks=1:exitcode=99:intercept_tls_get_addr=0
sanitize: export UBSAN_OPTIONS := print_stacktrace=1:exitcode=99
sanitize: export LSAN_OPTIONS := suppressions='$(CURDIR)/tests/tools/driver_leaks.txt':print_suppressions=0
sanitize:
	+@$(AGAIN) test BUILD=$(BUILD)/sanitize VARIANT_FLAGS='$(SANITIZERS)'

# ---- Lint. Each slow check leaves a stamp for each file, so a second run looks only at changes.

files = $(sort $(shell find $(wildcard $(1)) -type f \( $(foreach ending,$(2),-name '*.$(ending)' -o) -false \)))
CODE = $(call files,src tests,c cpp h inc)
UNITS = $(call for_this_system,$(filter %.c %.cpp,$(CODE)))
STAGES = $(call files,shaders,vert frag)

format:
	@.make/packages lint
	clang-format -i $(CODE)

lint:
	@.make/packages lint bench test
	+@$(AGAIN) --keep-going run-linters BUILD=$(BUILD)$(if $(WERROR),,/lint) VARIANT_FLAGS=-Werror

run-linters: lint-format lint-layers lint-lua lint-python lint-shell lint-compile lint-circles lint-glsl \
  lint-tidy

# UNITS has both the panel and its stand-in, so this covers PANEL=0 too.
lint-compile: $(UNITS:%=$(BUILD)/obj/%.o) $(BUILD)/player-without-panel

$(BUILD)/player-without-panel: $(filter-out $(BUILD)/obj/src/ui/%,$(OBJECTS)) \
    $(BUILD)/obj/src/ui/no_panel.c.o $(BUILD)/obj/src/app/main.c.o $(filter-out %/panel.a,$(BUILT_LIBRARIES))
	@$(LINK) -o $@ $^ $(CORE_LINK) $(SYSTEM_LINK)

lint-format:
	@clang-format --dry-run --Werror $(CODE)

lint-layers:
	@$(PYTHON) -B tests/tools/lint_layers.py src

lint-circles: $(patsubst %,$(BUILD)/obj/%.o,$(filter src/%,$(UNITS)))
	@$(PYTHON) -B tests/tools/lint_circles.py src $(BUILD)/obj/src

lint-lua:
	@luacheck --quiet --no-color $(call files,scripts scenes assets docs tests,lua)

lint-python:
	@$(PYTHON) -B -m flake8 $(call files,.make assets docs tests,py)

lint-shell:
	@shellcheck $(shell grep -rlIE '^.!.*\b(ba)?sh$$' $(wildcard .ci .make assets docs tests))

lint-glsl: $(STAGES:%=$(BUILD)/stamps/%.glsl)

$(BUILD)/stamps/%.glsl: % $(call files,shaders,glsl) tests/tools/lint_shader.py $(BUILD)/tests/tools/expand_shader
	@mkdir -p $(@D)
	@echo "  GLSL $<"
	@$(PYTHON) -B tests/tools/lint_shader.py $(BUILD)/tests/tools/expand_shader $<
	@touch $@

lint-tidy: $(UNITS:%=$(BUILD)/stamps/%.tidy)

# How far the analyzer follows the paths of one function, which is nearly all of its time. This is Clang's default.
ANALYZER_STEPS ?= 225000
$(BUILD)/analyzer.txt: FORCE
	$(call remember,$(ANALYZER_STEPS))

# The object file stands for the headers that the source includes.
$(BUILD)/stamps/%.tidy: % $(BUILD)/obj/%.o .clang-tidy $(BUILD)/analyzer.txt
	@mkdir -p $(@D)
	@echo "  TIDY $<"
	@clang-tidy --quiet $< -- $(if $(filter %.c,$<),-std=c11,-std=c++17) $(INCLUDES) -fno-caret-diagnostics \
	  -Xclang -analyzer-config -Xclang max-nodes=$(ANALYZER_STEPS)
	@touch $@
