/* SPDX-License-Identifier: GPL-2.0-only */
/* Known kernel defects. The check that shows one stays as it is, and is expected to fail. */
#ifndef HARNESS_DEFECTS_H
#define HARNESS_DEFECTS_H

#include "harness/verdict.h"

/* Each has a line in defects.c, and a row in docs/defects.md. */
enum defect {
	NO_DEFECT,
	DEFECT_INHERITED_UPROBE,
	DEFECT_NO_READ_AT_EXIT,
	DEFECT_CPU_WIDE_SIDE_BAND,
	DEFECT_STREAM_ID_AFTER_LOSS,
	DEFECT_THROTTLED_TRACEPOINT,
	DEFECT_NO_TEXT_POKE,
	DEFECT_POWER9_PMC4_RULE,
	DEFECT_STOPPED_AFTER_REFRESH,
	DEFECT_OLD_PERIOD_RETURNS,
	DEFECT_SHARED_SAMPLE_DATA,
	DEFECT_SECOND_MAPPING_CHARGE,
	DEFECT_LATE_SIBLING,
	DEFECT_GROUP_LOST_COUNT,
	DEFECT_SWAPPED_LEADER,
	DEFECT_NVMET_ENDURANCE_UNITS,
	DEFECT_FIRST_CGROUP_TIMES,
};

/*
 * Like EXPECT_THAT(). On a kernel that is known to have @defect, the case becomes an XFAIL if this
 * fails, and an XPASS if it holds. A failure of any other check is still a failure.
 */
#define EXPECT_DESPITE(defect, holds, ...) check_despite(HERE, defect, holds, __VA_ARGS__)

void check_despite(struct place place, enum defect defect, bool holds, const char *format, ...)
	PRINTF_LIKE(4, 5);

#endif
