# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=sh disable=SC2034
# Bugs in probes, and in BPF programs on events.

bug_foreign_breakpoint_code() {
	file=kernel/events/uprobes.c
	divert handle_swbp 'force_sig(SIGTRAP' 'send_sig(SIGTRAP, current, 0)'
}

bug_uprobe_second_place() {
	file=kernel/trace/trace_uprobe.c
	precede uprobe_perf_open 'uprobe_apply(' continue '&tu->tp != tp'
}

bug_uprobe_wide_nop() {
	file=arch/x86/kernel/uprobes.c
	divert branch_setup_xol_ops 'goto setup' 'return -ENOTSUPP' 'insn->kaddr[0] == 0x66'
}

bug_ambiguous_kprobe() {
	file=kernel/trace/trace_kprobe.c
	replace create_local_trace_kprobe 'validate_probe_symbol(func)' 0 'validate_probe_symbol(func) == -EADDRNOTAVAIL'
}

bug_bpf_runs_twice() {
	replace __perf_event_overflow 'event->prog->type == BPF_PROG_TYPE_PERF_EVENT' true \
		'event->prog->type != BPF_PROG_TYPE_PERF_EVENT'
}

bug_bpf_link_name_length() {
	file=kernel/bpf/syscall.c
	skip bpf_perf_link_fill_common '\*ulenp = '
}
