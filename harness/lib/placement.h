/* SPDX-License-Identifier: GPL-2.0-only */
/* Where the tasks of a case run, and whether they keep their own events. */
#ifndef HARNESS_LIB_PLACEMENT_H
#define HARNESS_LIB_PLACEMENT_H

#include "pmu/child.h"
#include "pmu/event.h"

/* Pins the caller, and so its later children, to the CPU where it is now. Returns that CPU. */
int stay_on_cpu(void);

/*
 * When a CPU goes from one task straight to a relative that has copies of the same events, the
 * kernel swaps their event contexts instead of stopping one set and starting the other. A child can
 * thus come to hold the original event, and its parent the copy. That must change no count.
 *
 * This opens a dummy event that is not inherited, which keeps the caller out of every swap.
 */
void forbid_context_swap(void);
/* The same if @event is a uprobe, which loses hits in a swap: DEFECT_INHERITED_UPROBE. */
void forbid_context_swap_for_uprobe(const struct event *event);

/*
 * Forks @child on the caller's CPU, where both then stay. Brings about one lasting swap: the child
 * holds the caller's events, which must all be inherited, and the caller the copies. Returns false
 * if the kernel would not swap them.
 */
bool fork_and_swap_contexts(struct child *child);

enum context_swap {
	SWAP_FORBIDDEN,
	SWAP_ALLOWED,
};

void choose_context_swap(enum context_swap swap);

/*
 * Two cases from one body, which passes "swap" to choose_context_swap(): NAME forbids the swap, and
 * NAME_with_context_swap allows it.
 */
#define TEST_BOTH_WAYS(name)                                   \
	static void name##_either_way(enum context_swap swap); \
	TEST(name)                                             \
	{                                                      \
		name##_either_way(SWAP_FORBIDDEN);             \
	}                                                      \
	TEST(name##_with_context_swap)                         \
	{                                                      \
		name##_either_way(SWAP_ALLOWED);               \
	}                                                      \
	static void name##_either_way(enum context_swap swap)

#define EITHER_WAY(fixture, name)                                                           \
	static void fixture##_##name##_either_way(FIXTURE_DATA(fixture) * self,             \
						  const FIXTURE_VARIANT(fixture) * variant, \
						  enum context_swap swap)

#define TEST_F_BOTH_WAYS(fixture, name)                                       \
	EITHER_WAY(fixture, name);                                            \
	TEST_F(fixture, name)                                                 \
	{                                                                     \
		fixture##_##name##_either_way(self, variant, SWAP_FORBIDDEN); \
	}                                                                     \
	TEST_F(fixture, name##_with_context_swap)                             \
	{                                                                     \
		fixture##_##name##_either_way(self, variant, SWAP_ALLOWED);   \
	}                                                                     \
	EITHER_WAY(fixture, name)

#endif
