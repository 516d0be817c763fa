# make lint also checks the types of the Python and Lua files that are annotated throughout.

.PHONY: lint-python-types lint-lua-types

TYPED_PYTHON := assets/glb.py assets/deer assets/lily assets/sloop .make/libraries .make/web_data.py \
  tests/player/exported.py
TYPED_LUA := $(patsubst %,scenes/examples/%.lua,deer jellyfish snowfall) \
  $(patsubst %,scripts/%.lua,forest-pond ocean beach)

run-linters: lint-python-types lint-lua-types

# Debian's Pillow comes with no types.
lint-python-types:
	@$(PYTHON) -B -m mypy --strict --ignore-missing-imports --no-error-summary \
	  --cache-dir $(BUILD)/mypy $(TYPED_PYTHON)

# Debian has no package of it.
LUA_SERVER := $(or $(shell command -v lua-language-server),build/lua-server/bin/lua-language-server)
build/lua-server/bin/lua-language-server:
	@command -v micromamba > /dev/null || { echo "make lint needs lua-language-server, or micromamba to fetch it." >&2; exit 1; }
	@micromamba create --yes --quiet --prefix $(abspath build/lua-server) --channel conda-forge lua-language-server

# The server checks a whole folder, so the files get one of their own. It cannot know that each has its own `on`.
lint-lua-types: $(LUA_SERVER)
	@rm -rf $(BUILD)/lua-types && mkdir -p $(BUILD)/lua-types/files
	@cp $(TYPED_LUA) $(BUILD)/lua-types/files
	@echo '{"runtime.version": "Lua 5.4", "diagnostics.disable": ["duplicate-set-field"], "workspace.library": ["$(CURDIR)/scripts/lib"]}' > $(BUILD)/lua-types/files/.luarc.json
	@$(LUA_SERVER) --check $(BUILD)/lua-types/files --checklevel Warning --logpath $(abspath $(BUILD)/lua-types/log) \
	  --metapath $(abspath $(BUILD)/lua-types/meta)
