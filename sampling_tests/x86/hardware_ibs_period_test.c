// SPDX-License-Identifier: GPL-2.0-only
/*
 * An IBS event takes its period from sample_period or from config, and samples once in each.
 *
 * The hardware counts in units of 16, up to a maximum. The driver puts a longer period together from
 * several.
 */
#include "harness/lib/core_kinds.h"
#include "harness/lib/sampler.h"
#include "harness/lib/test.h"
#include "sampling_tests/support/x86/ibs.h"

RUN_ALONE;

#define PERIOD 0x21230ULL
#define BEYOND_MAX_COUNT 0x121230ULL
#define SAMPLES 6
#define FREQUENCY 250
#define ADJUSTMENTS_MAX 1000
#define FIELDS (PERF_SAMPLE_IP | PERF_SAMPLE_PERIOD)

FIXTURE(ibs)
{
	struct event event;
};

FIXTURE_VARIANT(ibs)
{
	enum mechanism mechanism;
	u64 enable, valid;
};

VARIANT(ibs, op, IBS_OP, IBS_OP_ENABLE, IBS_OP_VALID);
VARIANT(ibs, fetch, IBS_FETCH, IBS_FETCH_ENABLE, IBS_FETCH_VALID);

FIXTURE_SETUP(ibs)
{
	const struct pmu *core = stay_on_core_kind(0);

	stay_on_cpu();
	self->event = require_sampling_by(core, variant->mechanism, PERIOD, FIELDS);
}

FIXTURE_TEARDOWN(ibs)
{
}

static u64 rounds;

static void run_loop(void)
{
	loop_run(rounds);
}

/* A fetch takes an aligned block of up to 64 bytes, which may start before the loop. */
static bool is_near_loop(u64 ip)
{
	return loop_holds(ip) || ip / 64 == (uintptr_t)loop_run / 64;
}

/* Runs the loop until its samples have come. Each must have @period. */
static void expect_period(struct sampler *sampler, u64 period)
{
	rounds = period;
	for (int i = 0; i < SAMPLES; i++)
		EXPECT_EQ(period, sampler_await(sampler, run_loop, is_near_loop).sample.period);
}

/*
 * A round is one op if the CPU fuses its two instructions, and else two. No manual says how many
 * fetches it takes. Interrupts count too, and each moves the next sample, so their number varies.
 */
static void expect_samples_of_the_loop(struct event event, u64 period)
{
	struct sampler sampler;
	struct record record;
	u64 in_loop = 0;

	sampler_open(&sampler, event, NO_GROUP);
	sampler.event.attr.sample_period = period;
	rounds = SAMPLES * period;
	sampler_run(&sampler, run_loop);
	while (sampler_take(&sampler, &record)) {
		EXPECT_EQ(period, record.sample.period);
		in_loop += is_near_loop(record.sample.ip);
	}
	EXPECT_SAMPLE_FOR_EACH_PERIOD(&sampler);
	if (!sampler.throttles && (counts_exactly() || event.attr.config & IBS_OP_COUNTS_OPS)) {
		EXPECT_GE(COUNT(&sampler.event),
			  counts_exactly() ? 2 * rounds - period : rounds / 2);
		EXPECT_BETWEEN(counts_exactly() ? SAMPLES : SAMPLES / 2, 3 * SAMPLES, in_loop);
	}
	EXPECT_GT(in_loop, 0);
	sampler_close(&sampler);
}

TEST_F(ibs, by_sample_period)
{
	expect_samples_of_the_loop(self->event, PERIOD);
}

static struct event by_config(struct event event, u64 period)
{
	event.attr.sample_period = 0;
	event.attr.config |= ibs_period_config(period);
	return event;
}

TEST_F(ibs, by_config)
{
	expect_samples_of_the_loop(by_config(self->event, PERIOD), PERIOD);
}

/* Only the op side has more bits for it, and only since Bulldozer. */
TEST_F(ibs, beyond_sixteen_bits)
{
	struct event event = by_config(self->event, BEYOND_MAX_COUNT);

	if (variant->mechanism == IBS_OP && ibs_features() & IBS_HAS_LONG_PERIODS)
		expect_samples_of_the_loop(event, BEYOND_MAX_COUNT);
	else
		EXPECT_REFUSED(EINVAL, event, NO_GROUP);
	EXPECT_ACCEPTED(by_config(self->event, IBS_MAX_COUNT * IBS_PERIOD_UNIT), NO_GROUP);
	self->event.attr.sample_period = BEYOND_MAX_COUNT;
	expect_samples_of_the_loop(self->event, BEYOND_MAX_COUNT);
}

/* The ABI does not say whether the driver refuses it or rounds it down, and drivers have done both. */
TEST_F(ibs, between_two_units)
{
	struct event event = self->event;
	struct sampler sampler;

	EXPECT_ACCEPTED(event, NO_GROUP);
	event.attr.sample_period = PERIOD + IBS_PERIOD_UNIT - 1;
	if (!kernel_knows(event, NO_GROUP)) {
		EXPECT_REFUSED(EINVAL, event, NO_GROUP);
		return;
	}
	sampler_open(&sampler, event, NO_GROUP);
	expect_period(&sampler, PERIOD);
}

TEST_F(ibs, needs_just_one_period)
{
	struct event event = by_config(self->event, PERIOD);

	EXPECT_ACCEPTED(event, NO_GROUP);
	event.attr.sample_period = PERIOD;
	EXPECT_REFUSED(EINVAL, event, NO_GROUP);
	EXPECT_REFUSED(EINVAL, by_config(self->event, 0), NO_GROUP);
}

