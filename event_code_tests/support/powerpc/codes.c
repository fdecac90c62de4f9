// SPDX-License-Identifier: GPL-2.0-only
#include "event_code_tests/support/powerpc/codes.h"

/* Parts of the processor version register. The large systems' POWER9 has no blacklist. */
#define PVR_POWER9_SCALE_UP 0x2000
#define PVR_MAJOR(pvr) ((pvr) >> 8 & 0xf)
#define PVR_MINOR(pvr) ((pvr)&0xf)

/* p9_dd21_bl_ev and p9_dd22_bl_ev of arch/powerpc/perf/power9-pmu.c. */
const u64 blacklist_dd21[] = {
	0x100f4, /* PM_FLOP_CMPL */
	0x10134, /* PM_MRK_ST_DONE_L2 */
	0x1f056, /* PM_RADIX_PWC_L1_HIT */
	0x20112, /* PM_MRK_NTF_FIN */
	0x2d024, /* PM_RADIX_PWC_L2_HIT */
	0x3006c, /* PM_RUN_CYC_SMT2_MODE */
	0x3405e, /* PM_IFETCH_THROTTLE */
	0x3e15c, /* PM_MRK_L2_TM_ST_ABORT_SISTER */
	0x3f056, /* PM_RADIX_PWC_L3_HIT */
	0x4003c, /* PM_DISP_HELD_SYNC_HOLD */
	0x4e014, /* PM_TM_TX_PASS_RUN_INST */
	0,
};

const u64 blacklist_dd22[] = {
	0x1c058, /* PM_DTLB_MISS_16G */
	0x1c05a, /* PM_DERAT_MISS_2M */
	0x1c05c, /* PM_DTLB_MISS_2M */
	0x1d15c, /* PM_MRK_DTLB_MISS_1G */
	0x2c056, /* PM_DTLB_MISS_4K */
	0x2c05a, /* PM_DERAT_MISS_1G */
	0x2d152, /* PM_MRK_DERAT_MISS_2M */
	0x2d156, /* PM_MRK_DTLB_MISS_4K */
	0x2d15e, /* PM_MRK_DTLB_MISS_16G */
	0x3c056, /* PM_DTLB_MISS_64K */
	0x3d152, /* PM_MRK_DERAT_MISS_1G */
	0x3d156, /* PM_MRK_DTLB_MISS_64K */
	0x4003c, /* PM_DISP_HELD_SYNC_HOLD */
	0x4c056, /* PM_DTLB_MISS_16M */
	0x4c05a, /* PM_DTLB_MISS_1G */
	0x4c15e, /* PM_MRK_DTLB_MISS_16M */
	0,
};

struct event on_pmc(unsigned int pmc)
{
	return power_with(raw_event(PLAIN_SELECTOR), POWER_PMC, pmc);
}

int open_member_at(struct place place, struct event event, int group_fd)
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

bool power9_threshold_is_normal(u64 thresh_cmp)
{
	u64 exponent = thresh_cmp >> POWER9_MANTISSA_BITS;
	u64 top_two_bits = thresh_cmp >> (POWER9_MANTISSA_BITS - 2) & 3;

	return !exponent || top_two_bits;
}

static const u64 *blacklist(void)
{
	static const u64 none[] = { 0 };
	u32 pvr = power_pvr();

	if (power_driver() != POWER9 || pvr & PVR_POWER9_SCALE_UP || PVR_MAJOR(pvr) != 2)
		return none;
	if (PVR_MINOR(pvr) == 1)
		return blacklist_dd21;
	return PVR_MINOR(pvr) == 2 ? blacklist_dd22 : none;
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
	return power_driver() == POWER10 && PVR_MAJOR(power_pvr()) == 1;
}
