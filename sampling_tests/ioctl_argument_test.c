// SPDX-License-Identifier: GPL-2.0-only
/* An ioctl refuses what perf_event_open() would refuse, and an argument that it cannot reach. */
/* ABI: PERF_EVENT_IOC_ID */
/* ABI refusal: PERF_EVENT_IOC_PERIOD PERF_EVENT_IOC_SET_FILTER */
#include <sys/ioctl.h>

#include "harness/lib/test.h"
#include "harness/lib/bad_address.h"

#define PERF_IOCTL_TYPE _IOC_TYPE(PERF_EVENT_IOC_ENABLE)

FIXTURE(open)
{
	struct event event;
};

FIXTURE_SETUP(open)
{
	self->event = sampling(software_event(PERF_COUNT_SW_DUMMY), 0);
	ASSERT_OPEN(&self->event, NO_GROUP);
}

FIXTURE_TEARDOWN(open)
{
}

/*
 * An event is set up for sampling when it is opened, so PERIOD cannot turn a counter into a
 * sampler.
 */
TEST_F(open, period_needs_a_sampling_event)
{
	EXPECT_OK(event_set_period(&self->event, 1));
	self->event.attr.sample_period = 0;
	ASSERT_OPEN(&self->event, NO_GROUP);
	EXPECT_ERROR(EINVAL, event_set_period(&self->event, 1));
}

/* Nor the reverse: a period of 0 means an event that only counts. */
TEST_F(open, period_is_not_zero)
{
	EXPECT_OK(event_set_period(&self->event, 1));
	EXPECT_ERROR(EINVAL, event_set_period(&self->event, 0));
}

/* The rest of a period is kept in a signed number, whose sign shows the overflow. */
TEST_F(open, period_has_63_bits)
{
	EXPECT_OK(event_set_period(&self->event, INT64_MAX));
	EXPECT_ERROR(EINVAL, event_set_period(&self->event, 1ULL << 63));
}

/*
 * For an event with attr.freq the argument is a frequency. Else PERIOD would get round the limit.
 */
TEST_F(open, only_a_frequency_is_held_to_the_sample_rate)
{
	u64 too_fast = kernel_sysctl("perf_event_max_sample_rate") + 1;

	EXPECT_OK(event_set_period(&self->event, too_fast));
	self->event.attr.freq = 1;
	ASSERT_OPEN(&self->event, NO_GROUP);
	EXPECT_OK(event_set_period(&self->event, 1));
	EXPECT_ERROR(EINVAL, event_set_period(&self->event, too_fast));
}

TEST_F(open, period_must_be_readable)
{
	EXPECT_OK(event_set_period(&self->event, 1));
	EXPECT_ERROR(EFAULT, event_ioctl(&self->event, PERF_EVENT_IOC_PERIOD, bad_address()));
}

TEST_F(open, id_must_be_writable)
{
	EXPECT_NE(0, ID(&self->event));
	EXPECT_ERROR(EFAULT, event_id(&self->event, (u64 *)bad_address()));
}

/* Records of a closed event may still lie in a shared ring, and must not pass for a new one's. */
TEST_F(open, id_is_not_used_again)
{
	u64 first = ID(&self->event);

	event_close(&self->event);
	ASSERT_OPEN(&self->event, NO_GROUP);
	EXPECT_NE(first, ID(&self->event));
}

/* The ioctl and read() must agree, since tools use either to match samples with events. */
TEST_F(open, id_of_a_sibling_is_its_own)
{
	struct event sibling = self->event;

	sibling.attr.read_format = PERF_FORMAT_ID;
	ASSERT_OPEN(&sibling, self->event.fd);
	EXPECT_EQ(COUNTS(&sibling).member[0].id, ID(&sibling));
	EXPECT_NE(ID(&self->event), ID(&sibling));
}

/* Only tracepoints, probes and PMUs with address filters have something to filter by. */
TEST_F(open, software_event_takes_no_filter)
{
	EXPECT_ERROR(EINVAL, event_set_filter(&self->event, "common_pid == 1"));
}

TEST_F(open, filter_must_be_readable)
{
	EXPECT_ERROR(EFAULT, event_set_filter(&self->event, (const char *)bad_address()));
}

/* ENOTTY, as for any file, is how a tool learns that a kernel lacks a request. */
TEST_F(open, unknown_request)
{
	EXPECT_NE(0, ID(&self->event));
	EXPECT_ERROR(ENOTTY, event_ioctl(&self->event, _IO(PERF_IOCTL_TYPE, _IOC_NRMASK), 0));
}

/*
 * The size is part of a request's number: the kernel must not write 8 bytes where 2 were offered.
 */
TEST_F(open, known_request_with_another_size)
{
	unsigned long request = _IOR(PERF_IOCTL_TYPE, _IOC_NR(PERF_EVENT_IOC_ID), u16);
	u64 id;

	EXPECT_NE(0, ID(&self->event));
	EXPECT_ERROR(ENOTTY, event_ioctl(&self->event, request, (uintptr_t)&id));
}

TEST_HARNESS_MAIN
