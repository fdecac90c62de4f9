// SPDX-License-Identifier: GPL-2.0-only
/*
 * Slots is sorted to the front of its metrics, and added if it is missing, as perf does it: see
 * tools/perf/arch/x86/tests/topdown.c. x86/topdown_founding_test asks the kernel.
 */
#include "harness/mock/intel.h"
#include "harness/lib/test.h"
#include "harness/mock/topdown_cases.h"

#define FIRST_FURTHER_ROW (NR_SORTING_CASES + NR_ADDING_CASES)

TABLE_FIXTURE(cpu, enum mock_cpu mock;);
VARIANT(cpu, ice_lake, .mock = ICE_LAKE);
VARIANT(cpu, sapphire_rapids, .mock = SAPPHIRE_RAPIDS);
VARIANT(cpu, alder_lake, .mock = ALDER_LAKE);

static void expect_rows(enum mock_cpu cpu, size_t first, size_t end)
{
	mock_intel(cpu);
	for (const struct topdown_case *row = topdown_cases + first; row < topdown_cases + end;
	     row++)
		expect_grouping(row->input, cpu == ALDER_LAKE ? row->hybrid : row->expected);
}

TEST_F(cpu, slots_is_sorted_first)
{
	expect_rows(variant->mock, 0, NR_SORTING_CASES);
}

TEST_F(cpu, slots_is_added)
{
	expect_rows(variant->mock, NR_SORTING_CASES, FIRST_FURTHER_ROW);
}

TEST(further_strings_on_ice_lake)
{
	expect_rows(ICE_LAKE, FIRST_FURTHER_ROW, ARRAY_SIZE(topdown_cases));
}

TEST(further_strings_on_sapphire_rapids)
{
	expect_rows(SAPPHIRE_RAPIDS, FIRST_FURTHER_ROW, ARRAY_SIZE(topdown_cases));
}

/* 0x400 is slots, and 0x8000 to 0x8700 are the metrics. 0x8800 and 0x80c0 only come close. */
TEST(events_are_known_by_encoding)
{
	mock_intel(SAPPHIRE_RAPIDS);
	expect_grouping("r8000", "{slots,r8000}");
	expect_grouping("r8700,cpu/event=0,umask=4/", "{cpu/event=0,umask=4/,r8700}");
	expect_grouping("r8800,r80c0", "r8800,r80c0");
	expect_grouping("topdown-retiring,cpu/slots,metrics_clear=1/",
			"{cpu/slots,metrics_clear=1/,topdown-retiring}");
}

/* There, and on the small cores, the same codes are ordinary events. */
TEST(older_cores_get_no_slots)
{
	mock_intel(SKYLAKE);
	expect_grouping("{instructions,r400},r8000", "{instructions,r400},r8000");
}

TEST(small_cores_get_no_slots)
{
	mock_intel(ALDER_LAKE);
	expect_grouping("{cpu_atom/instructions/,cpu_atom/r8000/}",
			"{atom:instructions,atom:r8000}");
}

TEST_HARNESS_MAIN
