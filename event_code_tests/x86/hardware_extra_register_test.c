// SPDX-License-Identifier: GPL-2.0-only
/*
 * Intel's off-core and load-latency events take config1 into a register that all counters share
 * (SDM, "Off-core Response Performance Monitoring"). Events with equal values can run together.
 * Where there are two off-core registers, the driver gives a second value the other one.
 */
#include "harness/lib/test.h"

#include "event_code_tests/support/x86/registers.h"
#include "harness/lib/core_kinds.h"
#include "harness/lib/cpuinfo.h"
#include "harness/lib/opening.h"

RUN_ALONE;
ALL_CORE_KINDS;

#define MOST_REGISTERS 2
#define MSR_OFFCORE_RSP_0 0x1a6
#define MSR_PEBS_LD_LAT_THRESHOLD 0x3f6

struct offcore {
	struct event event; /* that of the first register */
	u64 codes[MOST_REGISTERS];
	int nr_registers;
};

/* Each of the three lowest bits of an off-core register selects a kind of request. */
static struct event with_value(struct event event, int number)
{
	event.attr.config1 = 1 << number;
	return event;
}

/* The driver tries the register at boot. KVM has none. */
static void require_register(struct event event)
{
	REQUIRE(on_bare_metal() || try_to_open(event) != -ENXIO,
		"needs the extra registers of events, which this guest lacks: use bare metal");
}

/* The codes differ by model. That of a register shows itself by refusing reserved bits. */
static struct offcore require_offcore(const struct pmu *pmu)
{
	static const u64 codes[] = { 0x01b7, 0x01bb, 0x02b7, 0x012a, 0x012b };
	struct event event = require_counter_of(pmu, BRANCHES);
	struct offcore offcore = {};

	require_intel();
	REQUIRE(pmu_find_format(pmu, "offcore_rsp"), "needs a PMU with format/offcore_rsp");
	event.attr.config1 = ~0ULL;
	for_each_item(code, codes) {
		if (try_to_open(with_code(event, *code)) != -EINVAL)
			continue;
		ASSERT_LT(offcore.nr_registers, MOST_REGISTERS);
		offcore.codes[offcore.nr_registers++] = *code;
	}
	ASSERT_THAT(offcore.nr_registers, "no off-core event refuses a value with all bits set");
	offcore.event = with_code(event, offcore.codes[0]);
	require_register(with_value(offcore.event, 0));
	REQUIRE(announced_general_counters(pmu) > offcore.nr_registers,
		"needs more counters than off-core registers");
	return offcore;
}

TEST_F(core, group_has_one_value_for_each_register)
{
	struct offcore offcore = require_offcore(self->pmu);
	struct counter_group group = {};

	for (int i = 0; i < offcore.nr_registers; i++)
		EXPECT_OK(group_try_to_add(&group, with_value(offcore.event, i)));
	EXPECT_ERROR(EINVAL,
		     group_try_to_add(&group, with_value(offcore.event, offcore.nr_registers)));
}

TEST_F(core, equal_values_share_a_register)
{
	struct offcore offcore = require_offcore(self->pmu);
	struct counter_group group = {};

	for (int i = 0; i < offcore.nr_registers; i++)
		group_add(&group, with_value(offcore.event, i), 1);
	for (int i = 0; i < offcore.nr_registers; i++)
		EXPECT_ACCEPTED(enabled(flexible(with_value(offcore.event, i))),
				group.member[0].fd);
}

TEST_F(core, register_comes_free_with_its_last_user)
{
	struct offcore offcore = require_offcore(self->pmu);
	struct event first[MOST_REGISTERS], twin, late;

	require_spare_counters(require_counter_of(self->pmu, BRANCHES), offcore.nr_registers + 2);
	for (int i = 0; i < offcore.nr_registers; i++) {
		first[i] = started(with_value(offcore.event, i));
		REQUIRE(!lost_its_counter(&first[i]), "needs the off-core registers: " OTHER_USERS);
	}
	twin = started(with_value(offcore.event, 0));
	EXPECT_FALSE(lost_its_counter(&twin));
	late = started(with_value(offcore.event, offcore.nr_registers));
	EXPECT_TRUE(lost_its_counter(&late));

	event_close(&first[0]);
	ENABLE(&late);
	EXPECT_TRUE(lost_its_counter(&late));
	event_close(&twin);
	ENABLE(&late);
	EXPECT_FALSE(lost_its_counter(&late));
}

/* A counter looks at the register that goes with its code, so an event that moves needs the other code. */
static void expect_values_in_their_registers(const struct pmu *pmu, const struct offcore *offcore,
					     u64 code)
{
	const u64 threshold = SELECT_THRESHOLD(0xff); /* tells the events' counters apart */
	struct event events[MOST_REGISTERS];

	for (int i = 0; i < offcore->nr_registers; i++)
		events[i] = started_on_a_counter(
			with_value(with_code(offcore->event, code | SELECT_THRESHOLD(i + 1)), i));
	for (int i = 0; i < offcore->nr_registers; i++) {
		int fitting = 0;

		for (int r = 0; r < offcore->nr_registers; r++)
			fitting +=
				read_msr(MSR_OFFCORE_RSP_0 + r) == events[i].attr.config1 &&
				counter_selecting(pmu, SELECT_CODE | threshold,
						  offcore->codes[r] | SELECT_THRESHOLD(i + 1)) >= 0;
		EXPECT_EQ(1, fitting);
	}
	for (int i = 0; i < offcore->nr_registers; i++)
		event_close(&events[i]);
}

TEST_F(core, each_value_is_in_the_register_of_its_counters_code)
{
	struct offcore offcore = require_offcore(self->pmu);

	require_registers(self->pmu);
	for (int i = 0; i < offcore.nr_registers; i++)
		expect_values_in_their_registers(self->pmu, &offcore, offcore.codes[i]);
}

static struct event require_loads(const struct pmu *pmu)
{
	struct event loads = require_counter_of(pmu, BRANCHES);
	const struct pmu_alias *alias = pmu_find_alias(pmu, "mem-loads");

	require_intel();
	REQUIRE(alias && strstr(alias->terms, "ldlat"), "needs a mem-loads event with ldlat");
	loads.attr.config = 0;
	ASSERT_OK(pmu_set_alias(pmu, &loads, alias));
	require_register(loads);
	return loads;
}

TEST_F(core, latency_threshold_is_in_its_register)
{
	struct event loads = require_loads(self->pmu);

	require_registers(self->pmu);
	for (u64 threshold = 4; threshold <= 0x8000; threshold *= 2) {
		struct event running;

		ASSERT_OK(pmu_set_term(self->pmu, &loads, "ldlat", threshold));
		running = started_on_a_counter(loads);
		EXPECT_EQ(threshold, read_msr(MSR_PEBS_LD_LAT_THRESHOLD));
		event_close(&running);
	}
}

TEST_F(core, group_has_one_latency_threshold)
{
	struct event loads = require_loads(self->pmu);
	struct counter_group group = {};

	/* As from Sandy Bridge to Broadwell. */
	REQUIRE(largest_group_of(loads) > 1, "needs two counters that can count mem-loads");

	group_add(&group, loads, 1);
	EXPECT_ACCEPTED(enabled(flexible(loads)), group.member[0].fd);
	ASSERT_OK(pmu_set_term(self->pmu, &loads, "ldlat", 64));
	EXPECT_ACCEPTED(loads, NO_GROUP);
	EXPECT_REFUSED(EINVAL, enabled(flexible(loads)), group.member[0].fd);
}

TEST_HARNESS_MAIN
