// SPDX-License-Identifier: GPL-2.0-only
#include "event_code_tests/powerpc/rules.h"

#define GET(field) power_get(event, POWER_##field)

static bool always(const struct event *event)
{
	return true;
}

static bool marked(const struct event *event)
{
	return GET(MARK);
}

static bool has_threshold(const struct event *event)
{
	return GET(THRESH_SEL);
}

static bool l2_or_l3(const struct event *event)
{
	return GET(UNIT) >= 6 && GET(UNIT) <= 9;
}

static bool in_the_core(const struct event *event)
{
	return !l2_or_l3(event);
}

static bool unit_6(const struct event *event)
{
	return GET(UNIT) == 6;
}

static u64 low_two_bits(u64 value)
{
	return value % 4;
}

/* From POWER10, a threshold is rounded down to eight bits times a power of four. */
static u64 as_programmed(u64 value)
{
	u64 step = 1;

	while (power_driver() != POWER9 && value / step > 255)
		step *= 4;
	return value - value % step;
}

/* On these CPUs, the events on PMC1 to 4 that a rule binds must agree on its field. */
static const struct {
	enum power_field field;
	unsigned int cpus;
	bool (*binds)(const struct event *event);
	u64 (*part)(u64 value); /* that matters, if not all of it */
} shared[SHARED_RULES] = {
	{ POWER_SAMPLE_MODE, POWER9_UP, marked },
	{ POWER_THRESH_SEL, POWER9_UP, has_threshold },
	{ POWER_THRESH_START, POWER9_UP, has_threshold },
	{ POWER_THRESH_STOP, POWER9_UP, has_threshold },
	{ POWER_THRESH_CMP, POWER9_UP, has_threshold, as_programmed },
	{ POWER_CACHE_SEL, POWER9_UP, in_the_core, low_two_bits },
	{ POWER_PMCXSEL, POWER9, l2_or_l3 },
	{ POWER_L2L3_SEL, POWER10_UP, unit_6 },
	{ POWER_RADIX_SCOPE, POWER10_UP, always },
};

/* Bit N of @values is set if N is reserved. */
static const struct {
	enum power_field field;
	unsigned int cpus;
	u32 values;
} reserved[] = {
	{ POWER_PMC, POWER9_UP, 0xff80 },	    { POWER_SAMPLE_MODE, POWER9_UP, 0xee88aaa8 },
	{ POWER_SAMPLE_MODE, POWER9, 1 << 0x0c },   { POWER_SAMPLE_MODE, POWER10_UP, 1 << 0x10 },
	{ POWER_THRESH_START, POWER9_UP, 1 << 15 }, { POWER_THRESH_STOP, POWER9_UP, 1 << 15 },
};

/* Codes that count the same thing for a task. */
static const struct {
	unsigned int cpus;
	u64 codes[MAX_CODES];
} alternatives[] = {
	{ POWER9, { 0x1e, CYCLES_ON_PMC6, 0x200f4 } },
	{ POWER9, { 0x02, INSTRUCTIONS_ON_PMC5, 0x400fa } },
	{ POWER9, { 0x20036, 0x40036 } },
	{ POWER9, { 0x200f2, 0x300f2 } },
	{ POWER9, { 0x3e054, 0x400f0 } },
	{ POWER10_UP, { 0x1e, CYCLES_ON_PMC6 } },
	{ POWER10_UP, { 0x02, INSTRUCTIONS_ON_PMC5 } },
};

static const char *invalid_field(const struct event *event)
{
	u64 config = event->attr.config;

	for (size_t i = 0; i < ARRAY_SIZE(reserved); i++)
		if (reserved[i].cpus & power_driver() &&
		    reserved[i].values >> power_get(event, reserved[i].field) & 1)
			return power_layout(reserved[i].field).name;
	if (GET(PMC) > 4 && config != INSTRUCTIONS_ON_PMC5 && config != CYCLES_ON_PMC6)
		return "pmc (5 and 6 take one event each)";
	if (power_driver() == POWER9 && has_threshold(event) && GET(THRESH_CMP) >= 128 &&
	    GET(THRESH_CMP) % 128 < 32)
		return "thresh_cmp";
	return blacklisted(config) ? "event (blacklisted)" : NULL;
}

