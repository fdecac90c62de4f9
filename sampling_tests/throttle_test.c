// SPDX-License-Identifier: GPL-2.0-only
/*
 * An event that samples more often in a tick than kernel.perf_event_max_sample_rate allows is
 * stopped with a THROTTLE record. The next tick, or scheduling it again, ends that with UNTHROTTLE.
 */
/* ABI: PERF_RECORD_THROTTLE PERF_RECORD_UNTHROTTLE */
#include "harness/lib/test.h"
#include "harness/lib/recording.h"

RUN_ALONE;

#define USUAL_RATE 100000
#define STEP 100000 /* nanoseconds */
#define STEPS_MAX 5000

/* One hit counts all the nanoseconds since the last, and each is a period. */
static struct event runtime(void)
{
	struct event event = require_tracepoint("sched", "sched_stat_runtime", "CONFIG_FTRACE");

	require_access(ACCESS_KERNEL);
	REQUIRE(kernel_sysctl("perf_event_max_sample_rate") <= USUAL_RATE,
		"needs kernel.perf_event_max_sample_rate of at most %d", USUAL_RATE);
	event.attr.exclude_kernel = 0;
	return sampling(event, 0);
}

static struct event clock_above_the_rate(u64 config)
{
	struct event event = software_event(config);

	require_own_machine();
	set_kernel_sysctl("perf_event_max_sample_rate", 500);
	event.attr.exclude_kernel = 0;
	event.attr.sample_period = 250000;
	return event;
}

TABLE_FIXTURE(source, bool is_clock; u64 config;);
VARIANT(source, cpu_wide_tracepoint, false);
VARIANT(source, cpu_clock, true, PERF_COUNT_SW_CPU_CLOCK);
VARIANT(source, task_clock, true, PERF_COUNT_SW_TASK_CLOCK);

struct watch {
	struct recording recording;
	bool throttled;
	int throttles;
	int samples; /* since the last record of either type */
};

static void start(struct watch *watch, bool is_clock, u64 config)
{
	/* Only the tick ends the throttle of a CPU's event, which is never scheduled out. */
	struct event event =
		is_clock ? clock_above_the_rate(config) : on_whole_cpu(runtime(), stay_on_cpu());

	stay_on_cpu();
	*watch = (struct watch){};
	record_into(&watch->recording, identified(event), is_clock ? 64 << 10 : 4 << 20);
}

/* Takes one record. Returns false if there is none. */
static bool follow(struct watch *watch)
{
	struct recording *recording = &watch->recording;
	struct record record;

	if (!take_any(recording, &record))
		return false;
	if (record.header.type == PERF_RECORD_SAMPLE) {
		/* The sample that went over the limit is still written. */
		ASSERT_TRUE(!watch->throttled || !watch->samples);
		watch->samples++;
		return true;
	}
	ASSERT_EQ(watch->throttled ? PERF_RECORD_UNTHROTTLE : PERF_RECORD_THROTTLE,
		  record.header.type);
	EXPECT_EQ(0, record.header.misc);
	EXPECT_EQ(recording->id, record.throttle.id);
	EXPECT_EQ(recording->id, record.throttle.stream_id);
	EXPECT_BETWEEN(recording->since, record.sample.time, record.throttle.time);
	if (recording->event.pid != -1 || record.sample.tid == getpid())
		EXPECT_IDENTITY(recording, &record, getpid(), getpid());
	watch->throttled = !watch->throttled;
	watch->throttles += watch->throttled;
	watch->samples = 0;
	return true;
}

TEST_F(source, goes_on_after_each_throttle)
{
	struct watch watch;

	start(&watch, variant->is_clock, variant->config);
	for (int step = 0; step < STEPS_MAX && watch.throttles < 3; step++) {
		spin_ns(STEP);
		while (watch.throttles < 3 && follow(&watch))
			;
	}
	EXPECT_EQ(3, watch.throttles);
}

static void disable_while_throttled(struct watch *watch)
{
	for (int step = 0; step < STEPS_MAX && !watch->throttled; step++) {
		ENABLE(&watch->recording.event);
		spin_ns(10ULL * STEP);
		DISABLE(&watch->recording.event);
		while (follow(watch))
			;
	}
	ASSERT_TRUE(watch->throttled);
}

TEST_F(source, enabling_ends_a_throttle)
{
	struct watch watch;
	u64 count, after;

	start(&watch, variant->is_clock, variant->config);
	disable_while_throttled(&watch);
	count = COUNT(&watch.recording.event);
	EXPECT_LT(0, count);
	ENABLE(&watch.recording.event);
	EXPECT_TRUE(follow(&watch));
	EXPECT_FALSE(watch.throttled);
	spin_ns(STEP);
	after = COUNT(&watch.recording.event);
	EXPECT_OR_DEFECT(after > count, variant->is_clock ? NO_DEFECT : DEFECT_THROTTLED_TRACEPOINT,
			 after == count, "count: expected more than %llu, got %llu", count, after);
}

static int spin_step(void *unused)
{
	spin_ns(STEP);
	return 0;
}

TEST(childs_throttle_has_its_parents_id_and_its_own_stream)
{
	struct recording recording;
	struct record record;
	struct child child;

	forbid_context_swap();
	record_into(&recording, inherited_on_cpu(identified(runtime()), stay_on_cpu()), 1 << 20);
	DISABLE(&recording.event);
	ASSERT_OK(child_fork(&child));
	ENABLE(&recording.event);
	ASSERT_OK(child_call(&child, spin_step, NULL, 0));
	DISABLE(&recording.event);
	record = RECORD_FROM(&recording, THROTTLE, child.pid);
	EXPECT_EQ(recording.id, record.throttle.id);
	EXPECT_LT(recording.id, record.throttle.stream_id);
	EXPECT_EQ(record.sample.stream_id, record.throttle.stream_id);
}

TEST_HARNESS_MAIN
