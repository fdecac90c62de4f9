// SPDX-License-Identifier: GPL-2.0-only
/* An event with a second code, for another counter, moves there when its own is taken. */
#include "harness/lib/test.h"

#include "event_code_tests/powerpc/codes.h"

TABLE_FIXTURE(twin, u64 code; unsigned int other_pmc;);
VARIANT(twin, two_path_branches_2, 0x20036, 4);
VARIANT(twin, two_path_branches_4, 0x40036, 2);
VARIANT(twin, dispatched_2, 0x200f2, 3);
VARIANT(twin, dispatched_3, 0x300f2, 2);
VARIANT(twin, l1_load_misses_3, 0x3e054, 4);
VARIANT(twin, l1_load_misses_4, 0x400f0, 3);
VARIANT(twin, run_cycles_2, 0x200f4, 6);
VARIANT(twin, run_instructions_4, 0x400fa, 5);

TEST_F(twin, moves_on_power9_only)
{
	int error = require_power(POWER9_UP) == POWER9 ? 0 : EINVAL;
	struct event event = raw_event(variant->code);
	struct event rival = on_pmc(power_get(&event, POWER_PMC));
	int group = LEAD(rival);

	EXPECT_ACCEPTED(event, NO_GROUP);
	EXPECT_OPEN_RESULT(error, event, group);
	EXPECT_OPEN_RESULT(error, rival, LEAD(event));
	EXPECT_REFUSED(EINVAL, power_with(event, POWER_PMCXSEL, 0xfc), group);
	if (variant->other_pmc <= 4) {
		JOIN(on_pmc(variant->other_pmc), group);
		EXPECT_REFUSED(EINVAL, event, group);
	}
}

TABLE_FIXTURE(common, u64 programmable; u64 fixed;);
VARIANT(common, cycles, 0x1e, CYCLES_ON_PMC6);
VARIANT(common, instructions, 0x02, INSTRUCTIONS_ON_PMC5);

TEST_F(common, moves_to_its_fixed_counter)
{
	int group;

	require_power(POWER9_UP);
	group = LEAD(raw_event(variant->programmable));
	for (int pmc = 1; pmc <= 4; pmc++)
		JOIN(on_pmc(pmc), group);
	EXPECT_REFUSED(EINVAL, raw_event(variant->fixed), group);
	EXPECT_ACCEPTED(raw_event(variant->fixed), NO_GROUP);
}

TEST_F(common, moves_to_the_programmable_counters)
{
	int group;

	require_power(POWER9_UP);
	group = LEAD(raw_event(variant->fixed));
	for (int i = 0; i < 4; i++)
		JOIN(raw_event(variant->fixed), group);
	EXPECT_REFUSED(EINVAL, raw_event(variant->fixed), group);
}

/* POWER9's fixed counters stop while the CPU idles, which makes no difference only to a task. */
TEST_F(common, stays_for_a_whole_power9_cpu)
{
	int error = require_power(POWER9_UP) == POWER9 ? EINVAL : 0, group;
	struct event event = on_pmc(0);

	require_access(ACCESS_CPU_WIDE);
	require_cpus(&event.cpu, 1);
	event.pid = -1;
	group = LEAD(event);
	for (int i = 1; i < 4; i++)
		JOIN(event, group);
	event.attr.config = variant->fixed;
	EXPECT_ACCEPTED(event, group);
	event.attr.config = variant->programmable;
	EXPECT_OPEN_RESULT(error, event, group);
}

TEST_HARNESS_MAIN
