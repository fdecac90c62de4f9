// SPDX-License-Identifier: GPL-2.0-only
#include <time.h>

#include "scenario_tests/support/attr.h"
#include "scenario_tests/support/outcome.h"

static struct event event_of_source(const struct step *step, const struct abilities *abilities)
{
	switch (step->spec.source) {
	case SOURCE_FAULT:
		return software_event(PERF_COUNT_SW_PAGE_FAULTS);
	case SOURCE_WATCH:
		return breakpoint_event(HW_BREAKPOINT_W, (void *)WATCHED_WORD(step->event),
					sizeof(long));
	case SOURCE_SYSCALL:
		return typed_event(PERF_TYPE_TRACEPOINT, abilities->tracepoint);
	case SOURCE_TASK_CLOCK:
		return software_event(PERF_COUNT_SW_TASK_CLOCK);
	case SOURCE_CPU_CLOCK:
		return software_event(PERF_COUNT_SW_CPU_CLOCK);
	default:
		return software_event(PERF_COUNT_SW_DUMMY);
	}
}

struct event event_of_step(const struct step *step, const struct abilities *abilities)
{
	const struct event_spec *spec = &step->spec;
	struct event event = event_of_source(step, abilities);

	event.cpu = spec->cpu == NONE ? -1 : abilities->cpus[spec->cpu];
	if (spec->scope == SCOPE_ALL)
		event.pid = -1;
	if (spec->scope == SCOPE_CGROUP) {
		event.pid = abilities->cgroup;
		event.flags |= PERF_FLAG_PID_CGROUP;
	}
	event.attr.sample_period = spec->period;
	event.attr.wakeup_events = spec->wakeup;
	event.attr.read_format = spec->read_format;
	event.attr.sample_type = spec->sample_type;
	event.attr.use_clockid = 1;
	event.attr.clockid = CLOCK_MONOTONIC_RAW;

	event.attr.disabled = has_flag(spec, FLAG_DISABLED);
	event.attr.pinned = has_flag(spec, FLAG_PINNED);
	event.attr.inherit = has_flag(spec, FLAG_INHERIT);
	event.attr.inherit_thread = has_flag(spec, FLAG_INHERIT_THREAD);
	event.attr.inherit_stat = has_flag(spec, FLAG_INHERIT_STAT);
	event.attr.enable_on_exec = has_flag(spec, FLAG_ENABLE_ON_EXEC);
	event.attr.remove_on_exec = has_flag(spec, FLAG_REMOVE_ON_EXEC);
	event.attr.task = wants_task_records(spec);
	event.attr.comm = has_flag(spec, FLAG_COMM);
	event.attr.mmap_data = has_flag(spec, FLAG_MMAP_DATA);
	event.attr.mmap2 = has_flag(spec, FLAG_MMAP2);
	event.attr.sample_id_all = has_flag(spec, FLAG_SAMPLE_ID_ALL);
	event.attr.sigtrap = has_flag(spec, FLAG_SIGTRAP);
	event.attr.sig_data = event.attr.sigtrap ? TRAP_DATA + step->event : 0;
	return event;
}
