// SPDX-License-Identifier: GPL-2.0-only
#include "scenario_tests/support/choices.h"

void choices_start(struct choices *choices, int detours_max)
{
	choices->nr = choices->nr_fixed = choices->detours = 0;
	choices->detours_max = detours_max;
	choices->limited = false;
}

bool choices_detour(struct choices *choices)
{
	int at;

	if (!choices)
		return false;
	if (choices->nr == CHOICES_MAX) {
		choices->limited = true;
		return false;
	}
	at = choices->nr++;
	if (at >= choices->nr_fixed) {
		choices->taken[at] = false;
		choices->final[at] = choices->detours == choices->detours_max;
		choices->limited |= choices->final[at];
	}
	choices->detours += choices->taken[at];
	return choices->taken[at];
}

bool choices_advance(struct choices *choices)
{
	int at = choices->nr;

	while (at && choices->final[at - 1])
		at--;
	if (!at)
		return false;
	choices->taken[at - 1] = choices->final[at - 1] = true;
	choices->nr_fixed = at;
	choices->nr = choices->detours = 0;
	return true;
}
