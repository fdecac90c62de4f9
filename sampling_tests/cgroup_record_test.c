// SPDX-License-Identifier: GPL-2.0-only
/*
 * A sample names its task's cgroup by id, and a CGROUP record gives each new id its path.
 *
 * A path is too long to put in every sample, and the cgroup may be gone when the profile is read.
 */
/* ABI: cgroup PERF_RECORD_CGROUP PERF_SAMPLE_CGROUP */
#include "harness/lib/cgroup.h"
#include "harness/lib/test.h"
#include "harness/lib/fault_sample.h"

/* The id is the one that cgroupfs gives the folder, so a tool can name older cgroups too. */
TEST(new_cgroups_are_recorded_with_their_paths)
{
	struct event event = side_band();
	struct recording recording;
	struct cgroup made[2];

	cgroup_make(NULL); /* a machine's first one may lack the controller when it is made */
	event.attr.cgroup = 1;
	start_recording(&recording, event);
	made[0] = cgroup_make(NULL);
	made[1] = cgroup_make(&made[0]);
	for_each_item(cgroup, made) {
		struct record record = NEXT_RECORD(&recording.ring, CGROUP);
		size_t length = strlen(record.cgroup.path), own = strlen(cgroup->path);

		EXPECT_EQ(0, record.header.misc);
		EXPECT_EQ(cgroup->id, record.cgroup.id);
		/* The record's path starts at the real root, above any cgroup namespace. */
		ASSERT_LE(own, length);
		EXPECT_STREQ(cgroup->path, record.cgroup.path + length - own);
	}
	EXPECT_NO_RECORD(&recording.ring);
}

/* The id is looked up for each sample, and is not fixed when the event is opened. */
TEST(samples_follow_the_task)
{
	u64 first = require_cgroups()->id;
	struct cgroup cgroup = cgroup_make(NULL);

	EXPECT_EQ(first, sample_a_fault(user_faults(PERF_SAMPLE_CGROUP)).sample.cgroup);
	cgroup_enter(&cgroup, 0);
	EXPECT_EQ(cgroup.id, sample_a_fault(user_faults(PERF_SAMPLE_CGROUP)).sample.cgroup);
}

/* Side-band records obey the same filter as samples, or one container's would show in another's. */
TEST(cgroup_event_records_only_its_own_tasks)
{
	struct event event = on_whole_cpu(side_band(), stay_on_cpu());
	struct cgroup cgroup = cgroup_make(NULL);
	struct recording recording;

	event.attr.comm = 1;
	keep_plain_event_on_cpu(event.cpu);
	start_recording(&recording, in_cgroup(event, &cgroup, event.cpu));
	ASSERT_OK(rename_self("outside"));
	cgroup_enter(&cgroup, 0);
	ASSERT_OK(rename_self("inside"));
	EXPECT_STREQ("inside", NEXT_RECORD(&recording.ring, COMM).comm.name);
	EXPECT_NO_RECORD(&recording.ring);
}

TEST_HARNESS_MAIN
