# make threads runs whatever uses more than one thread under ThreadSanitizer: the unit tests that
# start some, and a few seconds of each shipped scene.

.PHONY: threads run-threads

THREAD_TESTS := $(patsubst %,$(BUILD)/tests/unit/test_%,jobs terrain_stream)
# Of these, only the tests with "thread" in their names.
KERNEL_TESTS := $(patsubst %,$(BUILD)/tests/unit/test_%,boids ripples)
THREAD_SCENES := $(filter-out %.schema.json,$(wildcard scenes/*.json))
# The sanitizer of GCC 12 cannot start on a kernel that randomises more address bits.
FIXED_ADDRESSES = $(shell setarch -R true 2>/dev/null && echo setarch -R)

threads: export TSAN_OPTIONS := halt_on_error=1
threads: build/glad/src/gl.c
	@.make/packages test
	+@$(AGAIN) run-threads BUILD=$(BUILD)/threads VARIANT_FLAGS=-fsanitize=thread

# A run that passes no test has failed too.
race_tests = for test in $(1); do echo "  TSAN $$test"; \
  $(FIXED_ADDRESSES) $$test '$(2)' > $$test.log 2>&1 && grep -q ' OK ' $$test.log || \
  { cat $$test.log; exit 1; }; done

run-threads: $(THREAD_TESTS) $(KERNEL_TESTS) $(BUILD)/player
	@$(call race_tests,$(THREAD_TESTS),*)
	@$(call race_tests,$(KERNEL_TESTS),*thread*)
	@for scene in $(THREAD_SCENES) tests/bench/grove.json; do echo "  TSAN $$scene"; \
	  $(FIXED_ADDRESSES) $(BUILD)/player $$scene --no-render --threads 4 --start 3 || exit 1; done
