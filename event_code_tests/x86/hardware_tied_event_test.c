// SPDX-License-Identifier: GPL-2.0-only
/*
 * Some events can use only certain counters. The driver must move other events out of their way,
 * without the loss of a count, and must know at an open whether a group can be placed.
 *
 * AMD's FLOPs need an even counter and the one above it (PPR, "Large Increment per Cycle Events").
 * On Intel's CPUs the cases take the first of some events that fewer counters can count.
 */
#include "harness/lib/test.h"

#include "event_code_tests/support/x86/counters.h"
#include "harness/lib/core_kinds.h"
#include "harness/lib/cpuinfo.h"
#include "harness/lib/timing.h"

RUN_ALONE;
ALL_CORE_KINDS;

#define ROUNDS 500000

struct events {
	struct event plain, tied;
	int nr_general; /* the plain events that a group can have */
	int nr_tied; /* the same for the tied event */
	int width; /* the general counters that it takes: 2 for a pair, 0 on a fixed counter */
};

static struct events require_tied_event(const struct pmu *pmu)
{
	/* L1D_PEND_MISS.PENDING, INST_RETIRED.PREC_DIST, and one that every model has. */
	static const u64 intel_codes[] = { 0x0148, 0x01c0, FIXED_REFERENCE_CYCLES };
	struct events events = { .plain = require_counter_of(pmu, BRANCHES) };
	struct counter_group group = {};

	events.nr_general = largest_group_of(events.plain);
	/* With fewer, too many pairs make the driver warn. */
	REQUIRE(events.nr_general >= 4, "needs 4 general counters");
	for_each_item(code, intel_codes) {
		events.tied = with_code(events.plain, is_amd() ? AMD_FLOPS : *code);
		events.nr_tied = largest_group_of(events.tied);
		if (events.nr_tied && events.nr_tied < events.nr_general)
			break;
	}
	REQUIRE(events.nr_tied && events.nr_tied < events.nr_general,
		"needs an event that is tied to some of the counters");
	group_add(&group, events.tied, 1);
	events.width = events.nr_general - group_fill(&group, events.plain);
	group_close(&group);
	return events;
}

/* How many plain events count beside the tied one. KVM backs the upper half of a pair with a third counter. */
static int require_room_beside(const struct pmu *pmu, const struct events *events)
{
	int nr = require_free_counters(pmu, BRANCHES) - events->width -
		 (events->width == 2 && !on_bare_metal());

	REQUIRE(nr > 0 && counter_probe(events->tied) != COUNTER_HELD,
		"needs a counter for the tied event, and one more: " OTHER_USERS);
	return nr;
}

TEST_F(core, fits_at_any_place_of_a_full_group)
{
	struct events events = require_tied_event(self->pmu);
	int room = events.nr_general - events.width;

	for (int before = 1; before <= room; before++) {
		struct counter_group group = {};

		group_add(&group, events.plain, before);
		EXPECT_OK(group_try_to_add(&group, events.tied));
		EXPECT_EQ(room - before, group_fill(&group, events.plain));
		group_close(&group);
	}
}

/* They came first, and so have the low counters, to which such events are tied. */
TEST_F(core, running_events_move_aside_and_lose_no_count)
{
	struct events events = require_tied_event(self->pmu);
	int nr = require_room_beside(self->pmu, &events);
	struct counter_group group = {};

	group_add(&group, events.plain, nr);
	ASSERT_OPEN(&events.tied, NO_GROUP);
	ENABLE(group.member);
	loop_run(ROUNDS);
	ENABLE(&events.tied);
	loop_run(ROUNDS);
	EXPECT_FALSE(lost_its_counter(&events.tied));
	DISABLE(&events.tied);
	loop_run(ROUNDS);
	DISABLE(group.member);
	for (int i = 0; i < nr; i++)
		EXPECT_LOOP_COUNT(BRANCHES, 3 * ROUNDS, COUNT(&group.member[i]));
}

TEST_F(core, separate_events_keep_to_their_counters_too)
{
	struct events events = require_tied_event(self->pmu);
	int nr_free = require_free_counters(self->pmu, BRANCHES), granted;

	require_room_beside(self->pmu, &events);
	granted = probe_free_counters(events.tied).granted;
	EXPECT_BETWEEN(1, events.nr_tied, granted);
	if (events.width == 2)
		EXPECT_EQ(nr_free / 2, granted);
}

/* The upper counter of a pair is programmed too, with an event that must not stay there. */
TEST_F(core, its_counters_serve_others_afterwards)
{
	struct events events = require_tied_event(self->pmu);
	int nr = require_free_counters(self->pmu, BRANCHES);
	struct counter_group group = {};

	require_room_beside(self->pmu, &events);
	probe_free_counters(events.tied);
	group_add(&group, events.plain, nr);
	expect_members_to_count(&group, nr, BRANCHES);
}

/* The driver keeps a tally of the pairs, and must take back those of a group that does not fit. */
TEST_F(core, group_that_did_not_fit_leaves_nothing_behind)
{
	struct events events = require_tied_event(self->pmu);
	int nr = require_free_counters(self->pmu, BRANCHES);
	struct counter_group holder = {}, full = {}, after = {};

	require_room_beside(self->pmu, &events);
	group_add(&holder, events.plain, 1);
	ENABLE(holder.member);
	group_add(&full, flexible(events.tied), 1);
	group_fill(&full, events.plain);
	ENABLE(full.member);
	leave_cpu();
	EXPECT_EQ(0, COUNTS(full.member).time_running);
	group_close(&full);
	group_close(&holder);

	group_add(&after, events.plain, nr);
	expect_members_to_count(&after, nr, BRANCHES);
}

/* Tries each event that can follow, and all that can follow that. */
static void extend(struct counter_group *group, const struct event by_width[2], int room)
{
	for (int width = 1; width <= 2; width++) {
		int err = group_try_to_add(group, by_width[width - 1]);

		EXPECT_THAT(err == (width <= room ? 0 : -EINVAL),
			    "after %d events that leave %d counters, one that takes %d gives %s",
			    group->nr - !err, room, width, err ? errno_name(err) : "success");
		if (err)
			continue;
		if (width <= room)
			extend(group, by_width, room - width);
		group_close_last(group);
	}
}

TEST(pairs_and_single_events_fit_in_any_order)
{
	struct event plain = stay_on_cpu_with_counter(BRANCHES);
	struct event by_width[] = { plain, with_code(plain, AMD_FLOPS) };
	struct counter_group group = {};
	int nr;

	require_amd_pairs();
	nr = announced_general_counters(pmus_first_core(machine_core_pmus()));
	REQUIRE(nr >= 4, "needs 4 counters");
	/* The driver sets itself up for its first event, which is slow. */
	ASSERT_OPEN(&plain, NO_GROUP);
	extend(&group, by_width, nr);
}

TEST_HARNESS_MAIN
