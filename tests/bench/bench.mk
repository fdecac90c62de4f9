# SPDX-License-Identifier: GPL-2.0-only
# "make bench": measurements. No test depends on a time.

.PHONY: bench bench-maps bench-runner
# In turn, so that neither disturbs the other.
bench: all $(BUILD)/tests/bench/maps
	@$(BUILD)/tests/bench/maps && OUTPUT=$(BUILD) $(TOP)/tests/bench/runner.sh
bench-runner: all
	@OUTPUT=$(BUILD) $(TOP)/tests/bench/runner.sh
bench-maps: $(BUILD)/tests/bench/maps
	@$<
