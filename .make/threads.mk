# make threads runs whatever uses more than one thread under ThreadSanitizer: the unit tests that
# start some, a few seconds of each shipped scene, and the runs in THREAD_RUNS.

.PHONY: threads run-threads

THREAD_TESTS := $(patsubst %,$(BUILD)/tests/unit/test_%,jobs terrain_stream)
# Of these, only the tests with "thread" in their names.
KERNEL_TESTS := $(patsubst %,$(BUILD)/tests/unit/test_%,boids ripples)
THREAD_SCENES := $(filter-out %.schema.json,$(wildcard scenes/*.json))
# Many threads asking for the sea's keys and the surf's tiles, as a new train fades in; a flock that is sorted on
# several; the bakers; and the drawing half with the encoders of a film.
DRAWN := --size 96x54 --quality low --frames 3 --output $(BUILD)/out
THREAD_RUNS := "tests/tools/surf_race.json --no-render --start 2" \
  "multitude --set fish.count=20000 $(DRAWN)/fish-%d.png" \
  "deer $(DRAWN)/deer-%d.exr" \
  "underwater --bake sea.color_caustics --size 32x32 --output $(BUILD)/out/caustics.exr" \
  "underwater --bake sea.normals --size 64x64 --loop 12 --fps 0.5 --output $(BUILD)/out/normals-%d.png"
# The sanitizer of GCC 12 cannot start on a kernel that randomises more address bits.
FIXED_ADDRESSES = $(shell setarch -R true 2>/dev/null && echo setarch -R)

threads: export TSAN_OPTIONS := halt_on_error=1
# The driver is not built for the sanitizer, so it must start no threads of its own.
threads: export LP_NUM_THREADS := 0
threads: export MESA_SHADER_CACHE_DISABLE := true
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
	@for run in $(THREAD_RUNS); do echo "  TSAN $$run"; \
	  $(FIXED_ADDRESSES) $(BUILD)/player $$run --threads 4 || exit 1; done
