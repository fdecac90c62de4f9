// SPDX-License-Identifier: GPL-2.0-only
/*
 * Slots and the metrics have no event select register and no extra one. The kernel must refuse a
 * filter that it could only ignore.
 */
#include "harness/lib/test.h"

#include "event_code_tests/x86/topdown.h"

/* The bits of config are those of IA32_PERFEVTSELx, in Intel's manual. */
TABLE_FIXTURE(filter, unsigned int word; unsigned int bit;);
VARIANT(filter, edge, 0, 18);
VARIANT(filter, pc, 0, 19);
VARIANT(filter, any, 0, 21);
VARIANT(filter, inv, 0, 23);
VARIANT(filter, cmask_lowest, 0, 24);
VARIANT(filter, cmask_highest, 0, 31);
VARIANT(filter, in_tx, 0, 32);
VARIANT(filter, in_tx_cp, 0, 33);
VARIANT(filter, config1, 1, 1);
VARIANT(filter, config2, 2, 0);

static void expect_bit(int error, u64 config, unsigned int word, unsigned int bit, int group)
{
	struct event event = core_event(config);

	EXPECT_ACCEPTED(event, group);
	event_set_config(&event, word, event_config(&event, word) | 1ULL << bit);
	EXPECT_OPEN_RESULT(error, event, group);
}

static void expect_refused_on_metrics(unsigned int word, unsigned int bit)
{
	int group = OPENED(core_event(SLOTS), NO_GROUP);

	for (int i = 0; i < nr_metrics(); i++)
		expect_bit(EINVAL, METRIC(i), word, bit, group);
}

TEST_F(filter, on_slots)
{
	expect_bit(EINVAL, SLOTS, variant->word, variant->bit, NO_GROUP);
}

TEST_F(filter, on_metrics)
{
	expect_refused_on_metrics(variant->word, variant->bit);
}

/* Bit 0 of config1 became metrics_clear, on every CPU, though sysfs names it only on some. */
TEST(metrics_clear_on_slots)
{
	bool known = kernel_at_least(6, 14) || pmu_find_format(require_topdown(), "metrics_clear");

	expect_bit(known ? 0 : EINVAL, SLOTS, 1, 0, NO_GROUP);
}

TEST(metrics_clear_on_metrics)
{
	expect_refused_on_metrics(1, 0);
}

TEST_HARNESS_MAIN
