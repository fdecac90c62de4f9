# SPDX-License-Identifier: GPL-2.0-only
# Kernels with planted defects. They are built in the cache, and run only in guests.

.PHONY: planted-power
planted-power:
	@KSRC=$(call quote,$(KSRC)) OUTPUT=$(BUILD) $(TOP)/lab/planted/power.sh $(PLANTED_MACHINES)

.PHONY: score
score:
	@KSRC=$(call quote,$(KSRC)) OUTPUT=$(BUILD) $(TOP)/lab/planted/score.sh

.PHONY: replay
replay:
	@KSRC=$(call quote,$(KSRC)) OUTPUT=$(BUILD) $(TOP)/lab/replay/replay.sh
