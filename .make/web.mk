# make web builds the player for browsers, and the page that --publish copies. make test-web tries
# them in Chromium, where ONLY=regex picks the tests whose names match.

.PHONY: web web-player web-site test-web web-bench-parts

ifeq ($(TARGET),web)

# ---- The module, which a make of its own builds

ifeq ($(EMSCRIPTEN),build/emscripten/compiler/bin)
# The Binaryen that conda-forge pairs with this Emscripten is too old for it.
export EM_BINARYEN_ROOT := $(CURDIR)/build/emscripten/binaryen
$(LIBS)/core.mk: build/emscripten/installed
# These are Python programs, and the first python3 on the path may be a wrapper that is slow to start.
CC := $(PYTHON) $(CC)
CXX := $(PYTHON) $(CXX)
endif
# Or each call of the compiler would compile the compiler first.
unexport PYTHONDONTWRITEBYTECODE

conda_install = micromamba create --yes --quiet --prefix '$(CURDIR)/build/emscripten/$(1)' --channel conda-forge $(2)
build/emscripten/installed:
	@command -v micromamba > /dev/null || { echo "make web needs Emscripten. Either install micromamba, which will" \
	  "fetch it, or install emsdk and run: make web EMSCRIPTEN=/path/to/emsdk/upstream/emscripten" >&2; exit 1; }
	@echo "Installing Emscripten in $(@D), where it takes 2 GB."
	@$(call conda_install,compiler,emscripten=4.0.9)
	@$(call conda_install,binaryen,binaryen=121)
	@touch $@

# The stack is as large as on Linux, and comes first, so that an overflow is a trap.
LINK_FLAGS := -Wno-version-check -sSTACK_SIZE=8MB -Wl,--stack-first -sINITIAL_HEAP=64MB -sALLOW_MEMORY_GROWTH \
  -sMAXIMUM_MEMORY=2GB -sMODULARIZE -sENVIRONMENT=worker -sDYNAMIC_EXECUTION=0 -sFORCE_FILESYSTEM \
  -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2
# See src/asset/exr_lean_web.c.
DWA_ENCODER := 8compressEPKciiRS2_ 12compressTileEPKciN9Imath_3_13BoxINS3_4Vec2IiEEEERS2_
LINK_FLAGS += $(DWA_ENCODER:%=-Wl,--wrap=_ZN7Imf_3_113DwaCompressor%)
$(BUILD)/$(PROGRAM) $(BUILD)/viewer.cjs: LINK_FLAGS += --no-entry -sEXPORTED_FUNCTIONS=_free \
  -sEXPORTED_RUNTIME_METHODS=FS,GL,UTF8ToString,stringToNewUTF8 -sINCOMING_MODULE_JS_API=print,printErr,instantiateWasm
$(BUILD)/bench-ticks.js: LINK_FLAGS += -sENVIRONMENT=web -sEXPORTED_RUNTIME_METHODS=stringToNewUTF8 \
  -sEXPORTED_FUNCTIONS=_main,_ticks_open,_ticks_run,_ticks_close \
  $(foreach folder,scenes scripts shaders assets,--embed-file $(folder)@/data/$(folder))
$(BUILD)/bench-ticks.js: $(shell find scenes scripts -type f)

# A published page never shows the panel, so its module has neither that nor the editor.
$(BUILD)/viewer.cjs: $(BUILD)/obj/src/app/$(ENTRY).c.o $(BUILD)/obj/src/ui/no_panel.c.o $(ARCHIVES)
	@echo "  LINK $@"
	@$(LINK) -o $@ $^ $(LIBRARIES)

EMSCRIPTEN_ROOT = $(shell $(EMSCRIPTEN)/em-config EMSCRIPTEN_ROOT)
RUNTIME_NOTICES = $(addprefix $(EMSCRIPTEN_ROOT)/,LICENSE system/lib/libcxx/LICENSE.TXT)

else

# ---- What a page needs of the player

