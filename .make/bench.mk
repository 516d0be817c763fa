# make bench. ONLY=group runs one of the groups in tests/bench/main.c.

.PHONY: bench run-bench

BENCH_OBJECTS := $(patsubst %,$(BUILD)/obj/%.o,$(wildcard tests/bench/*.c tests/bench/*.cpp))

# These two baselines are scalar by definition.
$(BUILD)/obj/tests/bench/ripples.c.o $(BUILD)/obj/tests/bench/kelp.c.o: TUNING := -fno-tree-vectorize

$(BUILD)/bench: $(BENCH_OBJECTS) $(ARCHIVES)
	@$(LINK) -o $@ $^ $(LIBRARIES) $(shell pkg-config --libs gsl fftw3f)

bench: build/glad/src/gl.c
	@.make/packages bench
	+@$(AGAIN) run-bench

run-bench: $(BUILD)/bench $(BUILD)/player
	@$< $(BUILD)/player $(BUILD)/bench-scenes $(ONLY)
