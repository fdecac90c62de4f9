// SPDX-License-Identifier: GPL-2.0-only
#include "event_code_tests/powerpc/codes.h"

#define PVR_POWER9_SCALE_UP 0x2000

const u64 blacklist_dd21[] = { 0x100f4, 0x10134, 0x1f056, 0x20112, 0x2d024, 0x3006c,
			       0x3405e, 0x3e15c, 0x3f056, 0x4003c, 0x4e014, 0 };
const u64 blacklist_dd22[] = { 0x1c058, 0x1c05a, 0x1c05c, 0x1d15c, 0x2c056, 0x2c05a,
			       0x2d152, 0x2d156, 0x2d15e, 0x3c056, 0x3d152, 0x3d156,
			       0x4003c, 0x4c056, 0x4c05a, 0x4c15e, 0 };

struct event on_pmc(unsigned int pmc)
{
	return power_with(raw_event(0xfc), POWER_PMC, pmc);
}

int join_at(struct place place, struct event event, int group_fd)
{
	event.attr.disabled = group_fd == NO_GROUP;
	return open_at(place, &event, group_fd);
}

void check_pairs(struct place place, int error, struct event leader, struct event sibling,
		 enum power_field field, u64 one, u64 other)
{
	const u64 values[] = { one, other };

	for (int i = 0; i < 2; i++) {
		power_set(&leader, field, values[i]);
		open_at(place, &leader, NO_GROUP);
		check_open(place, 0, power_with(sibling, field, values[i]), leader.fd);
		check_open(place, error, power_with(sibling, field, values[!i]), leader.fd);
		event_close(&leader);
	}
}

/* Major and minor revision, as 0xM0m. */
static unsigned int revision(void)
{
	return power_pvr() & 0xf0f;
}

static const u64 *blacklist(void)
{
	static const u64 none[] = { 0 };

	if (power_driver() != POWER9 || power_pvr() & PVR_POWER9_SCALE_UP)
		return none;
	return revision() == 0x201 ? blacklist_dd21 : revision() == 0x202 ? blacklist_dd22 : none;
}

bool blacklisted(u64 config)
{
	/* Each read of the version register traps, and the sweep asks often. */
	static const u64 *list;

	if (!list)
		list = blacklist();
	for (const u64 *at = list; *at; at++)
		if (*at == config)
			return true;
	return false;
}

bool power10_dd1(void)
{
	return power_driver() == POWER10 && revision() >> 8 == 1;
}
