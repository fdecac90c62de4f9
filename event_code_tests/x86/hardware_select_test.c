// SPDX-License-Identifier: GPL-2.0-only
/*
 * While an event runs, its counter's select register says what the event asked for. Afterwards it is off.
 *
 * A count cannot show that for an event that hardly occurs, or for a counter that nobody reads any more.
 */
#include "harness/lib/test.h"

#include "event_code_tests/support/x86/registers.h"
#include "harness/lib/core_kinds.h"
#include "harness/other_users.h"

RUN_ALONE;
ALL_CORE_KINDS;

#define MODES (SELECT_USER | SELECT_KERNEL)
#define SHARED_BITS 0xffffffffULL /* Intel and AMD differ above them */
/* No other user's event is likely to have it. */
#define OUR_THRESHOLD SELECT_THRESHOLD(13)

/* SDM, "Layout of IA32_FIXED_CTR_CTRL MSR". Its first field is the counter of instructions. */
#define MSR_FIXED_CTR_CTRL 0x38d
#define FIXED_KERNEL 1
#define FIXED_USER 2
#define FIXED_ANY_THREAD 4
#define FIXED_INTERRUPT 8
#define FIXED_FIELD 0xf

/* PPR, "Large Increment per Cycle Events": event 0xfff, whose upper four bits are in bits 35:32. */
#define AMD_MERGE 0xf000000ffULL

static struct event in_modes(struct event event, u64 modes)
{
	if (modes & SELECT_KERNEL)
		require_access(ACCESS_KERNEL);
	event.attr.exclude_user = !(modes & SELECT_USER);
	event.attr.exclude_kernel = !(modes & SELECT_KERNEL);
	return event;
}

/* The driver must notice each wrap, so an event that only counts has its interrupt on too. */
static void expect_selected(const struct pmu *pmu, u64 bits, u64 modes)
{
	struct event event = require_counter_of(pmu, BRANCHES);
	u64 config = event.attr.config | OUR_THRESHOLD | bits;
	int counter;

	event = started_on_a_counter(in_modes(with_code(event, config), modes));
	counter = counter_selecting(pmu, SELECT_THRESHOLD(0xff), OUR_THRESHOLD);
	ASSERT_GE(counter, 0);
	EXPECT_EQ(config | modes | SELECT_INTERRUPT | SELECT_ENABLE,
		  select_register(counter) & SHARED_BITS);
	DISABLE(&event);
	EXPECT_EQ(-1, counter_selecting(pmu, SELECT_THRESHOLD(0xff), OUR_THRESHOLD));
	event_close(&event);
}

TEST_F(core, general_counter_has_each_mode_and_modifier)
{
	static const u64 modifiers[] = { 0, SELECT_EDGE, SELECT_INVERT,
					 SELECT_EDGE | SELECT_INVERT };
	static const u64 modes[] = { SELECT_USER, SELECT_KERNEL, MODES };

	require_registers(self->pmu);
	for_each_item(mode, modes) {
		for_each_item(modifier, modifiers)
			expect_selected(self->pmu, *modifier, *mode);
	}
}

/* The field that an event for instructions gives the first fixed counter. It must clear it again. */
static u64 fixed_field_of(const struct pmu *pmu, u64 bits, u64 modes)
{
	struct event event = require_counter_of(pmu, INSTRUCTIONS);
	u64 field;

	require_intel();
	require_registers(pmu);
	REQUIRE(announces_fixed_counters(), "needs a CPU with fixed counters");
	REQUIRE(!(read_msr(MSR_FIXED_CTR_CTRL) & FIXED_FIELD) || !may_have_company(),
		"needs the fixed counter of instructions: " OTHER_USERS);
	event = started_on_a_counter(in_modes(with_code(event, event.attr.config | bits), modes));
	field = read_msr(MSR_FIXED_CTR_CTRL) & FIXED_FIELD;
	event_close(&event);
	EXPECT_EQ(0, read_msr(MSR_FIXED_CTR_CTRL) & FIXED_FIELD);
	return field;
}

TEST_F(core, fixed_counter_has_each_mode)
{
	EXPECT_EQ(FIXED_INTERRUPT | FIXED_USER, fixed_field_of(self->pmu, 0, SELECT_USER));
	EXPECT_EQ(FIXED_INTERRUPT | FIXED_KERNEL, fixed_field_of(self->pmu, 0, SELECT_KERNEL));
	EXPECT_EQ(FIXED_INTERRUPT | FIXED_USER | FIXED_KERNEL, fixed_field_of(self->pmu, 0, MODES));
}

/* It counts the core's other thread too, and so needs the right to watch a CPU. */
TEST_F(core, any_thread_reaches_both_kinds_of_counter)
{
	require_intel();
	require_registers(self->pmu);
	REQUIRE_FEATURE(FEATURE_ANY_THREAD, pmu_find_format(self->pmu, "any"),
			"needs a PMU with format/any, as before Ice Lake");
	require_access(ACCESS_CPU_WIDE);
	expect_selected(self->pmu, SELECT_ANY_THREAD, SELECT_USER);
	EXPECT_EQ(FIXED_INTERRUPT | FIXED_USER | FIXED_ANY_THREAD,
		  fixed_field_of(self->pmu, SELECT_ANY_THREAD, SELECT_USER));
}

/* Its even counter overflows into the odd one, which must merge just while the event runs. */
TEST_F(core, large_increment_takes_a_merging_counter)
{
	struct event event = with_code(require_counter_of(self->pmu, BRANCHES), AMD_FLOPS);
	int counter;

	require_amd_pairs();
	require_registers(self->pmu);
	REQUIRE(!may_have_company(), "needs the counters to itself: " OTHER_USERS);
	event = started_on_a_counter(event);
	counter = counter_selecting(self->pmu, SELECT_CODE, AMD_FLOPS);
	ASSERT_GE(counter, 0);
	ASSERT_EQ(0, counter % 2);
	EXPECT_EQ(AMD_MERGE | SELECT_ENABLE, select_register(counter + 1));
	event_close(&event);
	EXPECT_EQ(-1, counter_selecting(self->pmu, AMD_MERGE, AMD_MERGE));
}

TEST_HARNESS_MAIN
