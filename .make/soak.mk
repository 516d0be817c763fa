# make soak plays an hour of each shipped scene, unrendered, and checks its state and its memory.
# ONLY=scene picks one, and SOAK_MINUTES sets how long.

.PHONY: soak

SOAK_MINUTES ?= 60

soak: $(BUILD)/player
	@$(PYTHON) -B tests/soak/soak.py $< $(SOAK_MINUTES) $(ONLY)
