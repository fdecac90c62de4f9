# SPDX-License-Identifier: GPL-2.0-only
# "make bench": measurements. No test depends on a time.

.PHONY: bench bench-maps
bench: bench-maps
bench-maps: $(BUILD)/tests/bench/maps
	@$<
