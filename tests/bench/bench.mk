# SPDX-License-Identifier: GPL-2.0-only
# "make bench": measurements. No test depends on a time.

.PHONY: bench bench-maps bench-runner bench-scenarios
# In turn, so that none disturbs another.
bench: all $(BUILD)/tests/bench/maps
	@$(BUILD)/tests/bench/maps && OUTPUT=$(BUILD) $(TOP)/tests/bench/runner.sh
	@OUTPUT=$(BUILD) $(TOP)/tests/bench/scenarios.sh
bench-scenarios: $(BUILD)/pmu-scenario
	@OUTPUT=$(BUILD) $(TOP)/tests/bench/scenarios.sh
bench-runner: all
	@OUTPUT=$(BUILD) $(TOP)/tests/bench/runner.sh
bench-maps: $(BUILD)/tests/bench/maps
	@$<