TEST_F(ibs, a_new_period_takes_effect)
{
	struct sampler sampler;

	sampler_open(&sampler, self->event, NO_GROUP);
	expect_period(&sampler, PERIOD);
	sampler_drain(&sampler);
	ASSERT_OK(event_set_period(&sampler.event, 2 * PERIOD));
	expect_period(&sampler, 2 * PERIOD);
}

static int run_part_of_a_period(void *unused)
{
	loop_run(PERIOD / 8);
	return 0;
}

/* The driver does not put the hardware's count back. It must shorten the period instead. */
TEST_F(ibs, a_period_goes_on_after_a_context_switch)
{
	struct sampler sampler;
	struct child child;

	ASSERT_OK(child_fork(&child));
	sampler_open(&sampler, self->event, NO_GROUP);
	ENABLE(&sampler.event);
	for (int turn = 0; turn < 8 * SAMPLES; turn++) {
		run_part_of_a_period(NULL);
		ASSERT_OK(child_call(&child, run_part_of_a_period, NULL, 0));
	}
	DISABLE(&sampler.event);
	REQUIRE(!lost_its_counter(&sampler.event), "needs IBS to itself: stop other users of perf");
	EXPECT_SAMPLE_FOR_EACH_PERIOD(&sampler);
}

TEST_F(ibs, a_frequency_moves_the_period)
{
	struct sampler sampler;
	u64 period = 0;

	REQUIRE(kernel_sysctl("perf_event_max_sample_rate") >= FREQUENCY,
		"needs kernel.perf_event_max_sample_rate=%d or more", FREQUENCY);
	self->event.attr.freq = 1;
	self->event.attr.sample_freq = FREQUENCY;
	sampler_open(&sampler, self->event, NO_GROUP);
	rounds = 16 * PERIOD;
	/* It starts from the least period. Even an emulator does more than this between two samples. */
	for (int i = 0; period < 1024; i++) {
		ASSERT_LT(i, ADJUSTMENTS_MAX);
		period = sampler_await(&sampler, run_loop, is_near_loop).sample.period;
	}
}

/* They are the driver's to set. */
TEST_F(ibs, config_has_no_enable_or_valid_bit)
{
	struct event event = self->event;

	EXPECT_ACCEPTED(event, NO_GROUP);
	event.attr.config = self->event.attr.config | variant->enable;
	EXPECT_REFUSED(EINVAL, event, NO_GROUP);
	event.attr.config = self->event.attr.config | variant->valid;
	EXPECT_REFUSED(EINVAL, event, NO_GROUP);
}

/* A CPU has one set of registers for each side, so such a group could never run. */
TEST_F(ibs, a_group_has_room_for_one)
{
	struct event leader = flexible(self->event), sibling = leader;

	ASSERT_OPEN(&leader, NO_GROUP);
	EXPECT_ACCEPTED(sibling, NO_GROUP);
	EXPECT_REFUSED(EINVAL, sibling, leader.fd);
}

TEST_F(ibs, a_software_leaders_group_has_room_for_one)
{
	struct event leader = software_event(PERF_COUNT_SW_DUMMY), first = flexible(self->event);

	ASSERT_OPEN(&leader, NO_GROUP);
	ASSERT_OPEN(&first, leader.fd);
	EXPECT_REFUSED(EINVAL, flexible(self->event), leader.fd);
}

/* The second must wait, and not take the registers from under the first. */
TEST_F(ibs, second_event_finds_no_room)
{
	struct event second = enabled(self->event);
	struct sampler first;

	sampler_open(&first, enabled(self->event), NO_GROUP);
	REQUIRE(!lost_its_counter(&first.event), "needs IBS to itself: stop other users of perf");
	ASSERT_OPEN(&second, NO_GROUP);
	EXPECT_TRUE(lost_its_counter(&second));
	expect_period(&first, PERIOD);
}

/* IBS has no counter that user mode could read, so the page must hold the whole count. */
TEST_F(ibs, control_page_has_the_count_of_a_stopped_event)
{
	struct sampler sampler;

	sampler_open(&sampler, self->event, NO_GROUP);
	rounds = 3 * PERIOD;
	sampler_run(&sampler, run_loop);
	EXPECT_NE(0, sampler.ring.page->offset);
	EXPECT_COUNT(sampler.ring.page->offset, &sampler.event);
}

/* Each interrupt adds a period to the count. */
TEST_F(ibs, control_page_follows_the_samples)
{
	struct sampler sampler;

	sampler_open(&sampler, enabled(self->event), NO_GROUP);
	REQUIRE(!lost_its_counter(&sampler.event), "needs IBS to itself: stop other users of perf");
	for (int i = 0; i < SAMPLES; i++) {
		u64 samples, in_page;

		loop_run(2 * PERIOD);
		sampler_drain(&sampler);
		samples = sampler.samples;
		in_page = sampler.ring.page->offset;
		sampler_drain(&sampler);
		EXPECT_BETWEEN(samples * (PERIOD - IBS_LEAST_PERIOD),
			       (sampler.samples + 2) * PERIOD, in_page);
	}
	EXPECT_GT(sampler.samples, 0);
}

TEST_F(ibs, has_no_branch_stack)
{
	EXPECT_ACCEPTED(self->event, NO_GROUP);
	self->event.attr.sample_type |= PERF_SAMPLE_BRANCH_STACK;
	self->event.attr.branch_sample_type = PERF_SAMPLE_BRANCH_ANY;
	EXPECT_REFUSED(EOPNOTSUPP, self->event, NO_GROUP);
}

TEST_HARNESS_MAIN
