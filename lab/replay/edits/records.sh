# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=sh
# Bugs in side-band records.

bug_exit_parent() {
	replace perf_event_task_output 'task->real_parent' current
}

bug_side_band_size() {
	before='ksymbol_event->event_id.header.size'
	precede perf_event_ksymbol_output 'perf_event_header__init(' "size = $before" "$before > size"
	before='bpf_event->event_id.header.size'
	replace perf_event_bpf_output 'sizeof(bpf_event->event_id)' "$before" "$before"
}

bug_overlay_path() {
	replace perf_event_mmap_event 'file_user_path(file)' '&file->f_path' 'file->f_mode & FMODE_BACKING'
}

bug_overlay_device() {
	replace perf_event_mmap_event 'file_user_inode([^)]*)' 'file_inode(file)' 'file->f_mode & FMODE_BACKING'
}

bug_mmap_type_leaks() {
	precede perf_event_mmap_output 'perf_event_header__init(' 'type = PERF_RECORD_MMAP2' \
		'!event->attr.mmap2 && mmap_event->event_id.header.type == PERF_RECORD_MMAP2'
}

bug_anonymous_protection() {
	precede perf_event_mmap_event '>prot = ' 'prot = flags = 0' '!file'
}

bug_disabled_side_band() {
	for function in perf_iterate_ctx perf_iterate_sb_cpu; do
		falsify $function 'event->state < PERF_EVENT_STATE_INACTIVE' 'event->state == PERF_EVENT_STATE_OFF'
	done
}

bug_bpf_unload_id() {
	replace perf_event_bpf_event 'prog->aux->id' 0 'type == PERF_BPF_EVENT_PROG_UNLOAD'
}

bug_bpf_subprogram_name() {
	replace perf_event_bpf_emit_ksymbols 'subprog->aux->ksym.name' '(*prog).aux->ksym.name'
}

bug_bpf_main_name() {
	replace perf_event_bpf_emit_ksymbols '\<prog->aux->ksym.name' 'prog->aux->func[0]->aux->ksym.name' 'prog->aux->func_cnt'
}
