// SPDX-License-Identifier: GPL-2.0-only
#include "harness/lib/sources.h"
#include "sampling_tests/support/powerpc/registers.h"

#define PERIOD 200000

static u64 register_value(const struct sample *sample, struct field field)
{
	u64 value;

	if (sample_reg(&sample->regs_intr, field.reg, &value))
		FAIL("the sample lacks %s", field.name);
	return value;
}

u64 sampled_field(const struct sample *sample, struct field field)
{
	return register_value(sample, field) << field.first >> (63 - field.last + field.first);
}

void check_field(struct place place, u64 expected, const struct sample *sample, struct field field)
{
	u64 actual = sampled_field(sample, field);

	check_at(place, actual == expected, "%s, bits %u:%u of %#018llx: expected %#llx, got %#llx",
		 field.name, field.first, field.last, register_value(sample, field), expected,
		 actual);
}

u64 counting_code(int pmc)
{
	if (pmc <= PROGRAMMABLE_PMCS)
		return CODE_PMC(pmc) | PM_CYC;
	return pmc == 5 ? PM_RUN_INST_CMPL : PM_RUN_CYC;
}

struct event stay_on_cpu_with_sampler(unsigned int cpus, u64 code)
{
	enum power_cpu cpu = require_power(cpus);
	struct event event = raw_event(code);

	require_no_lockdown();
	/* Each of these two can use PMC1 to PMC4, and one of PMC5 and PMC6. */
	require_spare_counters(stay_on_cpu_with_counter(CYCLES), PROGRAMMABLE_PMCS + 1);
	require_spare_counters(stay_on_cpu_with_counter(INSTRUCTIONS), PROGRAMMABLE_PMCS + 1);

	event.attr.pinned = 1;
	event.attr.exclusive = 1;
	event.attr.sample_period = PERIOD;
	event.attr.sample_type = PERF_SAMPLE_REGS_INTR;
	event.attr.sample_regs_intr = REGS_COMMON | (cpu == POWER9 ? 0 : REGS_ISA_3_1);
	return event;
}

struct event with_branches(struct event event, u64 type)
{
	event.attr.sample_type |= PERF_SAMPLE_BRANCH_STACK;
	event.attr.branch_sample_type = type;
	return event;
}

struct sample open_group_and_sample(struct event leader, const struct event *siblings, int nr)
{
	struct sample sample;
	struct ring ring;

	ASSERT_RECORDING(&leader, &ring, 4);
	for (int i = 0; i < nr; i++) {
		struct event sibling = enabled(siblings[i]);

		ASSERT_OPEN(&sibling, leader.fd);
	}
	ENABLE(&leader);
	MUST_HOLD(!lost_its_counter(&leader), "the group did not get the free counters");
	/* Only a sample from the loop is sure to show user mode, and the whole group running. */
	do
		sample = await_sample(&ring, NULL);
	while (!loop_holds(sampled_field(&sample, BITS(NIP, "all", 0, 63))));
	DISABLE(&leader);
	return sample;
}

struct sample stay_on_cpu_and_sample_code(unsigned int cpus, u64 code, u64 config1)
{
	struct event sibling = raw_event(code);

	sibling.attr.config1 = config1;
	return open_group_and_sample(stay_on_cpu_with_sampler(cpus, PM_RUN_INST_CMPL), &sibling, 1);
}
