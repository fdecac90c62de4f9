// SPDX-License-Identifier: GPL-2.0-only
/*
 * Sampled registers hold what the program put there. A sample has no gap for a register that the
 * mask lacks, so a mask with holes shows whether the kernel keeps the order of its bits.
 */
#include <sys/mman.h>

#include "harness/lib/test.h"
#include "pmu/arch.h"
#include "unwind/support/trigger.h"

static void to_marks(void *argument)
{
	struct route *route = argument;

	ASSERT_OK(ERRNO(madvise(route->report, getpagesize(), MADV_DONTNEED)));
	ENABLE(&route->event);
	frame_marked(&route->report->touched);
}

TABLE_FIXTURE(mask, u64 bits;);
VARIANT(mask, all, .bits = ~0ULL);
VARIANT(mask, even, .bits = 0x5555555555555555);
VARIANT(mask, odd, .bits = 0xaaaaaaaaaaaaaaaa);

TEST_F(mask, known_values)
{
	struct route *route = ROUTE(to_marks);
	u64 mask = arch_unwind_regs & variant->bits, value;

	trigger_choose(route, TRIGGER_FAULT);
	route->event.attr.sample_regs_user = mask;
	record_route(route);
	EXPECT_EQ(OWN_REGS_ABI, route->sample.regs_user.abi);
	for (unsigned int reg = 0; reg < 64; reg++) {
		if (!((mask & frame_marked_regs) >> reg & 1))
			continue;
		ASSERT_OK(sample_reg(&route->sample.regs_user, reg, &value));
		EXPECT_EQ((unsigned long)(REG_MARK + reg), value)
		TH_LOG("in register %u", reg);
	}
}

TEST_HARNESS_MAIN
