# make test, sanitize, lint and format.
# ONLY=regex runs the tests whose names match, and TEST_JOBS=N sets how many run at once.

.PHONY: test sanitize lint format run-tests run-linters lint-compile lint-format lint-tidy \
  lint-lua lint-glsl lint-python lint-shell

# Packages come first and the work is a second make, so that -j cannot start it without them.
AGAIN = $(MAKE) --no-print-directory

# ---- Tests

UNIT_PROGRAMS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/unit/test_*.c))
TOOL_PROGRAMS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/tools/*.c))
# A test that reached the drawing half would fail to link.
CPU_LIBRARIES = $(filter-out -lglfw -lEGL -lGL -lOpenGL -limgui,$(LIBRARIES))

$(UNIT_PROGRAMS): private TEST_LIBRARIES = $(shell pkg-config --libs cmocka)
$(UNIT_PROGRAMS) $(TOOL_PROGRAMS): $(BUILD)/%: $(BUILD)/obj/%.c.o $(BUILD)/eelgrass.a
	@mkdir -p $(@D)
	@$(LINK) -o $@ $^ $(CPU_LIBRARIES) $(TEST_LIBRARIES) -lm

test:
	@.make/packages test
	@$(AGAIN) run-tests

run-tests: $(BUILD)/player $(UNIT_PROGRAMS)
	@EELGRASS_PLAYER=$(abspath $(BUILD)/player) MESA_SHADER_CACHE_DIR=$(abspath $(BUILD)/shader-cache) \
	  $(PYTHON) -B tests/tools/run_tests.py $(if $(TEST_JOBS),--jobs $(TEST_JOBS)) --only '$(ONLY)' $(UNIT_PROGRAMS)

SANITIZERS := -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all -fno-omit-frame-pointer

# The usual status of a report is 1, which a test of a faulty scene would take for the player's own.
sanitize: export ASAN_OPTIONS := detect_leaks=1:exitcode=99
sanitize: export UBSAN_OPTIONS := print_stacktrace=1:exitcode=99
sanitize: export LSAN_OPTIONS := suppressions='$(CURDIR)/tests/tools/driver_leaks.txt':print_suppressions=0
sanitize:
	@$(AGAIN) test BUILD=$(BUILD)/sanitize VARIANT_FLAGS='$(SANITIZERS)'
