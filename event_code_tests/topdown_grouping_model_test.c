// SPDX-License-Identifier: GPL-2.0-only
/* Slots is sorted to the front of its metrics, and added if it is missing, as perf does it. */
#include "harness/mock/intel.h"
#include "harness/lib/test.h"
#include "harness/mock/topdown_cases.h"

TABLE_FIXTURE(cpu, enum mock_cpu mock;);
VARIANT(cpu, ice_lake, ICE_LAKE);
VARIANT(cpu, sapphire_rapids, SAPPHIRE_RAPIDS);
VARIANT(cpu, alder_lake, ALDER_LAKE);

static void expect_rows(enum mock_cpu cpu, size_t first, size_t end)
{
	mock_intel(cpu);
	for (const struct topdown_case *row = topdown_cases + first; row < topdown_cases + end;
	     row++)
		expect_grouping(row->input, cpu == ALDER_LAKE ? row->hybrid : row->expected);
}

TEST_F(cpu, slots_is_sorted_first)
{
	expect_rows(variant->mock, 0, NR_FOUNDING_CASES / 2);
}

TEST_F(cpu, slots_is_added)
{
	expect_rows(variant->mock, NR_FOUNDING_CASES / 2, NR_FOUNDING_CASES);
}

TEST(further_strings_on_ice_lake)
{
	expect_rows(ICE_LAKE, NR_FOUNDING_CASES, ARRAY_SIZE(topdown_cases));
}

TEST(further_strings_on_sapphire_rapids)
{
	expect_rows(SAPPHIRE_RAPIDS, NR_FOUNDING_CASES, ARRAY_SIZE(topdown_cases));
}

TEST(events_are_known_by_encoding)
{
	mock_intel(SAPPHIRE_RAPIDS);
	expect_grouping("r8000", "{slots,r8000}");
	expect_grouping("r8700,cpu/event=0,umask=4/", "{cpu/event=0,umask=4/,r8700}");
	expect_grouping("r8800,r80c0", "r8800,r80c0");
	expect_grouping("topdown-retiring,cpu/slots,metrics_clear=1/",
			"{cpu/slots,metrics_clear=1/,topdown-retiring}");
}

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
