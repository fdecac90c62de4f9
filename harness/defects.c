// SPDX-License-Identifier: GPL-2.0-only
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "harness/defects.h"
#include "harness/require.h"

struct version {
	int major, minor;
};

static const struct {
	struct version since, fixed; /* no fix is known if that is 0.0 */
	const char *explanation;
} defects[] = {
	[DEFECT_INHERITED_UPROBE] = { { 4, 17 },
				      { 0, 0 },
				      "an inherited uprobe loses hits after a switch between parent and child" },
	[DEFECT_NO_READ_AT_EXIT] = { { 5, 13 },
				     { 6, 19 },
				     "inherit_stat writes no READ record when a child exits" },
	[DEFECT_CPU_WIDE_SIDE_BAND] = { { 4, 12 },
					{ 0, 0 },
					"a CPU-wide event that asks only for NAMESPACES or CGROUP records gets none" },
	[DEFECT_STREAM_ID_AFTER_LOSS] = { { 5, 10 },
					  { 0, 0 },
					  "a child's first sample after a loss has its parent's stream_id" },
	[DEFECT_THROTTLED_TRACEPOINT] = { { 6, 16 },
					  { 0, 0 },
					  "a tracepoint event that is scheduled out while throttled never counts again" },
	[DEFECT_STOPPED_AFTER_REFRESH] = { { 6, 17 },
					   { 0, 0 },
					   "a breakpoint that reached its REFRESH limit never counts again" },
	[DEFECT_OLD_PERIOD_RETURNS] = { { 3, 14 },
					{ 0, 0 },
					"a running software event goes through its old period once more after PERIOD" },
	[DEFECT_SHARED_SAMPLE_DATA] = { { 6, 3 },
					{ 0, 0 },
					"two software events that sample the same hit both write the first one's id" },
	[DEFECT_SECOND_MAPPING_CHARGE] = { { 6, 14 },
					   { 0, 0 },
					   "a ring's second mapping is charged to the user and never given back" },
	[DEFECT_NO_TEXT_POKE] = { { 7, 3 },
				  { 7, 4 },
				  "one build of 7.3.0 writes no TEXT_POKE records" },
	[DEFECT_POWER9_PMC4_RULE] = { { 5, 0 },
				      { 0, 0 },
				      "POWER9 misjudges L2 and L3 events when another event must change its code" },
	[DEFECT_LATE_SIBLING] = { { 6, 12 },
				  { 0, 0 },
				  "a sibling of another PMU that starts after its leader waits for a context switch" },
	[DEFECT_GROUP_LOST_COUNT] = { { 6, 0 },
				      { 0, 0 },
				      "a group read reports no lost samples while an inherited copy lives" },
	[DEFECT_SWAPPED_LEADER] = { { 6, 1 },
				    { 0, 0 },
				    "an inherited group refuses a sibling after a switch between parent and child" },
	[DEFECT_NVMET_ENDURANCE_UNITS] = { { 6, 13 },
					   { 0, 0 },
					   "the NVMe target gives endurance data in SMART's units" },
	[DEFECT_FIRST_CGROUP_TIMES] = { { 6, 2 },
					{ 0, 0 },
					"a CPU's first cgroup event has wrong times if a CPU-wide event is already there" },
};

static bool expected_here(enum defect defect)
{
	struct version since = defects[defect].since, fixed = defects[defect].fixed;
	const char *strict = getenv("PERF_SELFTESTS_STRICT");

	if (defect == NO_DEFECT || (strict && *strict && *strict != '0'))
		return false;
	return kernel_at_least(since.major, since.minor) &&
	       !(fixed.major && kernel_at_least(fixed.major, fixed.minor));
}

void check_despite(struct place place, enum defect defect, bool holds, const char *format, ...)
{
	bool expected = expected_here(defect);
	char text[1024];
	va_list args;

	va_start(args, format);
	vsnprintf(text, sizeof(text), format, args);
	va_end(args);
	check_at(place, holds || expected, "%s", text);

	if (!expected) {
		if (!holds && defect != NO_DEFECT)
			log_line("  known kernel defect: %s", defects[defect].explanation);
		return;
	}
	if (!holds)
		log_at(place, "%s", text);
	if (verdict->defect_seen)
		return;
	verdict->defect_expected = true;
	verdict->defect_seen = !holds;
	snprintf(verdict->reason, sizeof(verdict->reason), "%s: %s",
		 holds ? "fixed in this kernel" : "known kernel defect",
		 defects[defect].explanation);
}
