// SPDX-License-Identifier: GPL-2.0-only
/* The branch history buffer has one filter, of few kinds. What it cannot filter is refused. */
/*
 * ABI: branch_sample_type PERF_SAMPLE_BRANCH_ANY_RETURN PERF_SAMPLE_BRANCH_CALL
 * PERF_SAMPLE_BRANCH_IND_JUMP PERF_SAMPLE_BRANCH_CALL_STACK PERF_SAMPLE_BRANCH_ABORT_TX
 * PERF_SAMPLE_BRANCH_IN_TX PERF_SAMPLE_BRANCH_NO_TX
 */
#include "harness/lib/test.h"
#include "sampling_tests/powerpc/registers.h"

#define TYPE(name) PERF_SAMPLE_BRANCH_##name

TABLE_FIXTURE(filter, u64 type; unsigned int offered_by;);
VARIANT(filter, any_call, TYPE(ANY_CALL), POWER9_UP);
VARIANT(filter, ind_call, TYPE(IND_CALL), POWER10_UP);
VARIANT(filter, cond, TYPE(COND), POWER10_UP);
VARIANT(filter, any_return, TYPE(ANY_RETURN));
VARIANT(filter, call, TYPE(CALL));
VARIANT(filter, ind_jump, TYPE(IND_JUMP));
VARIANT(filter, call_stack, TYPE(CALL_STACK));
VARIANT(filter, abort_tx, TYPE(ABORT_TX));
VARIANT(filter, in_tx, TYPE(IN_TX));
VARIANT(filter, no_tx, TYPE(NO_TX));

static struct event filtered(u64 type)
{
	return with_branches(sampling(raw_event(RUN_INSTRUCTIONS), 0), type);
}

TEST_F(filter, opens_only_where_it_is_offered)
{
	bool offered = require_power(POWER9_UP) & variant->offered_by;

	EXPECT_ACCEPTED(filtered(TYPE(ANY)), NO_GROUP);
	EXPECT_OPEN_RESULT(offered ? 0 : EOPNOTSUPP, filtered(variant->type), NO_GROUP);
}

TEST(two_filters_are_refused)
{
	require_power(POWER9_UP);
	require_kernel(6, 1, "the refusal of two branch filters");
	EXPECT_ACCEPTED(filtered(TYPE(ANY)), NO_GROUP);
	EXPECT_ACCEPTED(filtered(TYPE(ANY_CALL)), NO_GROUP);
	EXPECT_REFUSED(EOPNOTSUPP, filtered(TYPE(ANY) | TYPE(ANY_CALL)), NO_GROUP);
}

TEST_HARNESS_MAIN