static struct demand demand_of(const struct event *event)
{
	struct demand demand = { GET(PMC), power_driver() == POWER9 && l2_or_l3(event) };

	for (int i = 0; i < SHARED_RULES; i++) {
		u64 value;

		demand.shared[i] = -1;
		if (demand.pmc > 4 || !(shared[i].cpus & power_driver()) || !shared[i].binds(event))
			continue;
		value = power_get(event, shared[i].field);
		demand.shared[i] = shared[i].part ? shared[i].part(value) : value;
	}
	return demand;
}

static const u64 *codes_like(u64 config)
{
	for (size_t i = 0; config && i < ARRAY_SIZE(alternatives); i++)
		for (int j = 0; j < MAX_CODES; j++)
			if (alternatives[i].codes[j] == config &&
			    alternatives[i].cpus & power_driver())
				return alternatives[i].codes;
	return NULL;
}

struct member rules_member(struct event event)
{
	struct member member = { event, invalid_field(&event), 1, { demand_of(&event) } };
	const u64 *codes = codes_like(event.attr.config);

	for (int i = 0; codes && i < MAX_CODES && codes[i]; i++) {
		struct event other = raw_event(codes[i]);

		if (codes[i] != event.attr.config)
			member.codes[member.nr_codes++] = demand_of(&other);
	}
	return member;
}

static const char *conflict(const struct demand *a, const struct demand *b)
{
	if (a->pmc && a->pmc == b->pmc)
		return "pmc (named twice)";
	for (int i = 0; i < SHARED_RULES; i++)
		if (a->shared[i] != b->shared[i] && a->shared[i] >= 0 && b->shared[i] >= 0)
			return power_layout(shared[i].field).name;
	return NULL;
}

static const char *fault_of_codes(const struct demand *const *codes, int size)
{
	bool needs_pmc4 = false, has_pmc4 = false;
	int programmable = 0;

	for (int i = 0; i < size; i++) {
		for (int j = 0; j < i; j++) {
			const char *fault = conflict(codes[i], codes[j]);

			if (fault)
				return fault;
		}
		programmable += codes[i]->pmc <= 4;
		needs_pmc4 |= codes[i]->needs_pmc4;
		has_pmc4 |= codes[i]->needs_pmc4 && codes[i]->pmc == 4;
	}
	if (programmable > 4)
		return "pmc (more than four programmable events)";
	return needs_pmc4 && !has_pmc4 ? "unit (no L2 or L3 event on PMC4)" : NULL;
}

const char *rules_fault(const struct member *const *group, int size)
{
	const char *fault = NULL;
	int choices = 1;

	for (int i = 0; i < size; i++) {
		if (group[i]->invalid)
			return group[i]->invalid;
		choices *= group[i]->nr_codes;
	}
	/* Any choice of codes will do. The last one tried is the members' own. */
	while (choices--) {
		const struct demand *codes[MAX_MEMBERS];

		for (int i = 0, rest = choices; i < size; rest /= group[i++]->nr_codes)
			codes[i] = &group[i]->codes[rest % group[i]->nr_codes];
		fault = fault_of_codes(codes, size);
		if (!fault)
			break;
	}
	return fault;
}

bool rules_meet_defect(const struct member *const *group, int size)
{
	bool needs_pmc4 = false, can_move = false;

	for (int i = 0; i < size; i++) {
		needs_pmc4 |= group[i]->codes[0].needs_pmc4 && group[i]->codes[0].pmc != 4;
		can_move |= group[i]->nr_codes > 1;
	}
	return needs_pmc4 && can_move;
}
