// SPDX-License-Identifier: GPL-2.0-only
/*
 * The known defects that change what happens next; docs/defects.md has their causes. Each rule
 * applies only where its defect is excused. Whether a defect strikes mostly depends on the
 * scheduler, so that is a choice. Those that only give one field a wrong value are add_excuse()
 * calls beside that field.
 */
#include <errno.h>

#include "scenario_tests/support/model_parts.h"

static const enum defect modelled[] = {
	DEFECT_CHILD_TIME_AT_EXIT,    DEFECT_CHILD_TIME_LOST_AGAIN,    DEFECT_GROUP_LOST_COUNT,
	DEFECT_LATE_SIBLING,	      DEFECT_NARROW_MINUS_ONE,	       DEFECT_NO_READ_AFTER_SWAP,
	DEFECT_NO_READ_AT_EXIT,	      DEFECT_OLD_PERIOD_RETURNS,       DEFECT_SHARED_SAMPLE_DATA,
	DEFECT_STOPPED_AFTER_REFRESH, DEFECT_STREAM_ID_AFTER_LOSS,     DEFECT_SWAPPED_COUNTS,
	DEFECT_SWAPPED_LEADER,	      DEFECT_TRACEPOINT_AFTER_REFRESH, DEFECT_FIRST_CGROUP_TIMES,
	DEFECT_CGROUP_CLOCK_RUNS_ON,
};

u64 defect_bit(enum defect defect)
{
	for (size_t i = 0; i < ARRAY_SIZE(modelled); i++) {
		if (modelled[i] == defect)
			return BIT(i);
	}
	return 0;
}

bool strikes(struct model *model, enum defect defect)
{
	if (!(model->excused & defect_bit(defect)) || !choices_detour(model->choices))
		return false;
	model->struck |= defect_bit(defect);
	return true;
}

/* Page faults and the dummy are events of one PMU. Every other source has its own. */
static enum source pmu_of(const struct model_event *event)
{
	return event->spec.source == SOURCE_DUMMY ? SOURCE_FAULT : event->spec.source;
}

/* late-sibling: one of another PMU that starts while its leader runs may wait for a switch. */
void note_late_start(struct model *model, int number, int task)
{
	struct model_event *event = &model->events[number];

	if (is_counting(model, number, task) &&
	    pmu_of(event) != pmu_of(&model->events[event->leader])) {
		event->copies[task].late = STALL_POSSIBLE;
		event->copies[task].late_since = NONE;
	}
}

/* A switch ends the wait, unless it is one to a relative that takes the events over as they are. */
void note_switches(struct model *model)
{
	long switches;

	if (!model->outcome || model->actor == MAIN)
		return;
	switches = model->outcome->steps[model->at].switches;
	for_each_event(event) {
		struct copy *copy = &model->events[event].copies[model->actor];

		if (copy->late_since == NONE)
			copy->late_since = switches;
		else if (copy->late_since != switches && !model->events[event].traded)
			copy->late = STALL_NONE;
	}
}

/* On its new CPU, a task may take over from a relative whose sibling is still waiting. */
void note_move(struct model *model)
{
	for_each_event(number) {
		struct model_event *event = &model->events[number];

		for_each_task(task) {
			if (event->traded && event->copies[task].late)
				event->copies[model->actor].late = STALL_POSSIBLE;
		}
	}
}

/* stopped-after-refresh, tracepoint-after-refresh: having reached its limit, it stays stopped. */
void note_limit_reached(struct model *model, int number)
{
	if (model->events[number].spec.source != SOURCE_FAULT)
		actors_copy(model, number)->stopped = STALL_POSSIBLE;
}

/* A stall begins at the first hit or not at all. It may end at any, and does not come back. */
static bool stalls(struct model *model, enum stall *stall, enum defect defect)
{
	if (*stall == STALL_POSSIBLE)
		*stall = strikes(model, defect) ? STALL_STRIKING : STALL_NONE;
	else if (*stall == STALL_STRIKING && choices_detour(model->choices))
		*stall = STALL_NONE;
	return *stall == STALL_STRIKING;
}

bool misses_hit(struct model *model, int number)
{
	struct model_event *event = &model->events[number];
	struct copy *copy = actors_copy(model, number);

	return stalls(model, &copy->stopped,
		      event->spec.source == SOURCE_WATCH ? DEFECT_STOPPED_AFTER_REFRESH :
							   DEFECT_TRACEPOINT_AFTER_REFRESH) ||
	       stalls(model, &copy->late, DEFECT_LATE_SIBLING);
}

/* old-period-returns: the earlier period that follows the overflow which PERIOD caused, or 0. */
unsigned int returning_period(struct model *model, int number)
{
	for (unsigned int period = PERIOD_MAX; period; period--) {
		if (model->events[number].earlier_periods & BIT(period) &&
		    strikes(model, DEFECT_OLD_PERIOD_RETURNS))
			return period;
	}
	return 0;
}

/* swapped-leader: a relative has the leader, and may even have ended with it. */
int refusal_of_sibling(struct model *model, int number)
{
	const struct model_event *leader = &model->events[number];

	if (!leader->original_traded || !strikes(model, DEFECT_SWAPPED_LEADER))
		return 0;
	return has_ended_copy(leader) && choices_detour(model->choices) ? -ENODEV : -EINVAL;
}

/* Linux has had this one twice. */
enum defect lost_time_defect(const struct model *model)
{
	return model->excused & defect_bit(DEFECT_CHILD_TIME_LOST_AGAIN) ?
		       DEFECT_CHILD_TIME_LOST_AGAIN :
		       DEFECT_CHILD_TIME_AT_EXIT;
}

/*
 * child-time-at-exit, child-time-lost-again: an heir's times are handed over before they are brought
 * up to date. An exit first stops the events that run, which does that for them. An exec does not,
 * so with the second defect it loses the running time and a clock's count too.
 */
void note_last_time(struct model *model, int number, bool at_exit)
{
	struct model_event *event = &model->events[number];
	bool waits = !is_in_reach(model, number, model->actor) || event->copies[model->actor].late;
	bool still_runs = !at_exit && is_in_reach(model, number, model->actor) &&
			  lost_time_defect(model) == DEFECT_CHILD_TIME_LOST_AGAIN;

	if (!is_on(model, number, model->actor) || !(waits || still_runs) ||
	    (model->actor == event->spec.task && !event->original_traded))
		return;
	for_each_task(task) {
		struct copy *copy = &event->copies[task];

		/* After a trade, the copy that ends may hold the time of any relative. */
		if (task != model->actor && !event->traded)
			continue;
		copy->time_enabled.taken = copy->time_enabled.low;
		if (still_runs)
			copy->time_running.taken = copy->time_running.low;
		if (still_runs && !can_be_hit(event->spec.source))
			copy->count.taken = copy->count.low;
	}
}

/*
 * With inherit_stat, each heir writes a READ record when it loses the event, and the task that it
 * was opened for writes none. no-read-after-swap: after a trade it is the other way round.
 * no-read-at-exit: an exit writes none at all.
 */
bool writes_final_read(struct model *model, int number, bool at_exit)
{
	const struct model_event *event = &model->events[number];
	bool writes = model->actor != event->spec.task;

	if (writes && at_exit && strikes(model, DEFECT_NO_READ_AT_EXIT))
		return false;
	return event->original_traded && strikes(model, DEFECT_NO_READ_AFTER_SWAP) ? !writes :
										     writes;
}
