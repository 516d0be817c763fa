# What checks the player's exports: Khronos's validator for make test, and make check-blender.

.PHONY: check-blender

GLTF_VALIDATOR := build/gltf-validator/node_modules/gltf-validator/package.json
run-tests: $(GLTF_VALIDATOR)
$(GLTF_VALIDATOR):
	@echo "  NPM gltf-validator"
	@npm install --prefix build/gltf-validator --no-save --ignore-scripts --no-audit --no-fund \
	  --loglevel error gltf-validator@2.0.0-dev.3.10 > /dev/null

check-blender: $(BUILD)/player
	@.make/packages test blender
	@PYTHONPATH=tests/player $(PYTHON) -B tests/tools/check_blender.py $< $(BUILD)/blender
