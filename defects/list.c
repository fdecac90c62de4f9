// SPDX-License-Identifier: GPL-2.0-only
/* Data alone. "run_tests.sh --list-defects" prints it, and docs/defects.md gives the causes. */
#include "defects/list.h"

#define POLL_HUP_FIX                                                       \
	{                                                                  \
		"18dbcbfabfff", "perf: Fix the POLL_HUP delivery breakage" \
	}
#define TRACE_ADD_FIX                                                                \
	{                                                                            \
		"fb3f6b21b04f", "tracing/perf: Clear stop state in perf_trace_add()" \
	}

/* clang-format off */
const struct defect_entry defect_list[NR_DEFECTS] = {
	/* Linux has no fix for these. Each has a program in programs/. */
	[DEFECT_LATE_SIBLING] = {
		.name = "late-sibling",
		.symptom = "a sibling of another PMU that starts after its leader does not run until a context switch",
		.shown_by = "counting_tests-pmu_pairs_test:pair.task_clock_leads_fault.sibling_starts_last",
		.since = "6.12",
		.brought_by = { "2d17cf1abcbe", "perf: Optimize context reschedule for single PMU cases" },
		.seen_on = "6.12.122, 6.18.15, 7.3.0-fc, 7.3.8",
	},
	[DEFECT_FIRST_CGROUP_TIMES] = {
		.name = "first-cgroup-times",
		.symptom = "beside a CPU-wide event, a CPU's first cgroup event counts its times from boot",
		.shown_by = "counting_tests-cgroup_beside_cpu_wide_test:global.first_cgroup_event_keeps_time",
		.since = "6.12",
		.brought_by = { "5d95a2af973d", "perf: Add context time freeze" },
		.seen_on = "6.12.122, 6.18.15, 7.3.0-fc, 7.3.8",
	},
	[DEFECT_CGROUP_START_GAP] = {
		.name = "cgroup-start-gap",
		.symptom = "a cgroup event does not run for a part of the call that starts it, if the running task has events",
		.shown_by = "counting_tests-cgroup_beside_task_event_test:global.runs_from_the_moment_that_it_is_enabled",
		.seen_on = "6.12.122, 7.3.0-fc",
	},
	[DEFECT_INHERITED_UPROBE] = {
		.name = "inherited-uprobe",
		.symptom = "an inherited uprobe counts no hit while parent and child have swapped their events",
		.shown_by = "counting_tests-inherit_test:source.uprobe.switches_between_parent_and_child",
		.since = "4.17",
		.seen_on = "6.1.170, 6.12.122, 6.18.15, 7.3.0-fc, 7.3.8",
	},
	[DEFECT_NARROW_MINUS_ONE] = {
		.name = "narrow-minus-one",
		.symptom = "a 64-bit kernel answers SET_OUTPUT with EBADF if its -1 has only 32 bits, as a 32-bit program's has",
		.shown_by = "sampling_tests-ioctl_output_test:output.minus_one_of_32_bits_ends_it",
		.seen_on = "7.3.0-fc",
	},
	[DEFECT_SWAPPED_LEADER] = {
		.name = "swapped-leader",
		.symptom = "an inherited group refuses a sibling with EINVAL while parent and child have swapped their events",
		.shown_by = "counting_tests-inherit_family_test:source.fault.group_can_grow_after_a_fork",
		.seen_on = "6.1.170, 6.12.122, 6.18.15, 7.3.0-fc, 7.3.8",
	},
	[DEFECT_NO_READ_AFTER_SWAP] = {
		.name = "no-read-after-swap",
		.symptom = "inherit_stat writes no READ record for a child that has swapped its events with its parent",
		.shown_by = "sampling_tests-read_record_test:global.at_exit_after_a_context_swap",
		.seen_on = "6.1.170, 6.12.122, 6.18.15, 7.3.0-fc, 7.3.8",
	},
	[DEFECT_SWAPPED_COUNTS] = {
		.name = "swapped-counts",
		.symptom = "with inherit_stat, a context swap moves the count of an event for one CPU to an event for any",
		.shown_by = "counting_tests-inherit_stat_order_test:global.count_stays_with_its_event_across_a_swap",
		.seen_on = "7.3.0-fc",
	},
	[DEFECT_CPU_WIDE_SIDE_BAND] = {
		.name = "cpu-wide-side-band",
		.symptom = "a CPU-wide event that asks only for NAMESPACES or CGROUP records gets none",
		.shown_by = "sampling_tests-side_band_test:kind.namespaces.cpu_wide",
		.since = "4.12",
		.seen_on = "6.1.170, 6.12.122, 6.18.15, 7.3.0-fc, 7.3.8",
	},
	[DEFECT_STREAM_ID_AFTER_LOSS] = {
		.name = "stream-id-after-loss",
		.symptom = "a child's first sample after a loss has its parent's stream_id",
		.shown_by = "sampling_tests-ring_space_test:global.childs_loss_is_reported_under_its_parents_id",
		.since = "5.10",
		.seen_on = "6.1.170, 6.12.122, 6.18.15, 7.3.8",
	},
	[DEFECT_OLD_PERIOD_RETURNS] = {
		.name = "old-period-returns",
		.symptom = "after PERIOD, a running software event samples its next hit and then goes through its old period once more",
		.shown_by = "sampling_tests-ioctl_period_test:source.fault.old_period_does_not_return",
		.since = "3.14",
		.seen_on = "6.1.170, 6.12.122, 6.18.15, 7.3.0-fc, 7.3.8",
	},
	[DEFECT_SECOND_MAPPING_CHARGE] = {
		.name = "second-mapping-charge",
		.symptom = "the pages of a ring's second mapping are charged to the user and never given back",
		.shown_by = "event_code_tests-mmap_limit_test:global.ring_that_was_mapped_twice_is_given_back",
		.since = "6.15",
		.brought_by = { "0c8a4e4139ad", "perf/core: Further simplify perf_mmap()" },
		.seen_on = "6.18.15, 7.3.0-fc, 7.3.8",
	},
	[DEFECT_GROUP_LOST_COUNT] = {
		.name = "group-lost-count",
		.symptom = "a group read reports 0 lost samples while an inherited copy lives",
		.shown_by = "counting_tests-inherit_read_test:family.group_living.lost_samples_add_up",
		.since = "6.0",
		.brought_by = { "119a784c8127", "perf/core: Add a new read format to get a number of lost samples" },
		.seen_on = "6.1.170, 6.12.122, 6.18.15, 7.3.0-fc, 7.3.8",
	},
	[DEFECT_POWER9_PMC4_RULE] = {
		.name = "power9-pmc4-rule",
		.symptom = "POWER9 reverses its rule for L2 and L3 events when another event must change its code",
		.shown_by = "event_code_tests-powerpc-group_constraint_unit_alternative_test:global.refused_without_pmc4",
		.since = "5.0",
		.seen_on = "6.1, 6.12 and 7.2, emulated",
	},
	[DEFECT_NVMET_ENDURANCE_UNITS] = {
		.name = "nvmet-endurance-units",
		.symptom = "the NVMe target gives endurance data in units of 1,000 sectors",
		.shown_by = "nvme-nvme_endurance_test:disk.loop.megabytes_add_at_most_one_data_unit",
		.since = "6.13",
		.seen_on = "7.3, emulated",
	},

	/* Linux has fixed these. */
	[DEFECT_SHARED_SAMPLE_DATA] = {
		.name = "shared-sample-data",
		.symptom = "two software events that sample the same hit both write the first one's id",
		.shown_by = "sampling_tests-ioctl_output_test:output.samples_of_one_hit_have_their_own_ids",
		.since = "6.3",
		.fixed_in = "7.4",
		.brought_by = { "bb447c27a467", "perf/core: Set data->sample_flags in perf_prepare_sample()" },
		.fixed_by = { "a3c976da55a8", "perf/core: Fix perf_sample_data reuse across software events" },
		.seen_on = "6.12.122, 6.18.15, 7.3.8",
	},
	[DEFECT_THROTTLED_TRACEPOINT] = {
		.name = "throttled-tracepoint",
		.symptom = "a tracepoint event that is scheduled out while throttled never counts again",
		.shown_by = "sampling_tests-throttle_test:source.cpu_wide_tracepoint.enabling_ends_a_throttle",
		.since = "6.16",
		.fixed_in = "7.4 7.3.7 6.18.66",
		.brought_by = { "9734e25fbf5a", "perf: Fix the throttle logic for a group" },
		.fixed_by = TRACE_ADD_FIX,
		.seen_on = "6.18.15, 7.3.0-fc",
	},
	[DEFECT_TRACEPOINT_AFTER_REFRESH] = {
		.name = "tracepoint-after-refresh",
		.symptom = "a tracepoint event that reached its REFRESH limit never counts again",
		.shown_by = "sampling_tests-ioctl_refresh_test:global.tracepoint_can_be_refreshed_again",
		.since = "6.17 6.16.8",
		.fixed_in = "7.4 7.3.7 6.18.66",
		.brought_by = POLL_HUP_FIX,
		.fixed_by = TRACE_ADD_FIX,
		.seen_on = "6.18.15, 7.3.0-fc",
	},
	[DEFECT_STOPPED_AFTER_REFRESH] = {
		.name = "stopped-after-refresh",
		.symptom = "a breakpoint that reached its REFRESH limit never counts again",
		.shown_by = "sampling_tests-ioctl_refresh_test:source.watchpoint.can_be_refreshed_again",
		.since = "6.17 6.16.8",
		.fixed_in = "7.4 7.3.7 6.18.66",
		.brought_by = POLL_HUP_FIX,
		.fixed_by = { "6bea5e29daf1", "perf/hw_breakpoint: Clear stop state in hw_breakpoint_add()" },
		.seen_on = "6.18.15, 7.3.0-fc",
	},
	[DEFECT_RISCV_ENTRY_KPROBE] = {
		.name = "riscv-entry-kprobe",
		.symptom = "a kprobe on a function's entry is refused with EINVAL, since ftrace has that place",
		.shown_by = "counting_tests-probe_kernel_test:kprobe.by_name",
		.machines = "riscv*",
		.since = "6.10",
		.fixed_in = "6.16",
		.brought_by = { "7caa9765465f", "ftrace: riscv: move from REGS to ARGS" },
		.fixed_by = { "b2137c3b6d7a", "riscv: ftrace: prepare ftrace for atomic code patching" },
		.seen_on = "6.12.122",
	},
	[DEFECT_SIDE_BAND_SIZE] = {
		.name = "side-band-size",
		.symptom = "the size of a KSYMBOL or BPF_EVENT record includes the trailers of the events served before",
		.shown_by = "sampling_tests-side_band_test:kind.ksymbol.each_event_has_its_own_trailer",
		.since = "5.1",
		.fixed_in = "7.3 7.2.10 6.18.56 6.12.113 6.1.193",
		.brought_by = { "76193a94522f", "perf, bpf: Introduce PERF_RECORD_KSYMBOL" },
		.fixed_by = { "b9d1fdc6f4ac", "perf: Replace perf_event_header__init_id with full header init" },
		.seen_on = "6.1.170, 6.18.15, 6.18.44-fc",
	},
	[DEFECT_UNGUARDED_CALLCHAIN] = {
		.name = "unguarded-callchain",
		.symptom = "an event that asks for kernel callchains opens without access to the kernel",
		.shown_by = "event_code_tests-capability_test:guarded.kernel_callchain.with_every_other_capability",
		.fixed_in = "7.3 7.2.10 6.18.56 6.12.113",
		.fixed_by = { "a4573a3838ae", "perf/core: Check kernel access when kernel callchains are requested" },
		.seen_on = "6.1.170, 6.18.15, 6.18.44-fc",
	},
	[DEFECT_UNGUARDED_TEXT_POKE] = {
		.name = "unguarded-text-poke",
		.symptom = "an event that asks for TEXT_POKE records opens without access to the kernel",
		.shown_by = "event_code_tests-capability_test:guarded.text_pokes.with_every_other_capability",
		.since = "5.9",
		.fixed_in = "7.3 7.2.10 6.18.56 6.12.113 6.6.160 6.1.191",
		.brought_by = { "e17d43b93e54", "perf: Add perf text poke event" },
		.fixed_by = { "357e8a77a501", "perf: Require kernel access for text poke events" },
		.seen_on = "6.1.170, 6.18.15, 6.18.44-fc",
	},
	[DEFECT_ORPHAN_READ_SIZE] = {
		.name = "orphan-read-size",
		.symptom = "a sibling whose leader was closed still reads as many bytes as its group did",
		.shown_by = "sampling_tests-sample_read_test:global.sibling_reads_alone_after_its_leader_is_closed",
		.fixed_in = "7.2 6.18.45 6.12.105 6.1.185",
		.fixed_by = { "42c5ca1f0a28", "perf/core: Fix group leader use-after-free after sibling detach" },
		.seen_on = "6.1.170, 6.18.15",
	},
	[DEFECT_NO_READ_AT_EXIT] = {
		.name = "no-read-at-exit",
		.symptom = "inherit_stat writes no READ record when a child exits",
		.shown_by = "sampling_tests-read_record_test:global.at_exit",
		.since = "5.13",
		.fixed_in = "6.19 6.18.2 6.17.13",
		.brought_by = { "ef54c1a476ae", "perf: Rework perf_event_exit_event()" },
		.fixed_by = { "c418d8b4d7a4", "perf/core: Fix missing read event generation on task exit" },
		.seen_on = "6.1.170, 6.12.122",
	},
	[DEFECT_RING_SPLIT] = {
		.name = "ring-split",
		.symptom = "a part of a ring's mapping can be unmapped or protected alone",
		.shown_by = "event_code_tests-mmap_rules_test:ring.cannot_be_split",
		.fixed_in = "6.17 6.16.1 6.15.10 6.12.42 6.6.102 6.1.148 5.10.241",
		.fixed_by = { "b024d7b56c77", "perf/core: Prevent VMA split of buffer mappings" },
	},

	/* These are one vendor's. */
	[DEFECT_NO_TEXT_POKE] = {
		.name = "no-text-poke",
		.symptom = "no TEXT_POKE record is written when a tracepoint is switched on or off",
		.shown_by = "sampling_tests-x86-text_poke_test:scope.task.changes_replay_to_the_original",
		.builds = "*-fc-*",
		.seen_on = "6.18.44-fc, 7.3.0-fc",
	},
	/* Its case cannot provoke it, and only remarks on it. */
	[DEFECT_UNRECORDED_INIT] = {
		.name = "unrecorded-init",
		.symptom = "a CPU-wide event gets no SWITCH_CPU_WIDE record from a thread of process 1",
		.shown_by = "sampling_tests-switch_record_test:global.cpu_wide_records_come_in_pairs",
		.builds = "*-fc-*",
		.seen_on = "7.3.0-fc",
	},
};
/* clang-format on */
