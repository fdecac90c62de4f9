// SPDX-License-Identifier: GPL-2.0-only
#include <stdlib.h>

#include "harness/expect_event.h"
#include "harness/lib/hardware.h"
#include "harness/require.h"

#define PROBE_ROUNDS 10000
#define EXACT_VARIABLE "PERF_SELFTESTS_EXACT_INSTRUCTIONS"

/* The first is also our name for it. */
static const char *const aliases[NR_COUNTERS][3] = {
	[CYCLES] = { "cycles", "cpu-cycles", "cpu_cycles" },
	[INSTRUCTIONS] = { "instructions", "inst_retired" },
};

const char *counter_name(enum counter counter)
{
	return aliases[counter][0];
}

int counter_event(const struct pmu *pmu, enum counter counter, struct event *event)
{
	for_each_item(name, aliases[counter]) {
		if (*name && pmu_find_alias(pmu, *name)) {
			int err = pmu_alias_event(pmu, *name, event);

			event->attr.disabled = 1;
			event->attr.exclude_kernel = 1;
			event->attr.exclude_hv = 1;
			event->attr.pinned = 1;
			event->attr.read_format =
				PERF_FORMAT_TOTAL_TIME_ENABLED | PERF_FORMAT_TOTAL_TIME_RUNNING;
			return err == -ENOENT ? -EINVAL : err;
		}
	}
	return -ENOENT;
}

u64 counter_floor(enum counter counter, u64 rounds)
{
	/* No CPU takes eight branches in a cycle. */
	return counter == CYCLES ? rounds / 8 : rounds * (loop_round_length ?: 1);
}

struct event flexible(struct event event)
{
	event.attr.pinned = 0;
	return event;
}

bool lost_its_counter(const struct event *event)
{
	struct counts counts;
	int err = event_read(event, &counts);

	if (err && err != -ENODATA)
		FAIL("cannot read a pinned event: %s", errno_name(err));
	return err;
}

u64 count_loop(const struct event *event, unsigned long rounds)
{
	u64 before = COUNT(event);
	int enabling = event_enable(event), disabling;

	loop_run(rounds);
	disabling = event_disable(event);
	ASSERT_OK(enabling ?: disabling);
	return COUNT(event) - before;
}

struct sample await_sample(struct ring *ring, void (*work)(void))
{
	for (;;) {
		struct record record;
		int taken = ring_next(ring, &record);

		if (taken < 0)
			FAIL("cannot read the ring: %s", errno_name(taken));
		if (taken && record.header.type == PERF_RECORD_SAMPLE)
			return record.sample;
		if (work)
			work();
		else
			loop_run(PROBE_ROUNDS);
	}
}

/* A requirement is no check: these leave the verdict alone unless they fail. */
static void open_enabled(struct event *event)
{
	int err = event_open(event) ?: event_enable(event);

	if (err) {
		log_event("event", event);
		FAIL("cannot start an event that sysfs lists: %s", errno_name(err));
	}
}

enum counter_state counter_probe(struct event event)
{
	struct counts counts;
	int err;

	open_enabled(&event);
	loop_run(PROBE_ROUNDS);
	err = event_read(&event, &counts);
	event_close(&event);
	if (err == -ENODATA)
		return COUNTER_HELD;
	if (err)
		FAIL("cannot read an event that sysfs lists: %s", errno_name(err));
	return counts.member[0].value ? COUNTER_ALIVE : COUNTER_DEAD;
}

const struct pmus *require_core_pmus(void)
{
	const struct pmus *pmus = machine_pmus();

	REQUIRE(pmus->nr && pmus->list[0].core,
		"needs a core PMU, and sysfs lists none: use bare metal, or give the guest a PMU");
	REQUIRE(!pmus_find(pmus, "cpum_cf"), "the suite does not know s390's counter sets");
	return pmus;
}

bool move_to_pmu(const struct pmu *pmu, const struct cpus *allowed)
{
	for_each_cpu(cpu, allowed) {
		if (pmus_core(machine_pmus(), cpu) == pmu) {
			int err = cpu_pin(cpu);

			if (err)
				FAIL("cannot move to CPU %d: %s", cpu, errno_name(err));
			return true;
		}
	}
	return false;
}

struct event require_counter_of(const struct pmu *pmu, enum counter counter)
{
	const char *name = counter_name(counter);
	enum counter_state state;
	struct event event;
	int err = counter_event(pmu, counter, &event);

	REQUIRE(err != -ENOENT, "needs an event for %s, and the %s PMU lists none", name,
		pmu->name);
	if (err)
		FAIL("cannot make the %s event of %s: %s", name, pmu->name, errno_name(err));
	state = counter_probe(event);
	REQUIRE(state != COUNTER_DEAD, "the %s counter of %s is dead: see hardware_alive_test",
		name, pmu->name);
	REQUIRE(state != COUNTER_HELD, "needs a free counter for %s: " OTHER_USERS, name);
	return event;
}

struct event require_counter(enum counter counter)
{
	const struct pmus *pmus = require_core_pmus();
	struct cpus allowed;
	int err = cpus_allowed(&allowed);

	if (err)
		FAIL("sched_getaffinity: %s", errno_name(err));
	for_each_pmu(pmu, pmus) {
		if (pmu->core && move_to_pmu(pmu, &allowed))
			return require_counter_of(pmu, counter);
	}
	SKIP(leave_case(), "needs a CPU that a core PMU serves: widen the affinity");
}

/* Flexible events of a whole CPU come before those of a task, and can starve them for good. */
static bool flexible_events_fit(struct event event, int nr)
{
	struct event copies[CROWD];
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

int require_free_counters(struct event event, int nr)
{
	struct event copies[CROWD];
	int opened = 0, running = 0;

	while (opened == running && opened < CROWD) {
		struct event *copy = &copies[opened++];

		*copy = event;
		open_enabled(copy);
		running += !lost_its_counter(copy);
	}
	while (opened)
		event_close(&copies[--opened]);
	if (running == CROWD)
		FAIL("%d pinned events all claim to have a counter", CROWD);
	REQUIRE(running >= nr, "needs %d free counters, and found %d: " OTHER_USERS, nr, running);
	REQUIRE(flexible_events_fit(event, nr),
		"needs %d counters that no flexible event takes: " OTHER_USERS, nr);
	return running;
}

void require_exact_instructions(void)
{
	const char *exact = getenv(EXACT_VARIABLE);

	REQUIRE(exact && *exact && *exact != '0',
		"needs a machine that counts instructions exactly: there, set " EXACT_VARIABLE
		"=1");
	REQUIRE(loop_round_length, "the suite has no loop of known length for this architecture");
}
