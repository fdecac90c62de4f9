/* SPDX-License-Identifier: GPL-2.0-only */
/* What the list of defects says about one kernel. */
#ifndef DEFECTS_STANDING_H
#define DEFECTS_STANDING_H

#include "defects/list.h"
#include "defects/release.h"

enum standing {
	STANDING_UNLISTED, /* it is older than the defect, or another vendor's */
	STANDING_AFFECTED,
	STANDING_FIXED,
};

enum standing defect_standing(enum defect defect, const struct release *release);

/* Takes "late-sibling" or "DEFECT_LATE_SIBLING". Returns NO_DEFECT for an unknown name. */
enum defect defect_named(const char *name);

#endif
