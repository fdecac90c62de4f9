# SPDX-License-Identifier: GPL-2.0-only
# Its kernels are built in the cache, and run only in guests.

.PHONY: proofs
proofs:
	@KSRC=$(call quote,$(KSRC)) OUTPUT=$(BUILD) $(TOP)/defects/prove $(DEFECTS) -- $(RUN_ARGS)
