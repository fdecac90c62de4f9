// SPDX-License-Identifier: GPL-2.0-only
/*
 * The core refuses what a PMU outside the cores has declared that it cannot do.
 *
 * Such a PMU sees neither tasks nor modes, and has no interrupt. Its driver relies on the core for
 * these answers, and the test PMU's accepts anything.
 */
#include "harness/lib/test.h"
#include "harness/lib/test_pmu.h"

FIXTURE(package)
{
	struct event event;
};

FIXTURE_SETUP(package)
{
	self->event = require_package_event(stay_on_cpu());
	EXPECT_ACCEPTED(self->event, NO_GROUP);
}

FIXTURE_TEARDOWN(package)
{
}

TEST_F(package, cannot_follow_a_task)
{
	self->event.pid = 0;
	EXPECT_REFUSED(EINVAL, self->event, NO_GROUP);
}

TEST_F(package, cannot_sample)
{
	EXPECT_REFUSED(EOPNOTSUPP, sampling(self->event, 0), NO_GROUP);
}

/* To ignore the flag would give a count of more than was asked for. */
TEST_F(package, cannot_exclude_anything)
{
	struct event events[6];

	for_each_item(event, events)
		*event = self->event;
	events[0].attr.exclude_user = 1;
	events[1].attr.exclude_kernel = 1;
	events[2].attr.exclude_hv = 1;
	events[3].attr.exclude_idle = 1;
	events[4].attr.exclude_host = 1;
	events[5].attr.exclude_guest = 1;
	for_each_item(event, events)
		EXPECT_REFUSED(EINVAL, *event, NO_GROUP);
}

/* A tool opens an event on each CPU of "cpumask", so a second one would double the count. */
TEST_F(package, names_one_online_cpu)
{
	const struct pmu *pmu = require_pmu(TEST_PMU_PACKAGE, "the test PMU");
	struct cpus online;

	ASSERT_OK(cpus_online(&online));
	ASSERT_EQ(1, cpus_count(&pmu->cpus));
	EXPECT_TRUE(cpus_has(&online, cpus_next(&pmu->cpus, -1)));
}

TEST_HARNESS_MAIN
