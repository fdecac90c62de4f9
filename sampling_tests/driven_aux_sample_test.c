// SPDX-License-Identifier: GPL-2.0-only
/*
 * With aux_sample_size, a sample carries the latest bytes of its leader's trace.
 *
 * They show how the code got to the sample. The core decides how many there are, and copies them
 * out of the area's pages.
 */
/* ABI: aux_sample_size PERF_SAMPLE_AUX */
#include "harness/lib/test.h"
#include "sampling_tests/support/trace.h"

#define RING_BYTES (256 << 10) /* more than a record can have */

/* Traces @traced bytes into an area of two pages, and then takes a sample. */
static struct sample sample_trace(u32 traced, u32 aux_sample_size)
{
	struct event sampler = enabled(sampling(require_test_counter(), PERF_SAMPLE_AUX));
	static struct ring ring;
	struct trace trace;

	open_trace(&trace, require_test_tracer(), 2, RING_OVERWRITE);
	sampler.attr.aux_sample_size = aux_sample_size;
	ASSERT_OPEN(&sampler, trace.event.fd);
	ASSERT_OK(ring_map(&ring, &sampler, RING_BYTES / getpagesize(), RING_CONSUME));
	enable_trace(&trace);
	RUN_CODE(.size = traced);
	STEP(1);
	return NEXT_SAMPLE(&ring);
}

static void expect_latest(u32 traced, u32 asked, u32 expected)
{
	struct sample sample = sample_trace(traced, asked);

	ASSERT_EQ(expected, sample.aux.size);
	EXPECT_TRACE_BYTES(sample.aux.data, traced - expected, expected);
}

TEST(holds_the_latest_bytes)
{
	expect_latest(1000, 64, 64);
}

TEST(joins_them_across_the_end_of_a_page)
{
	expect_latest(getpagesize() + 20, 64, 64);
}

TEST(joins_them_across_the_end_of_the_area)
{
	expect_latest(2 * getpagesize() + 20, 64, 64);
}

/* Records are made of 64-bit words, and aux_sample_size is the most that the reader wants. */
TEST(size_is_rounded_down)
{
	expect_latest(1000, 61, 56);
}

/* A record's size has 16 bits, and its header and the size of this field take 16 bytes. */
TEST(size_is_cut_to_the_area_and_to_a_record)
{
	u32 area = 2 * getpagesize(), record = (UINT16_MAX & ~7) - 16;

	expect_latest(2 * area, 2 * area, area < record ? area : record);
}

TEST_HARNESS_MAIN
