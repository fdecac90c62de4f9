/* SPDX-License-Identifier: GPL-2.0-only */
/* Event strings for the PMU that has topdown. On a hybrid CPU, cpu_core alone stands for "cpu". */
#ifndef EVENT_CODE_TESTS_SUPPORT_X86_TOPDOWN_STRINGS_H
#define EVENT_CODE_TESTS_SUPPORT_X86_TOPDOWN_STRINGS_H

#include "event_code_tests/support/x86/topdown.h"
#include "pmu/event_list.h"

/* In the order typed. A string that does not parse fails the case. */
void parse_for_topdown(struct event_list *list, const char *text);
/* Opens the list with exclude_guest, as core_event() has it. */
int open_for_the_host(struct event_list *list, size_t *failed);
/* The kernel's answer, and the index of the event that it refuses. Leaves nothing open. */
int try_as_typed(const char *text, size_t *failed);

#endif
