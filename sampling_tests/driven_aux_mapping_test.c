// SPDX-License-Identifier: GPL-2.0-only
/*
 * A ring has one AUX area, which lasts for as long as someone has it mapped.
 *
 * The hardware writes into those very pages, so the core must stop it before it frees them.
 */
#include <sys/mman.h>

#include "harness/lib/test.h"
#include "harness/lib/recording.h"
#include "harness/lib/timing.h"
#include "sampling_tests/support/trace.h"

/* No task can be traced while another event traces a whole CPU. */
RUN_ALONE;

static int map_again(struct aux_area *area, const struct trace *trace, size_t pages)
{
	return aux_map(area, &trace->ring, &trace->event, pages, RING_CONSUME);
}

TEST(second_mapping_has_the_same_size)
{
	struct aux_area second;
	struct trace trace;

	open_trace(&trace, require_test_tracer(), 2, RING_CONSUME);
	EXPECT_ERROR(EINVAL, map_again(&second, &trace, 4));
	EXPECT_OK(map_again(&second, &trace, 2));
}

TEST(second_mapping_has_the_same_place)
{
	struct aux_area second;
	struct trace trace;
	size_t offset;

	open_trace(&trace, require_test_tracer(), 2, RING_CONSUME);
	offset = trace.ring.page->aux_offset += getpagesize();
	EXPECT_ERROR(EINVAL, ERRNO(mmap(NULL, trace.area.size, PROT_READ | PROT_WRITE, MAP_SHARED,
					trace.event.fd, offset)));
	EXPECT_OK(map_again(&second, &trace, 2));
}

/* Only this case also runs on Intel PT: on some kernels a second mapping stays charged for good. */
TEST(another_size_can_follow_the_last_unmapping)
{
	struct trace trace;

	open_trace(&trace, require_any_tracer(), 2, RING_CONSUME);
	aux_unmap(&trace.area);
	EXPECT_OK(map_again(&trace.area, &trace, 4));
}

TEST(trace_goes_on_while_a_mapping_is_left)
{
	struct aux_area first;
	struct trace trace;

	start_trace(&trace, require_test_tracer(), 2, RING_CONSUME);
	RUN_CODE(.first = 0, .size = 100);
	first = trace.area;
	ASSERT_OK(map_again(&trace.area, &trace, 2));
	aux_unmap(&first);
	RUN_CODE(.first = 100, .size = 50);
	EXPECT_EQ(150, flush_trace(&trace));
	EXPECT_TRACE(&trace, 0, 0, 150);
}

/* The kernel opens the mapping at its new place, and then closes the old one. */
TEST(trace_goes_on_in_an_area_that_was_moved)
{
	struct trace trace;
	void *place;

	start_trace(&trace, require_test_tracer(), 2, RING_CONSUME);
	RUN_CODE(.first = 0, .size = 100);
	place = (void *)MUST(
		ERRNO(mmap(NULL, trace.area.size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)));
	ASSERT_OK(ERRNO(mremap((void *)trace.area.data, trace.area.size, trace.area.size,
			       MREMAP_MAYMOVE | MREMAP_FIXED, place)));
	trace.area.data = place;
	RUN_CODE(.first = 100, .size = 50);
	EXPECT_EQ(150, flush_trace(&trace));
	EXPECT_TRACE(&trace, 0, 0, 150);
}

static void expect_end_at_unmapping(struct event event)
{
	struct trace trace;

	start_trace(&trace, event, 2, RING_CONSUME);
	RUN_CODE(.size = 100);
	aux_unmap(&trace.area);
	EXPECT_AUX_RECORD(&trace, 0, 100, 0);
	RUN_CODE(.size = 50);
	leave_cpu();
	EXPECT_NO_RECORD(&trace.ring);
}

TEST(last_unmapping_ends_a_tasks_trace)
{
	expect_end_at_unmapping(require_test_tracer());
}

TEST(last_unmapping_ends_a_cpus_trace)
{
	expect_end_at_unmapping(on_whole_cpu(require_test_tracer(), stay_on_cpu()));
}

TEST_HARNESS_MAIN
