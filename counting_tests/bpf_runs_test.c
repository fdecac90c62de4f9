// SPDX-License-Identifier: GPL-2.0-only
/*
 * A BPF program on a tracepoint or a probe runs once for each hit, whether or not the event
 * samples. The kernel calls programs in two places, at the hit and at an overflow.
 */
/* ABI: PERF_EVENT_IOC_SET_BPF */
#include "harness/lib/bpf.h"
#include "harness/lib/test.h"

#define HITS 7

SOURCE_FIXTURE;
SOURCE(syscall, SYSCALL);
SOURCE(uprobe, UPROBE);

/*
 * Such a program runs for the hits of every task that has an event there, so it counts those of
 * the caller alone. It returns 1, which lets the hit through.
 */
static int load_counter(enum workload workload, int map)
{
	require_initial_pid_namespace();
	return BPF_LOAD(workload == WORKLOAD_UPROBE ? BPF_PROG_TYPE_KPROBE :
						      BPF_PROG_TYPE_TRACEPOINT,
			INSN_CALL(get_current_pid_tgid),
			INSN(BPF_JMP32 | BPF_JNE | BPF_K, BPF_REG_0, 0, 5, getpid()),
			INSN_MAP_VALUE(BPF_REG_1, map), INSN_LOAD(BPF_REG_2, BPF_REG_1, 0),
			INSN_ADD(BPF_REG_2, 1), INSN_STORE(BPF_REG_1, 0, BPF_REG_2),
			INSN_SET(BPF_REG_0, 1), INSN_EXIT);
}

static u64 runs_for_hits(struct event event, enum workload workload)
{
	int map = bpf_map(BPF_MAP_TYPE_ARRAY, sizeof(u64), 1);
	u64 runs;

	event.attr.disabled = 0;
	ASSERT_OPEN(&event, NO_GROUP);
	ASSERT_OK(event_set_bpf(&event, load_counter(workload, map)));
	ASSERT_OK(workload_run(workload, HITS));
	EXPECT_COUNT(HITS, &event);
	bpf_map_get(map, 0, &runs);
	return runs;
}

TEST_F(source, once_for_each_counted_hit)
{
	EXPECT_EQ(HITS, runs_for_hits(self->event, variant->workload));
}

TEST_F(source, once_for_each_sampled_hit)
{
	EXPECT_EQ_OR_DEFECT(HITS, runs_for_hits(sampling(self->event, 0), variant->workload),
			    DEFECT_BPF_RUNS_TWICE, 2 * HITS);
}

TEST_HARNESS_MAIN
