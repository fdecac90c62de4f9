/* SPDX-License-Identifier: GPL-2.0-only */
/* Checks that a known kernel defect fails. They excuse its one wrong result, and no other. */
#ifndef HARNESS_DEFECTS_H
#define HARNESS_DEFECTS_H

#include "defects/list.h"
#include "harness/verdict.h"

/*
 * Like EXPECT_THAT(holds, ...). @is_symptom says whether the result is exactly the wrong one that
 * @defect gives. On a kernel that is listed for it, the case then becomes an XFAIL, and an XPASS if
 * the check holds. A failure of any other check is still a failure. @defect may be NO_DEFECT.
 */
#define EXPECT_OR_DEFECT(holds, defect, is_symptom, ...) \
	check_or_defect(HERE, holds, defect, is_symptom, __VA_ARGS__)

/* The same for a number, which @defect turns into @wrong. */
#define EXPECT_EQ_OR_DEFECT(expected, actual, defect, wrong) \
	check_equal_or_defect(HERE, expected, actual, #actual, defect, wrong)

/* This one excuses any wrong result. It is for tests that were written with it. */
#define EXPECT_DESPITE(defect, holds, ...) check_despite(HERE, defect, holds, __VA_ARGS__)
#define check_despite(place, defect, holds, ...) \
	check_or_defect(place, holds, defect, true, __VA_ARGS__)

/* Whether the running kernel is listed for @defect, whatever --strict says. */
bool kernel_has_defect(enum defect defect);
/* The same, but never with --strict. */
bool defect_is_excused(enum defect defect);

void check_or_defect(struct place place, bool holds, enum defect defect, bool is_symptom,
		     const char *format, ...) PRINTF_LIKE(5, 6);
void check_equal_or_defect(struct place place, s64 expected, s64 actual, const char *source,
			   enum defect defect, s64 wrong);

#endif
