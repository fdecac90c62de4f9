// SPDX-License-Identifier: GPL-2.0-only
/*
 * An event with a second code, for another counter, moves there when its own is taken.
 *
 * After event_alternatives_tests_p9 and event_alternatives_tests_p10 in the kernel's
 * selftests/powerpc/pmu/event_code_tests.
 */
#include "harness/lib/test.h"

#include "event_code_tests/support/powerpc/codes.h"

TABLE_FIXTURE(twin, u64 code; unsigned int other_pmc;);
VARIANT(twin, two_path_branches_2, .code = PM_BR_2PATH, .other_pmc = 4);
VARIANT(twin, two_path_branches_4, .code = PM_BR_2PATH_ALT, .other_pmc = 2);
VARIANT(twin, dispatched_2, .code = PM_INST_DISP, .other_pmc = 3);
VARIANT(twin, dispatched_3, .code = PM_INST_DISP_ALT, .other_pmc = 2);
VARIANT(twin, l1_load_misses_3, .code = PM_LD_MISS_L1, .other_pmc = 4);
VARIANT(twin, l1_load_misses_4, .code = PM_LD_MISS_L1_ALT, .other_pmc = 3);
VARIANT(twin, run_cycles_2, .code = PM_RUN_CYC_ALT, .other_pmc = 6);
VARIANT(twin, run_instructions_4, .code = PM_RUN_INST_CMPL_ALT, .other_pmc = 5);

TEST_F(twin, moves_on_power9_only)
{
	int error = require_power(POWER9_UP) == POWER9 ? 0 : EINVAL;
	struct event event = raw_event(variant->code);
	struct event rival = on_pmc(power_get(&event, POWER_PMC));
	int group = OPEN_LEADER(rival);

	EXPECT_ACCEPTED(event, NO_GROUP);
	EXPECT_OPEN_RESULT(error, event, group);
	EXPECT_OPEN_RESULT(error, rival, OPEN_LEADER(event));
	/* Not without a second code, nor when that code's counter is taken too. */
	EXPECT_REFUSED(EINVAL, power_with(event, POWER_PMCXSEL, PLAIN_SELECTOR), group);
	if (variant->other_pmc <= PROGRAMMABLE_PMCS) {
		OPEN_SIBLING(on_pmc(variant->other_pmc), group);
		EXPECT_REFUSED(EINVAL, event, group);
	}
}

TABLE_FIXTURE(common, u64 programmable; u64 fixed;);
VARIANT(common, cycles, .programmable = PM_CYC, .fixed = PM_RUN_CYC);
VARIANT(common, instructions, .programmable = PM_INST_CMPL, .fixed = PM_RUN_INST_CMPL);

/* With PMC1 to 4 taken the leader can only be there, so its fixed code is then refused. */
TEST_F(common, moves_to_its_fixed_counter)
{
	int group;

	require_power(POWER9_UP);
	group = OPEN_LEADER(raw_event(variant->programmable));
	for (int pmc = 1; pmc <= PROGRAMMABLE_PMCS; pmc++)
		OPEN_SIBLING(on_pmc(pmc), group);
	EXPECT_REFUSED(EINVAL, raw_event(variant->fixed), group);
	EXPECT_ACCEPTED(raw_event(variant->fixed), NO_GROUP);
}

TEST_F(common, moves_to_the_programmable_counters)
{
	int group;

	require_power(POWER9_UP);
	group = OPEN_LEADER(raw_event(variant->fixed));
	for (int i = 0; i < PROGRAMMABLE_PMCS; i++)
		OPEN_SIBLING(raw_event(variant->fixed), group);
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
	group = OPEN_LEADER(event);
	for (int i = 1; i < PROGRAMMABLE_PMCS; i++)
		OPEN_SIBLING(event, group);
	event.attr.config = variant->fixed;
	EXPECT_ACCEPTED(event, group);
	event.attr.config = variant->programmable;
	EXPECT_OPEN_RESULT(error, event, group);
}

TEST_HARNESS_MAIN
