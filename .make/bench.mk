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

# The group "release" plays the first release's scenes in its own player, which its own Makefile builds.
# They are copied to its root, so that today's player too finds that release's scripts and meshes beside them.
RELEASE := 0ba634b
build/release/build/player:
	@git cat-file -e $(RELEASE) 2>/dev/null || { echo "The group \"release\" needs commit $(RELEASE), which this" \
	  "copy's history lacks. In a shallow clone, run: git fetch --unshallow" >&2; exit $(if $(ONLY),1,0); }; \
	  mkdir -p build/release && git archive $(RELEASE) | tar -xC build/release && \
	  cp build/release/scenes/*.json build/release && $(MAKE) -sC build/release BUILD=build PANEL=0

run-bench: $(BUILD)/bench $(BUILD)/player $(if $(filter release,$(or $(ONLY),release)),build/release/build/player)
	@$< $(BUILD)/player $(BUILD)/bench-scenes $(ONLY)
