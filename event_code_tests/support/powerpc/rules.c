// SPDX-License-Identifier: GPL-2.0-only
#include "event_code_tests/support/powerpc/rules.h"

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
	return GET(UNIT) >= FIRST_CACHE_UNIT && GET(UNIT) <= LAST_CACHE_UNIT;
}

static bool in_the_core(const struct event *event)
{
	return !l2_or_l3(event);
}

static bool unit_6(const struct event *event)
{
	return GET(UNIT) == FIRST_CACHE_UNIT;
}

static u64 low_two_bits(u64 value)
{
	return value % 4;
}

/* From POWER10, a threshold is rounded down to eight bits times a power of four. */
static u64 as_programmed(u64 value)
{
	u64 step = 1;

	while (power_driver() != POWER9 && value / step >> POWER10_MANTISSA_BITS)
		step *= 4;
	return value - value % step;
}

/*
 * On these CPUs, the events on PMC1 to 4 that a rule binds must agree on its field, which the control
 * registers hold only once. The source is isa207_get_constraint().
 */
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

#define VALUE(value) (1U << (value))
#define VALUES_ABOVE(value) (~0U << (value) << 1)
#define MODE(eligible, mode) VALUE(SAMPLING(eligible, mode))

/* The values of sample_mode that isa3XX_check_attr_config() refuses, after IBM's PMU user guide. */
#define MODE_3                                                                         \
	(MODE(0, 3) | MODE(1, 3) | MODE(2, 3) | MODE(3, 3) | MODE(4, 3) | MODE(5, 3) | \
	 MODE(6, 3) | MODE(7, 3))
#define RESERVED_MODE_2 (MODE(6, 2) | MODE(7, 2))
#define RESERVED_MODE_1 (MODE(1, 1) | MODE(2, 1) | MODE(3, 1) | MODE(6, 1) | MODE(7, 1))

/* On these CPUs, the field must hold none of the values, which are a set of VALUE(). */
static const struct {
	enum power_field field;
	unsigned int cpus;
	u32 values;
} reserved[] = {
	{ .field = POWER_PMC, .cpus = POWER9_UP, .values = VALUES_ABOVE(ALL_PMCS) },
	{ .field = POWER_SAMPLE_MODE,
	  .cpus = POWER9_UP,
	  .values = MODE_3 | RESERVED_MODE_2 | RESERVED_MODE_1 },
	{ .field = POWER_SAMPLE_MODE, .cpus = POWER9, .values = MODE(3, 0) },
	{ .field = POWER_SAMPLE_MODE, .cpus = POWER10_UP, .values = MODE(4, 0) },
	{ .field = POWER_THRESH_START,
	  .cpus = POWER9_UP,
	  .values = VALUE(RESERVED_THRESHOLD_EVENT) },
	{ .field = POWER_THRESH_STOP,
	  .cpus = POWER9_UP,
	  .values = VALUE(RESERVED_THRESHOLD_EVENT) },
};

/* Codes that count the same thing for a task. */
static const struct {
	unsigned int cpus;
	u64 codes[MAX_CODES];
} alternatives[] = {
	{ POWER9, { PM_CYC, PM_RUN_CYC, PM_RUN_CYC_ALT } },
	{ POWER9, { PM_INST_CMPL, PM_RUN_INST_CMPL, PM_RUN_INST_CMPL_ALT } },
	{ POWER9, { PM_BR_2PATH, PM_BR_2PATH_ALT } },
	{ POWER9, { PM_INST_DISP, PM_INST_DISP_ALT } },
	{ POWER9, { PM_LD_MISS_L1, PM_LD_MISS_L1_ALT } },
	{ POWER10_UP, { PM_CYC, PM_RUN_CYC } },
	{ POWER10_UP, { PM_INST_CMPL, PM_RUN_INST_CMPL } },
};

static const char *invalid_field(const struct event *event)
{
	u64 config = event->attr.config;

	for (size_t i = 0; i < ARRAY_SIZE(reserved); i++)
		if (reserved[i].cpus & power_driver() &&
		    reserved[i].values >> power_get(event, reserved[i].field) & 1)
			return power_layout(reserved[i].field).name;
	if (GET(PMC) > PROGRAMMABLE_PMCS && config != PM_RUN_INST_CMPL && config != PM_RUN_CYC)
		return "pmc (5 and 6 take one event each)";
	if (power_driver() == POWER9 && has_threshold(event) &&
	    !power9_threshold_is_normal(GET(THRESH_CMP)))
		return "thresh_cmp";
	return blacklisted(config) ? "event (blacklisted)" : NULL;
}

static struct demand demand_of(const struct event *event)
{
	struct demand demand = { .pmc = GET(PMC),
				 .needs_pmc4 = power_driver() == POWER9 && l2_or_l3(event) };

	for (int i = 0; i < SHARED_RULES; i++) {
		u64 value;

		demand.shared[i] = -1;
		if (demand.pmc > PROGRAMMABLE_PMCS || !(shared[i].cpus & power_driver()) ||
		    !shared[i].binds(event))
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
	struct member member = {
		.event = event,
		.invalid = invalid_field(&event),
		.nr_codes = 1,
		.codes[0] = demand_of(&event),
	};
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
		programmable += codes[i]->pmc <= PROGRAMMABLE_PMCS;
		needs_pmc4 |= codes[i]->needs_pmc4;
		has_pmc4 |= codes[i]->needs_pmc4 && codes[i]->pmc == 4;
	}
	if (programmable > PROGRAMMABLE_PMCS)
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
