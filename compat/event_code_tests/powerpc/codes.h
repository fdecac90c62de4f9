/* SPDX-License-Identifier: GPL-2.0-only */
#include "event_code_tests/support/powerpc/codes.h"

#define LEAD OPEN_LEADER
#define JOIN OPEN_SIBLING
#define join_at open_member_at
#define L2_ON_PMC4 L2_EVENT(4)
#define L2_ON_PMC2 L2_EVENT(2)
#define INSTRUCTIONS_ON_PMC5 PM_RUN_INST_CMPL
#define CYCLES_ON_PMC6 PM_RUN_CYC
