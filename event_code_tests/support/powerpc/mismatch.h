/* SPDX-License-Identifier: GPL-2.0-only */
/* Cuts a group on which the kernel and rules.h differ down to its cause. */
#ifndef EVENT_CODE_TESTS_SUPPORT_POWERPC_MISMATCH_H
#define EVENT_CODE_TESTS_SUPPORT_POWERPC_MISMATCH_H

#include "event_code_tests/support/powerpc/rules.h"

/* Prints the smallest such group and the fields at fault, and fails the case. */
void fail_on_mismatch(const struct member *const *group, int size, int result)
	__attribute__((noreturn));

#endif