WEB := $(BUILD)/web
WEB_PLAYER := $(WEB)/player
WEB_VIEWER := $(WEB)/viewer
WEB_MAKE = $(MAKE) --no-print-directory TARGET=web BUILD=$(WEB)
BUNDLE = $(NODE_BIN)/esbuild --bundle --minify --target=es2022 --log-level=warning
RUNTIME_SOURCES := $(wildcard src/web/runtime/*.ts src/web/runtime/worker/*.ts)
PLAYER_PARTS := $(addprefix $(WEB_PLAYER)/,worker.js player.wasm.gz shipped.json.gz notices.txt)
VIEWER_PARTS := $(WEB_VIEWER)/worker.js $(WEB_VIEWER)/player.wasm.gz $(WEB_PLAYER)/shipped.json.gz $(WEB_PLAYER)/notices.txt

web: web-site $(BUILD)/player
web-player: $(PLAYER_PARTS)

# That make decides whether anything is out of date.
$(WEB)/module.cjs: build/glad/src/gl.c FORCE
	+@$(WEB_MAKE) $@ $(WEB)/viewer.cjs $(WEB)/NOTICES.txt --silent
$(WEB)/module.wasm $(WEB)/viewer.wasm $(WEB)/NOTICES.txt: $(WEB)/module.cjs ;

# Compressed here, because a plain file server does not do it.
$(WEB_PLAYER)/player.wasm.gz: $(WEB)/module.wasm
$(WEB_VIEWER)/player.wasm.gz: $(WEB)/viewer.wasm
$(WEB_PLAYER)/player.wasm.gz $(WEB_VIEWER)/player.wasm.gz:
	@mkdir -p $(@D)
	@gzip -9 --no-name < $< > $@

# The mark at its start tells a browser that it is UTF-8.
$(WEB_PLAYER)/notices.txt: $(WEB)/NOTICES.txt src/web/site/preface.txt
	@mkdir -p $(@D)
	@{ printf '\357\273\277'; cat src/web/site/preface.txt $<; } > $@

# It also writes data.json and data/, and leaves alone what has not changed.
$(WEB_PLAYER)/shipped.json.gz: $(WEB)/module.cjs FORCE
	@$(PYTHON) -B .make/web_data.py $(WEB)/fonts $(WEB_PLAYER)

$(WEB_PLAYER)/worker.js: MODULE := module.cjs
$(WEB_VIEWER)/worker.js: MODULE := viewer.cjs
$(WEB_PLAYER)/worker.js $(WEB_VIEWER)/worker.js: %/worker.js: %/player.wasm.gz $(WEB_PLAYER)/shipped.json.gz $(RUNTIME_SOURCES) $(NODE_MODULES)
	@echo "  JS  $@"
	@set -- $$(cat $(filter %.gz,$^) | cksum); $(BUNDLE) src/web/runtime/worker/main.ts --outfile=$@ \
	  --alias:player-module=$(abspath $(WEB))/$(MODULE) --define:CHECKSUM="'$$1'" \
	  --define:MODULE_BYTES=$$(($$(wc -c < $<))) --define:SHIPPED_BYTES=$$(($$(wc -c < $(word 2,$^))))

# ---- The published page

web-site: $(WEB)/site/site.js

$(WEB)/site/site.js: $(wildcard src/web/site/*) $(VIEWER_PARTS)
	@echo "  JS  $@"
	@rm -rf $(@D) && mkdir -p $(@D) && cp src/web/site/index.html $(VIEWER_PARTS) $(@D)
	@$(BUNDLE) src/web/site/site.ts src/web/site/site.css --outdir=$(@D)

test-web: web
	@.make/packages browser test
	@EELGRASS_BUILD='$(abspath $(BUILD))' MESA_SHADER_CACHE_DIR=$(abspath build/shader-cache) \
	  node --test --test-concurrency=1 --test-reporter=spec \
	  $(if $(ONLY),--test-name-pattern='$(ONLY)') $(wildcard tests/web/*.test.mjs)

# ---- The rows of make bench

run-bench: $(if $(filter web,$(or $(ONLY),web)),web-bench-parts)
web-bench-parts: web-site $(BUILD)/bench-ticks
	@.make/packages browser
	+@$(WEB_MAKE) $(WEB)/bench-ticks.js

endif

$(BUILD)/bench-ticks $(BUILD)/bench-ticks.js: $(BUILD)/obj/tests/bench/web/ticks.c.o $(ARCHIVES)
	@echo "  LINK $@"
	@$(LINK) -o $@ $(filter %.o %.a,$^) $(LIBRARIES)
