// SPDX-License-Identifier: GPL-2.0-only
/*
 * What the hardware knows about a memory access reaches the sample, each value in its own field.
 *
 * The driver only hands the values over. The core must keep them where it would otherwise put a
 * placeholder, and write them in the order of linux/perf_event.h.
 */
/* ABI: PERF_SAMPLE_WEIGHT PERF_SAMPLE_WEIGHT_STRUCT PERF_SAMPLE_DATA_SRC PERF_SAMPLE_TRANSACTION */
#include "harness/lib/test.h"
#include "harness/lib/recording.h"
#include "harness/lib/test_pmu.h"

#define WEIGHT 0x0003000200000001ULL
#define SOURCE_BITS (PERF_MEM_S(OP, LOAD) | PERF_MEM_S(LVL, L2) | PERF_MEM_S(LVL, HIT))
#define TRANSACTION (PERF_TXN_TRANSACTION | PERF_TXN_CONFLICT | 0x5aULL << PERF_TXN_ABORT_SHIFT)
#define OTHER_FIELDS (PERF_SAMPLE_ADDR | PERF_SAMPLE_DATA_SRC | PERF_SAMPLE_TRANSACTION)

static void access_memory(struct recording *recording, u64 weight_field)
{
	start_recording(recording, sampling(require_test_counter(), weight_field | OTHER_FIELDS));
	WORK(.steps = 1, .addr = (uintptr_t)recording, .weight = WEIGHT, .data_src = SOURCE_BITS,
	     .transaction = TRANSACTION);
}

TEST(each_value_has_its_field)
{
	struct recording recording;
	struct sample sample;

	access_memory(&recording, PERF_SAMPLE_WEIGHT);
	sample = NEXT_SAMPLE(&recording.ring);
	EXPECT_EQ((uintptr_t)&recording, sample.addr);
	EXPECT_EQ(WEIGHT, sample.weight.full);
	EXPECT_EQ(SOURCE_BITS, sample.data_src);
	EXPECT_EQ(TRANSACTION, sample.transaction);
}

/* It takes the place of the plain weight, so the fields behind it do not move. */
TEST(weight_in_three_parts)
{
	struct recording recording;
	struct sample sample;

	access_memory(&recording, PERF_SAMPLE_WEIGHT_STRUCT);
	sample = NEXT_SAMPLE(&recording.ring);
	EXPECT_EQ(1, sample.weight.var1_dw);
	EXPECT_EQ(2, sample.weight.var2_w);
	EXPECT_EQ(3, sample.weight.var3_w);
	EXPECT_EQ(SOURCE_BITS, sample.data_src);
}

/* The sample is put together on the stack, where the last one's values still lie. */
TEST(next_sample_gets_none_of_them)
{
	struct recording recording;
	struct sample sample;

	access_memory(&recording, PERF_SAMPLE_WEIGHT);
	STEP(1);
	EXPECT_EQ(WEIGHT, NEXT_SAMPLE(&recording.ring).weight.full);
	sample = NEXT_SAMPLE(&recording.ring);
	EXPECT_EQ(0, sample.addr);
	EXPECT_EQ(0, sample.weight.full);
	EXPECT_EQ(PERF_MEM_OP_NA, ((union perf_mem_data_src){ .val = sample.data_src }).mem_op);
	EXPECT_EQ(0, sample.transaction);
}

TEST_HARNESS_MAIN
