# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=sh
# Bugs in what perf_event_open(), the ioctls and mmap() accept and do.

bug_output_same_task() {
	replace perf_event_set_output 'output_event->hw.target != event->hw.target' true \
		'output_event->hw.target == event->hw.target && output_event->ctx != event->ctx'
}

bug_ring_charged_twice() {
	skip perf_mmap 'user_locked = user_lock_limit'
	skip perf_mmap 'user_extra -= '
	precede perf_mmap_close 'atomic_long_sub((size' 'atomic_long_sub(mmap_locked, &mmap_user->perf_mlock)' mmap_locked
}

bug_lowered_mlock_limit() {
	skip perf_mmap 'user_locked = user_lock_limit'
}

bug_group_across_cpus() {
	falsify SYSCALL_DEFINE5 'group_leader->cpu != event->cpu'
}

bug_group_ioctl() {
	divert perf_event_for_each '_child(sibling' 'perf_event_for_each_child(event, func)'
}

bug_refresh_counting() {
	falsify _perf_event_refresh '!is_sampling_event(event)'
}

bug_modify_skips_children() {
	precede perf_event_modify_attr 'copy_attr(&child' break
}

bug_sibling_on_exec() {
	precede event_enable_on_exec 'enable_on_exec = 0' 'return 0' 'event->group_leader != event'
}
