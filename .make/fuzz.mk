# make fuzz runs each target of tests/fuzz in turn: those in C under libFuzzer with ASan and UBSan,
# and that of the playground's links under Node. ONLY=name picks one, and FUZZ_SECONDS sets how long
# each runs. The corpus and any input that fails are kept in build/fuzz/NAME/.

.PHONY: fuzz run-fuzzers fuzz-link

FUZZ_SECONDS ?= 600
FUZZ_NAMES := $(patsubst tests/fuzz/fuzz_%.c,%,$(wildcard tests/fuzz/fuzz_$(or $(ONLY),*).c))
FUZZ_PROGRAMS := $(FUZZ_NAMES:%=$(BUILD)/fuzz_%)
FUZZ_BUILD = BUILD=$(BUILD)/fuzz PANEL=0 CC=clang CXX=clang++ CFLAGS='-O1 -g' \
  VARIANT_FLAGS='$(SANITIZERS) -fsanitize=fuzzer-no-link'

# Beside its own in tests/fuzz/seeds/NAME, a target starts from what the project ships.
SEEDS_scene := scenes
SEEDS_save := scenes/examples
SEEDS_shader := shaders
SEEDS_image := tests/fuzz/seeds/damaged
SEEDS_recording := tests/frozen/recording-1

ifeq ($(ONLY),link)
fuzz: fuzz-link
else
fuzz: build/glad/src/gl.c $(BUILT_LIBRARIES)
	@.make/packages fuzz
	+@$(AGAIN) run-fuzzers $(FUZZ_BUILD)
	+@$(if $(ONLY),,$(AGAIN) fuzz-link)
endif

# This is NODE_MODULES, which a later file defines. FUZZ_SEED repeats a run.
fuzz-link: src/web/node_modules/.package-lock.json
	@echo "  FUZZ link"
	@node tests/fuzz/fuzz_link.mjs $(FUZZ_SECONDS) $(FUZZ_SEED)

$(FUZZ_PROGRAMS): $(BUILD)/%: $(BUILD)/obj/tests/fuzz/%.c.o $(ARCHIVES)
	@$(LINK) -fsanitize=fuzzer -o $@ $^ $(LIBRARIES)

# Every name that a scene may use.
$(BUILD)/words.txt: scenes/scene.schema.json
	@mkdir -p $(@D)
	@grep -oE '"[a-z_]+"' $< | sort -u | sed 's/.*/&\n"\\&"/; s/""$$/\\""/' > $@

define run_fuzzer
	@echo "  FUZZ $(1)"
	@mkdir -p $(BUILD)/$(1)/corpus
	@$(BUILD)/fuzz_$(1) -max_total_time=$(FUZZ_SECONDS) -max_len=4096 -timeout=60 -verbosity=0 \
	  -close_fd_mask=3 -print_final_stats=1 -dict=$(BUILD)/words.txt -artifact_prefix=$(BUILD)/$(1)/ \
	  $(BUILD)/$(1)/corpus $(wildcard tests/fuzz/seeds/$(1)) $(SEEDS_$(1))

endef

run-fuzzers: $(FUZZ_PROGRAMS) $(BUILD)/words.txt
	$(if $(FUZZ_NAMES),,$(error There is no tests/fuzz/fuzz_$(ONLY).c))
	$(foreach name,$(FUZZ_NAMES),$(call run_fuzzer,$(name)))
