// SPDX-License-Identifier: GPL-2.0-only
/* The kernel may refuse a baseline's step. But the step must have a task and an event to act on. */
#include "harness/own_machine.h"
#include "scenario_tests/baseline/extension.h"
#include "scenario_tests/baseline/widen.h"

struct state {
	u64 live, started, has_descriptors; /* masks of tasks */
	int process[TASKS_MAX + 1];
	u64 open, used, mapped, redirected; /* masks of events */
};

static bool sees_other_programs(const struct event_spec *spec)
{
	for (int extra = 0; extra < NR_EXTRA_FLAGS; extra++) {
		if (spec->extras & BIT(extra) && extra_flags[extra].sees_other_programs)
			return true;
	}
	return wants_task_records(spec) || spec->source == SOURCE_FAULT ||
	       spec->source == SOURCE_WATCH || spec->source == SOURCE_UPROBE ||
	       spec->source == SOURCE_KPROBE;
}

static const char *why_no_open(const struct state *state, const struct step *step)
{
	const struct event_spec *spec = &step->spec;

	if (state->used & BIT(step->event))
		return "the event's name has been used";
	if (!(state->live & BIT(spec->task)))
		return "the task to watch is not alive";
	if (spec->leader != NONE && !(state->open & BIT(spec->leader)))
		return "the leader is not open";
	if (spec->scope == SCOPE_ALL && sees_other_programs(spec))
		return "other programs would add their hits and records to an event for all";
	if (spec->period && source_to_hit(spec->source) == NONE)
		return "only an event that can be hit has samples that repeat";
	return NULL;
}

static bool has_other_threads(const struct state *state, int task)
{
	for_each_task(other) {
		if (other != task && state->live & BIT(other) &&
		    state->process[other] == state->process[task])
			return true;
	}
	return false;
}

static const char *why_unplayable(const struct state *state, const struct step *step)
{
	bool needs_main =
		touches_ring(step->verb) || step->verb == DO_SIGNALS || step->verb == DO_OCCUPY;
	bool leads = state->process[step->actor] == step->actor;

	if (!(state->live & BIT(step->actor)))
		return "the task is not alive";
	if (needs_main && step->actor != MAIN)
		return "only main can take this step";
	if (step->event == NONE && !needs_main && step->actor == MAIN)
		return "main cannot take this step";
	if (step->event != NONE && !(state->has_descriptors & BIT(step->actor)))
		return "the task has lost the descriptors in an exec";
	if (step->event != NONE && step->verb == DO_OPEN)
		return why_no_open(state, step);
	/* A mapping keeps a closed event alive. */
	if (step->event != NONE &&
	    !((touches_ring(step->verb) ? state->used : state->open) & BIT(step->event)))
		return "the event is not open";
	/* See DEFECT_SECOND_MAPPING_CHARGE. Either kernel may have it. */
	if (step->event != NONE && (step->verb == DO_MAP || step->verb == DO_MAP_OVERWRITE) &&
	    (state->mapped | state->redirected) & BIT(step->event) && !is_own_machine())
		return "a ring's second mapping needs --own-machine, since it can stay charged for good";
	if (step->verb == DO_REDIRECT && step->number != NONE && !(state->open & BIT(step->number)))
		return "the second event is not open";
	if ((step->verb == DO_FORK || step->verb == DO_THREAD) &&
	    state->started & BIT(step->number))
		return "the new task's name has been used";
	if (step->verb == DO_EXEC && (!leads || has_other_threads(state, step->actor)))
		return "only a process without threads can exec";
	if (step->verb == DO_EXIT && leads && has_other_threads(state, step->actor))
		return "its threads must exit first";
	return NULL;
}

static void advance(struct state *state, const struct step *step)
{
	u64 event = step->event == NONE ? 0 : BIT(step->event);

	switch (step->verb) {
	case DO_OPEN:
		state->open |= event;
		state->used |= event;
		break;
	case DO_CLOSE:
		state->open &= ~event;
		break;
	case DO_MAP:
	case DO_MAP_OVERWRITE:
		state->mapped |= event;
		break;
	case DO_UNMAP:
		state->mapped &= ~event;
		break;
	case DO_REDIRECT:
		state->redirected = step->number == NONE ? state->redirected & ~event :
							   state->redirected | event;
		break;
	case DO_FORK:
	case DO_THREAD:
		state->live |= BIT(step->number);
		state->started |= BIT(step->number);
		state->has_descriptors |= (state->has_descriptors >> step->actor & 1)
					  << step->number;
		state->process[step->number] =
			step->verb == DO_FORK ? step->number : state->process[step->actor];
		break;
	case DO_EXEC:
		state->has_descriptors &= ~BIT(step->actor);
		break;
	case DO_EXIT:
		state->live &= ~BIT(step->actor);
		break;
	default:
		break;
	}
}

int first_unplayable(const struct scenario *scenario, const char **why)
{
	const u64 first = BIT(0) | BIT(MAIN);
	struct state state = { first, first, first, .process[MAIN] = MAIN };

	for (int i = 0; i < scenario->nr_steps; i++) {
		*why = why_unplayable(&state, &scenario->steps[i]);
		if (*why)
			return i;
		advance(&state, &scenario->steps[i]);
	}
	return NONE;
}

const char *baseline_lack(const struct abilities *abilities, const struct scenario *scenario)
{
	/* If the kernel refuses these, that is a difference to report. */
	struct abilities willing = *abilities;
	u64 tracepoints = 0;

	willing.has_flags_of_5_13 = willing.has_lost_format = true;
	willing.tracepoint_defects = 0;
	for (int i = 0; i < scenario->nr_steps; i++) {
		const struct step *step = &scenario->steps[i];
		enum source source = step->verb == DO_OCCUPY ? SOURCE_COUNTER : step->spec.source;

		if (!extension_has_source(source))
			return source < SOURCE_COUNTER ? "the kprobe and uprobe PMUs: run as root" :
			       source == SOURCE_INSTRUCTIONS ?
							 "a core PMU that counts instructions" :
							 "the test PMU: use lab/run --tree";
		if (step->verb == DO_OPEN && source == SOURCE_SYSCALL)
			tracepoints |= BIT(step->event);
		if (step->verb == DO_BPF && tracepoints & BIT(step->event) && !is_own_machine())
			return "--own-machine: a tracepoint's BPF program decides for all programs' events";
	}
	return abilities_lack(&willing, scenario);
}
