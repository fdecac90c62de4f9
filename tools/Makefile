# SPDX-License-Identifier: GPL-2.0-only
# Forwards its goals to the top, all in one make.

GOALS := $(or $(MAKECMDGOALS),all)

.PHONY: forward $(GOALS)
$(GOALS): forward
	@:
forward:
	@$(MAKE) --no-print-directory -C .. $(GOALS)
