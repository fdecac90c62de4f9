# SPDX-License-Identifier: GPL-2.0-only
COMMANDS += pmu-scenario

# The emitter holds this file's text, which link-time optimization would look for in the wrong folder.
$(OBJ)/scenario_tests/support/emit.o: $(TOP)/scenario_tests/standalone/runtime.c
$(OBJ)/scenario_tests/support/emit.o: private COMPILE += -fno-lto

SOAK_SECONDS ?= 60

.PHONY: soak pmu-scenario
pmu-scenario: $(BUILD)/pmu-scenario
soak: $(BUILD)/pmu-scenario
	@$< --seconds $(SOAK_SECONDS) $(SOAK_ARGS)
