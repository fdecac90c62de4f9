// SPDX-License-Identifier: GPL-2.0-only
/*
 * A ring with data is readable, however the reader asks. POSIX makes POLLIN the union of POLLRDNORM
 * and POLLRDBAND, and a ring has no bands.
 */
/* ABI: wakeup_events */
#include "harness/lib/fault_sample.h"
#include "harness/lib/test.h"

TABLE_FIXTURE(asking, short events; enum defect defect;);
VARIANT(asking, in, .events = POLLIN);
VARIANT(asking, rdnorm, .events = POLLRDNORM, .defect = DEFECT_POLL_RDNORM);

static void open_waking_at_each_sample(struct recording *recording)
{
	struct event event = user_faults(0);

	event.attr.wakeup_events = 1;
	open_recording(recording, event);
}

static void write_a_sample(struct recording *recording)
{
	hit_while_enabled(&recording->event, WORKLOAD_FAULT, 1);
	ASSERT_EQ(1, COUNT(&recording->event));
}

/* The kernel marks the ring as it writes, so no wait is needed. */
TEST_F(asking, poll_reports_data)
{
	struct recording recording;
	struct pollfd polled;

	open_waking_at_each_sample(&recording);
	polled = (struct pollfd){ .fd = recording.event.fd, .events = variant->events };
	EXPECT_EQ(0, poll(&polled, 1, 0));
	write_a_sample(&recording);
	ASSERT_OK(ERRNO(poll(&polled, 1, 0)));
	EXPECT_EQ_OR_DEFECT(variant->events, polled.revents, variant->defect, 0);
}

/* A ring cannot be written to, and has no urgent data. */
TEST(data_is_reported_as_nothing_else)
{
	struct recording recording;
	struct pollfd polled;

	open_waking_at_each_sample(&recording);
	write_a_sample(&recording);
	polled = (struct pollfd){ .fd = recording.event.fd,
				  .events = POLLIN | POLLPRI | POLLRDBAND | POLLOUT };
	ASSERT_OK(ERRNO(poll(&polled, 1, 0)));
	EXPECT_EQ(POLLIN, polled.revents);
}

TEST_HARNESS_MAIN
