// SPDX-License-Identifier: GPL-2.0-only
/*
 * Pinned events keep their counters. One that finds none enters the error state, in which read()
 * gives end-of-file, until it is enabled again. A flexible group that does not fit only waits.
 */
/* ABI: pinned */
#include "harness/lib/hardware.h"
#include "harness/lib/test.h"

RUN_ALONE;

#define ROUNDS 100000

FIXTURE(full)
{
	struct event event; /* not opened */
	struct event holders[CROWD]; /* of every counter that the machine's other users leave */
	int nr;
};

FIXTURE_SETUP(full)
{
	self->event = require_counter(CYCLES);
	self->nr = require_free_counters(self->event, 2);
	for (int i = 0; i < self->nr; i++) {
		self->holders[i] = enabled(self->event);
		ASSERT_OPEN(&self->holders[i], NO_GROUP);
	}
}

FIXTURE_TEARDOWN(full)
{
}

TEST_F(full, one_more_is_in_error_until_enabled_again)
{
	struct event late = self->event;
	struct counts counts;

	ASSERT_OPEN(&late, NO_GROUP);
	EXPECT_OK(event_read(&late, &counts));
	ENABLE(&late);
	EXPECT_ERROR(ENODATA, event_read(&late, &counts));
	EXPECT_FALSE(lost_its_counter(&self->holders[0]));

	event_close(&self->holders[0]);
	loop_run(ROUNDS);
	EXPECT_ERROR(ENODATA, event_read(&late, &counts));
	ENABLE(&late);
	loop_run(ROUNDS);
	EXPECT_GE(COUNT(&late), counter_floor(CYCLES, ROUNDS));
}

TEST_F(full, a_pinned_group_fits_whole_or_not_at_all)
{
	struct event leader = self->event, sibling = enabled(flexible(leader));

	event_close(&self->holders[0]);
	ASSERT_OPEN(&leader, NO_GROUP);
	ASSERT_OPEN(&sibling, leader.fd);
	ENABLE(&leader);
	EXPECT_TRUE(lost_its_counter(&leader));

	event_close(&self->holders[1]);
	ENABLE(&leader);
	loop_run(ROUNDS);
	EXPECT_FALSE(lost_its_counter(&leader));
	EXPECT_GE(COUNT(&sibling), counter_floor(CYCLES, ROUNDS));
}

/* What a full group sees while the NMI watchdog holds a counter. */
TEST_F(full, a_flexible_group_waits_for_room)
{
	struct event leader = flexible(self->event), sibling = enabled(leader);
	struct counts counts;

	event_close(&self->holders[0]);
	ASSERT_OPEN(&leader, NO_GROUP);
	ASSERT_OPEN(&sibling, leader.fd);
	ENABLE(&leader);
	loop_run(ROUNDS);
	counts = COUNTS(&leader);
	EXPECT_NE(0, counts.time_enabled);
	EXPECT_EQ(0, counts.time_running);
	EXPECT_EQ(0, counts.member[0].value);

	/* All of them, since other users' flexible events may come first. */
	for (int i = 1; i < self->nr; i++)
		event_close(&self->holders[i]);
	while (!COUNT(&sibling))
		loop_run(ROUNDS);
	EXPECT_NE(0, COUNTS(&leader).time_running);
}

/* The other tests rely on this to tell a busy PMU from a dead one. */
TEST_F(full, a_probe_finds_the_counters_held)
{
	EXPECT_EQ(COUNTER_HELD, counter_probe(self->event));
	event_close(&self->holders[0]);
	EXPECT_EQ(COUNTER_ALIVE, counter_probe(self->event));
}

TEST_HARNESS_MAIN
