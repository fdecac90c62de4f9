// SPDX-License-Identifier: GPL-2.0-only
#include <stdlib.h>

#include "harness/features.h"

#define VARIABLE "PERF_SELFTESTS_LACKS"
#define SEPARATORS " \t\r\n,"

/* The names are released: none may change. lab/run reads them from here. */
static const struct {
	const char *name, *ability;
} features[NR_FEATURES] = {
	[FEATURE_TWO_CPUS] = { "two-cpus", "run tasks on two CPUs" },
	[FEATURE_NEWER_KERNEL] = { "newer-kernel", "offer what only a newer kernel has" },
	[FEATURE_SMALL_PAGES] = { "small-pages",
				  "map a ring that is smaller than the largest record" },
	[FEATURE_MSR_PMU] = { "msr-pmu", "count with the msr PMU" },
	[FEATURE_WATCHPOINTS] = { "watchpoints", "set so many watchpoints" },
	[FEATURE_EXECUTE_BREAKPOINTS] = { "execute-breakpoints",
					  "set so many execute breakpoints" },
	[FEATURE_USER_WATCHPOINTS] = { "user-watchpoints",
				       "match a watchpoint that is for user mode alone" },
	[FEATURE_TWIN_WATCHPOINTS] = { "twin-watchpoints",
				       "report two watchpoints on one address" },
	[FEATURE_CORE_PMU] = { "core-pmu", "open hardware events" },
};

static enum feature feature_named(const char *word, size_t length)
{
	for (enum feature feature = 0; feature < NR_FEATURES; feature++) {
		if (strlen(features[feature].name) == length &&
		    !strncmp(features[feature].name, word, length))
			return feature;
	}
	FAIL(VARIABLE " names '%.*s', which is no feature", (int)length, word);
}

void require_feature(enum feature feature)
{
	const char *word = getenv(VARIABLE) ?: "";

	for (size_t length; *(word += strspn(word, SEPARATORS)); word += length) {
		length = strcspn(word, SEPARATORS);
		if (feature_named(word, length) == feature)
			SKIP(leave_case(), "this machine cannot %s", features[feature].ability);
	}
}
