# SPDX-License-Identifier: GPL-2.0-only
# Building less than the whole suite.

# "make NAME": a test by its name in the list, or those whose source is NAME.c.
define name_rule
.PHONY: $(call test_name,$1) $(basename $(notdir $1))
$(call test_name,$1) $(basename $(notdir $1)): $(BUILD)/perf/$(call test_name,$1) \
	$(addprefix $(BUILD)/perf/,$(filter $(firstword $(subst /, ,$1))-%,$(SHARED_NAMES)))
endef
$(foreach source,$(TEST_SOURCES),$(eval $(call name_rule,$(source))))

# For the lab: the tests to build and install. The list names all, since the runner's arguments may.
ONLY := $(TEST_NAMES)
LEFT_OUT := $(addprefix $(BUILD)/perf/,$(filter-out $(ONLY),$(TEST_NAMES)))
COLLECTION_FILES := $(filter-out $(LEFT_OUT),$(COLLECTION_FILES))
SUITE := $(filter-out $(LEFT_OUT),$(SUITE))
