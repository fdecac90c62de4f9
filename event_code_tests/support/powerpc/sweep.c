// SPDX-License-Identifier: GPL-2.0-only
#include <unistd.h>

#include "event_code_tests/support/powerpc/mismatch.h"
#include "event_code_tests/support/powerpc/sweep.h"

#define MAX_EVENTS 512

struct sweep {
	const struct member *group[MAX_MEMBERS];
	int fds[MAX_MEMBERS];
	int size;
	long tried[MAX_MEMBERS + 1], accepted[MAX_MEMBERS + 1]; /* by the size of the group */
};

/* Tries @member as the group's next event, and keeps it if the kernel and the table both do. */
static bool try_next_member(struct sweep *sweep, const struct member *member)
{
	struct perf_event_attr attr = member->event.attr;
	int size = sweep->size + 1, fd, result;

	sweep->group[size - 1] = member;
	if (rules_meet_defect(sweep->group, size))
		return false;
	attr.size = sizeof(attr);
	attr.disabled = size == 1;
	fd = perf_event_open(&attr, 0, -1, size == 1 ? NO_GROUP : sweep->fds[0], 0);
	result = fd < 0 ? fd : 0;
	if (result != (rules_fault(sweep->group, size) ? -EINVAL : 0))
		fail_on_mismatch(sweep->group, size, result);
	sweep->tried[size]++;
	if (result)
		return false;
	sweep->accepted[size]++;
	sweep->fds[sweep->size++] = fd;
	return true;
}

static void shrink_to(struct sweep *sweep, int size)
{
	while (sweep->size > size)
		close(sweep->fds[--sweep->size]);
}

/* An event that stays open spares the kernel from claiming the PMU anew for each leader. */
static void open_idle_event(void)
{
	OPEN_LEADER(on_pmc(0));
}

static void report_coverage(const struct sweep *sweep)
{
	for (int size = 2; size <= MAX_MEMBERS; size++)
		if (sweep->tried[size])
			log_line("groups of %d: %ld compared, %ld of them accepted", size,
				 sweep->tried[size], sweep->accepted[size]);
	check_at(HERE, sweep->accepted[2] && sweep->accepted[2] < sweep->tried[2],
		 "the sweep must meet both accepted and refused pairs");
}

/* Returns the number of values. */
static int axis_values(const struct axis *axis, u32 *values)
{
	u32 limit = 1U << power_layout(axis->field).width;
	int nr = 0;

	for (int i = 0; i < axis->nr; i++)
		if (axis->values[i] < limit)
			values[nr++] = axis->values[i];
	for (u32 value = 0; !axis->nr && value < limit && nr < MAX_EVENTS; value++)
		if (__builtin_popcount(value) <= axis->max_bits)
			values[nr++] = value;
	return nr;
}

/* Returns the number of events. */
static int combine(struct member *members, const struct axis *axis, unsigned int pmc)
{
	int nr = 1;

	members[0].event = on_pmc(pmc);
	for (; axis->nr || axis->max_bits; axis++) {
		u32 values[MAX_EVENTS];
		int nr_values = axis_values(axis, values);

		if (!nr_values || nr * nr_values > MAX_EVENTS)
			FAIL("a sweep must have 1 to %d events", MAX_EVENTS);
		for (int i = nr * nr_values; i--;)
			members[i].event =
				power_with(members[i % nr].event, axis->field, values[i / nr]);
		nr *= nr_values;
	}
	for (int i = 0; i < nr; i++)
		members[i] = rules_member(members[i].event);
	return nr;
}

void sweep_pairs(const struct axis *axes)
{
	static struct member leaders[MAX_EVENTS], siblings[MAX_EVENTS];
	struct sweep sweep = {};
	int nr = combine(leaders, axes, 4);

	combine(siblings, axes, 1);
	open_idle_event();
	for (int i = 0; i < nr; i++) {
		if (!try_next_member(&sweep, &leaders[i]))
			continue;
		for (int j = 0; j < nr; j++)
			if (try_next_member(&sweep, &siblings[j]))
				shrink_to(&sweep, 1);
		shrink_to(&sweep, 0);
	}
	report_coverage(&sweep);
}

/* Our own generator, with the constants of Knuth's MMIX, gives the same groups with any C library. */
static u64 draw(u64 *state, u64 limit)
{
	*state = *state * 6364136223846793005ULL + 1442695040888963407ULL;
	return (*state >> 33) % limit;
}

static void draw_field(u64 *state, struct event *event, enum power_field field)
{
	power_set(event, field, draw(state, 1ULL << power_layout(field).width));
}

/* Events drawn freely would nearly all conflict, so a group's events vary one theme. */
static struct event draw_theme(u64 *state)
{
	struct event theme = on_pmc(0);

	for (enum power_field field = 0; field < POWER_FIELDS; field++)
		if (draw(state, 2))
			draw_field(state, &theme, field);
	return theme;
}

/* One in three has a second code. The others are the theme with up to three fields changed. */
static struct event draw_event(u64 *state, struct event theme)
{
	/* PMC5's and PMC6's come twice: only with them does a group grow to six. */
	static const u64 movable[] = {
		PM_INST_CMPL,	   PM_CYC,
		PM_RUN_INST_CMPL,  PM_RUN_CYC,
		PM_RUN_INST_CMPL,  PM_RUN_CYC,
		PM_BR_2PATH,	   PM_INST_DISP,
		PM_RUN_CYC_ALT,	   PM_INST_DISP_ALT,
		PM_LD_MISS_L1,	   PM_BR_2PATH_ALT,
		PM_LD_MISS_L1_ALT, PM_RUN_INST_CMPL_ALT,
	};

	if (!draw(state, 3))
		return raw_event(movable[draw(state, ARRAY_SIZE(movable))]);
	for (int changes = draw(state, 4); changes; changes--)
		draw_field(state, &theme, draw(state, POWER_FIELDS));
	return power_with(theme, POWER_PMC, draw(state, PROGRAMMABLE_PMCS + 1));
}

void sweep_groups(u64 seed, int nr, int tries)
{
	struct member members[MAX_MEMBERS];
	struct sweep sweep = {};

	open_idle_event();
	while (nr--) {
		struct event theme = draw_theme(&seed);

		for (int i = 0; i < tries; i++) {
			members[sweep.size] = rules_member(draw_event(&seed, theme));
			try_next_member(&sweep, &members[sweep.size]);
		}
		shrink_to(&sweep, 0);
	}
	report_coverage(&sweep);
	check_at(HERE, sweep.tried[MAX_MEMBERS], "the sweep must fill all six counters");
}
