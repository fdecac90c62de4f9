// SPDX-License-Identifier: GPL-2.0-only
/* A probe is no check: it leaves the verdict alone unless it fails. */
#include "harness/expect_event.h"
#include "harness/lib/counter_probe.h"
#include "harness/lib/opening.h"
#include "harness/require.h"
#include "pmu/loop.h"

#define PROBE_ROUNDS 10000

struct event flexible(struct event event)
{
	event.attr.pinned = 0;
	return event;
}

static void open_enabled(struct event *event)
{
	int err = event_open(event) ?: event_enable(event);

	if (err) {
		log_event("event", event);
		FAIL("cannot start an event that sysfs lists: %s", errno_name(err));
	}
}

/* False for an event in the error state, where read() gives end-of-file. */
static bool read_unless_in_error(const struct event *event, struct counts *counts)
{
	int err = event_read(event, counts);

	if (err && err != -ENODATA)
		FAIL("cannot read an event that sysfs lists: %s", errno_name(err));
	return !err;
}

bool lost_its_counter(const struct event *event)
{
	struct counts counts;

	return !read_unless_in_error(event, &counts);
}

struct event started_on_a_counter(struct event event)
{
	event = started(event);
	REQUIRE(!lost_its_counter(&event), "needs a free counter: " OTHER_USERS);
	return event;
}

enum counter_state counter_probe(struct event event)
{
	struct counts counts;
	bool ran;

	open_enabled(&event);
	loop_run(PROBE_ROUNDS);
	ran = read_unless_in_error(&event, &counts);
	event_close(&event);
	if (!ran)
		return COUNTER_HELD;
	return counts.member[0].value ? COUNTER_ALIVE : COUNTER_DEAD;
}

static bool counts_a_loop(const struct event *event)
{
	struct counts before, after;

	if (!read_unless_in_error(event, &before))
		return false;
	loop_run(PROBE_ROUNDS);
	return read_unless_in_error(event, &after) &&
	       after.member[0].value > before.member[0].value;
}

struct free_counters probe_free_counters(struct event event)
{
	struct event copies[MORE_THAN_ALL_COUNTERS];
	struct free_counters found = {};
	int opened = 0;

	while (opened == found.granted) {
		if (opened == MORE_THAN_ALL_COUNTERS)
			FAIL("%d pinned events all claim to have a counter", opened);
		copies[opened] = event;
		open_enabled(&copies[opened]);
		found.granted += !lost_its_counter(&copies[opened++]);
	}
	/* Only now that the PMU is full: until then, each of them had a counter that works. */
	for (int i = 0; i < found.granted; i++)
		found.counting += counts_a_loop(&copies[i]);
	while (opened)
		event_close(&copies[--opened]);
	return found;
}

/* Flexible events of a whole CPU come before those of a task, and can starve them for good. */
static bool flexible_events_fit(struct event event, int nr)
{
	struct event copies[MORE_THAN_ALL_COUNTERS];
	bool fit = true;

	for (int i = 0; i < nr; i++) {
		copies[i] = flexible(event);
		open_enabled(&copies[i]);
	}
	loop_run(PROBE_ROUNDS);
	while (nr--) {
		struct counts counts;

		/* A read that fails is no reason to skip. */
		if (!event_read(&copies[nr], &counts) && !counts.time_running)
			fit = false;
		event_close(&copies[nr]);
	}
	return fit;
}

struct free_counters require_spare_counters(struct event event, int nr)
{
	struct free_counters found = probe_free_counters(event);

	REQUIRE_FEATURE(FEATURE_MANY_COUNTERS, found.counting >= nr,
			"needs %d free counters, and found %d: " OTHER_USERS, nr, found.counting);
	REQUIRE(flexible_events_fit(event, nr),
		"needs %d counters that no flexible event takes: " OTHER_USERS, nr);
	return found;
}
