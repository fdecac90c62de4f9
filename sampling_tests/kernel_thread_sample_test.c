// SPDX-License-Identifier: GPL-2.0-only
/*
 * A kernel thread has no user mode, so its samples have no user registers, stack or frames.
 *
 * It may run on the address space of whichever task came before it, which a sample must not take
 * for its own.
 */
/* ABI: PERF_SAMPLE_CALLCHAIN PERF_SAMPLE_REGS_INTR */
/* ABI default: PERF_SAMPLE_REGS_USER PERF_SAMPLE_STACK_USER */
#include "harness/lib/test.h"
#include "harness/lib/fault_sample.h"

#define FRAMES 32 /* more than a kernel thread has at a switch, so user frames would have room */
#define RING_BYTES (1 << 20) /* for the switches of other tasks, on a loaded CPU */

TEST(has_only_a_kernel_side)
{
	struct event event =
		sampling(software_event(PERF_COUNT_SW_CONTEXT_SWITCHES),
			 PERF_SAMPLE_IP | PERF_SAMPLE_CALLCHAIN | PERF_SAMPLE_REGS_USER |
				 PERF_SAMPLE_STACK_USER | PERF_SAMPLE_REGS_INTR);
	struct recording recording;
	struct record record;
	struct sample *sample = &record.sample;
	int cpus[2];

	require_no_lockdown();
	require_cpus(cpus, 2);
	ASSERT_OK(cpu_pin(cpus[0]));
	event.attr.exclude_kernel = 0;
	event.attr.sample_stack_user = sizeof(u64);
	event.attr.sample_max_stack = FRAMES;
	record_into(&recording, on_whole_cpu(with_ip_and_sp(event), stay_on_cpu()), RING_BYTES);
	/* The CPU's migration thread moves the caller away, and is switched out after that. */
	ASSERT_OK(cpu_pin(cpus[1]));
	ASSERT_OK(cpu_pin(cpus[0]));
	/* perf_sample_regs_user() gives this value for a task that has no user registers. */
	do
		record = NEXT_RECORD(&recording.ring, SAMPLE);
	while (sample->regs_user.abi != PERF_SAMPLE_REGS_ABI_NONE);

	EXPECT_EQ(PERF_RECORD_MISC_KERNEL, record.header.misc);
	EXPECT_EQ(0, sample->stack.size);
	EXPECT_EQ(sample->ip, sampled_reg(&sample->regs_intr, arch_reg_ip));
	ASSERT_LE(2, sample->callchain.nr);
	EXPECT_EQ(PERF_CONTEXT_KERNEL, sample->callchain.ips[0]);
	for (u64 i = 1; i < sample->callchain.nr; i++)
		EXPECT_NE(PERF_CONTEXT_USER, sample->callchain.ips[i]);
}

TEST_HARNESS_MAIN
