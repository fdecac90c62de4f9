// SPDX-License-Identifier: GPL-2.0-only
/* The uprobe PMU patches a place in a file, for as long as an event is open on it. */
/* ABI: uprobe_path probe_offset config PERF_EVENT_IOC_SET_BPF */
#include "harness/lib/bpf.h"
#include "harness/lib/test.h"
#include "pmu/uprobe.h"
#include "harness/lib/bad_address.h"

/* The count of @event at a moment between its own entry and return. */
static u64 count_inside(const struct event *event)
{
	return COUNT(event);
}

/* A call through this is never inlined. */
static u64 (*const volatile probed)(const struct event *) = count_inside;

static struct event probe(bool on_return)
{
	struct event event;

	require_copies(WORKLOAD_UPROBE, 1);
	ASSERT_OK(uprobe_event(&event, (void *)count_inside, on_return));
	return enabled(event);
}

/*
 * In the first call the entry has fired already. In the second, only the first call's return has.
 */
TEST(fires_on_entry_or_on_return)
{
	struct event entry = probe(false), back = probe(true);

	ASSERT_OPEN(&entry, NO_GROUP);
	ASSERT_OPEN(&back, NO_GROUP);
	EXPECT_EQ(1, probed(&entry));
	EXPECT_EQ(1, probed(&back));
	EXPECT_COUNT(2, &entry);
	EXPECT_COUNT(2, &back);
}

static u64 first_word(void)
{
	u64 word;

	memcpy(&word, (void *)probed, sizeof(word));
	return word;
}

TEST(code_is_restored_at_the_last_close)
{
	struct event first = probe(false), second = first;
	u64 original = first_word();

	ASSERT_OPEN(&first, NO_GROUP);
	ASSERT_OPEN(&second, NO_GROUP);
	event_close(&first);
	EXPECT_NE(original, first_word());
	EXPECT_EQ(1, probed(&second));
	event_close(&second);
	EXPECT_EQ(original, first_word());
}

/* All probes of one place must agree on its counter, also those of other runs of this binary. */
static __attribute__((noinline)) u64 guarded_place(u64 value)
{
	return value + 1;
}

/* Programs guard a static probe's costly arguments with such a counter. */
TEST(reference_counter_tells_the_program)
{
	static volatile u16 counters[2] = { 0, 1 }; /* not all zero, and so in the file */
	struct event event, place;

	require_copies(WORKLOAD_UPROBE, 1);
	ASSERT_OK(uprobe_event(&event, (void *)guarded_place, false));
	event = enabled(event);
	ASSERT_OK(uprobe_event(&place, (const void *)counters, false));
	ASSERT_OK(pmu_set_term(require_pmu("uprobe", "CONFIG_UPROBE_EVENTS"), &event,
			       "ref_ctr_offset", place.attr.probe_offset));
	ASSERT_OPEN(&event, NO_GROUP);
	EXPECT_EQ(1, counters[0]);
	event_close(&event);
	EXPECT_EQ(0, counters[0]);
}

static void expect_path_refused(int error, struct event event, uintptr_t path)
{
	event.attr.uprobe_path = path;
	EXPECT_OPEN_RESULT(error, event, NO_GROUP);
}

TEST(refusals)
{
	struct event event = probe(false), beyond = event;

	hold_probe(event);
	EXPECT_ACCEPTED(event, NO_GROUP);
	expect_path_refused(EINVAL, event, 0);
	expect_path_refused(EINVAL, event, (uintptr_t) "");
	expect_path_refused(EINVAL, event, (uintptr_t) "/");
	expect_path_refused(ENOENT, event, (uintptr_t) "/proc/self/no_such_file");
	expect_path_refused(EFAULT, event, bad_address());
	beyond.attr.probe_offset = 1U << 30; /* past the end of the file */
	EXPECT_REFUSED(EINVAL, beyond, NO_GROUP);
	require_unprivileged_access();
	drop_privilege(0);
	EXPECT_REFUSED(EACCES, event, NO_GROUP);
}

/*
 * A uprobe runs in its task's context. The accepted program returns 0, which drops the second hit.
 */
TEST(takes_a_program_for_probes_that_may_sleep)
{
	struct event event = probe(false);

	ASSERT_OPEN(&event, NO_GROUP);
	EXPECT_ERROR(EINVAL, event_set_bpf(&event, bpf_load_constant(BPF_PROG_TYPE_PERF_EVENT, 0)));
	EXPECT_EQ(1, probed(&event));
	ASSERT_OK(event_set_bpf(&event, bpf_load_sleepable_probe(0)));
	EXPECT_EQ(1, probed(&event));
}

TEST_HARNESS_MAIN
