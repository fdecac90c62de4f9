// SPDX-License-Identifier: GPL-2.0-only
/* Counting hits, and overflowing after each period of them. */
#include "scenario_tests/support/model_parts.h"

/* The new period counts from the call. */
void set_period(struct model *model, int number, unsigned int period)
{
	struct model_event *event = &model->events[number];
	struct copy *copy = &event->copies[event->spec.task];

	event->earlier_periods |= BIT(event->spec.period);
	event->spec.period = period;
	copy->until_overflow = period;
	copy->period_cut = period > 1 && is_counting(model, number, event->spec.task);
}

/* Counts a hit, and returns whether the event overflows at it. */
static bool count_hit(struct model *model, int number)
{
	struct model_event *event = &model->events[number];
	struct copy *copy = &event->copies[model->actor];
	bool cut = copy->period_cut;

	add_amount(&copy->count, (struct amount){ .low = 1, .high = 1 });
	if (!event->spec.period)
		return false;
	if (event->spec.period > 1 && event->traded)
		give_up(model, "relatives may share the progress of an inherited period above 1");

	copy->period_cut = false;
	if (!--copy->until_overflow) {
		copy->until_overflow = event->spec.period;
		return true;
	}
	/*
	 * The ABI allows two results. PERIOD ends the period that was running, and the kernel may
	 * count that end as an overflow, at the next hit.
	 */
	if (!cut || !choices_detour(model->choices))
		return false;
	copy->until_overflow = (returning_period(model, number) ?: event->spec.period) - 1;
	return true;
}

/* The overflow that uses up the limit of REFRESH is still sampled, and then disables the event. */
static void use_limit(struct model *model, int number, unsigned int hit)
{
	struct model_event *event = &model->events[number];

	if (!event->overflows_left || --event->overflows_left)
		return;
	event->copies[model->actor].enabled = false;
	note_limit_reached(model, number);
	for_each_event(other) {
		if (other != number && hit & BIT(other) && model->events[other].leader == number)
			give_up(model,
				"a sibling may or may not count the hit that stops its leader");
	}
}

/* One hit, which the events of the mask can see. They take it in an order of the kernel's choice. */
static void hit_once(struct model *model, unsigned int mask)
{
	unsigned int hit = 0, sampled = 0;

	for_each_event(event) {
		if (!(mask & BIT(event)) || !is_counting(model, event, model->actor) ||
		    misses_hit(model, event))
			continue;
		hit |= BIT(event);
		if (count_hit(model, event))
			sampled |= BIT(event);
	}
	model->batch++;
	for_each_event(event) {
		if (sampled & BIT(event)) {
			write_sample(model, event, hit, sampled);
			use_limit(model, event, hit);
		}
	}
}

void take_hits(struct model *model, enum source source, int hits)
{
	unsigned int mask = 0;

	for_each_event(event) {
		if (model->events[event].open && model->events[event].spec.source == source)
			mask |= BIT(event);
	}
	while (hits-- && !model->unpredictable) {
		if (source != SOURCE_WATCH) {
			hit_once(model, mask);
			continue;
		}
		/* It is a write to the word of each event in turn. */
		for_each_event(event) {
			if (mask & BIT(event))
				hit_once(model, BIT(event));
		}
	}
}
