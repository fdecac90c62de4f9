# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=sh
# Bugs in the times for which an event was enabled and ran.

bug_context_time() {
	falsify ctx_sched_in '(is_active & EVENT_TIME)' 'is_active != EVENT_TIME'
}

bug_child_time_at_exit() {
	precede __perf_remove_from_context '__event_disable(' \
		'event_sched_out(event, ctx); perf_child_detach(event)' 'flags & DETACH_CHILD'
}

bug_idle_context_time() {
	falsify perf_event_time_now '!(.*is_active.*EVENT_TIME)'
}

bug_read_advances_time() {
	precede perf_event_read 'ctx_time_update_event(' 'update_context_time(ctx)' '!ctx->is_active'
}

bug_stale_sample_times() {
	divert perf_output_read 'calc_timer_values(' \
		'enabled = event->total_time_enabled; running = event->total_time_running'
}

bug_stale_control_page() {
	for function in perf_swevent_add cpu_clock_event_add task_clock_event_add; do
		skip $function 'perf_event_update_userpage(' 'event->rb'
	done
}

bug_ancestor_cgroup_time() {
	for function in update_cgrp_time_from_cpuctx perf_cgroup_set_timestamp; do
		replace $function 'css->parent' NULL 'css->parent'
	done
}
