// SPDX-License-Identifier: GPL-2.0-only
/*
 * An address filter names bytes of a file, and the core works out where the task has them.
 *
 * The hardware knows only addresses, and the user cannot know them before the file is mapped. The
 * syntax is that of SET_FILTER in perf_event_open(2).
 */
/* ABI: PERF_EVENT_IOC_SET_FILTER */
#include "harness/lib/test.h"
#include "sampling_tests/support/filtered.h"

FIXTURE(range)
{
	struct trace trace;
	struct code_file file;
	size_t page;
};

FIXTURE_SETUP(range)
{
	start_trace(&self->trace, require_test_tracer(), 1, RING_CONSUME);
	self->file = make_code_file("code");
	self->page = getpagesize();
}

FIXTURE_TEARDOWN(range)
{
}

TEST_F(range, within_a_mapping)
{
	self->file.first_page = 1;
	self->file.pages = 2;
	ASSERT_OK(map_code(&self->file));
	filter_file(&self->trace, &self->file, self->page + 100, 50);
	EXPECT_TRACED_RANGE(&self->trace, self->file.address + 100, 50);
}

/* What lies next to the mapping is some other code. */
TEST_F(range, is_cut_to_the_start_of_the_mapping)
{
	self->file.first_page = 1;
	self->file.pages = 2;
	ASSERT_OK(map_code(&self->file));
	filter_file(&self->trace, &self->file, self->page - 30, 50);
	EXPECT_TRACED_RANGE(&self->trace, self->file.address, 50 - 30);
}

TEST_F(range, is_cut_to_the_end_of_the_mapping)
{
	self->file.pages = 1;
	ASSERT_OK(map_code(&self->file));
	filter_file(&self->trace, &self->file, self->page - 30, 50);
	EXPECT_TRACED_RANGE(&self->trace, self->file.address + self->page - 30, 30);
}

TEST_F(range, new_filter_replaces_the_old)
{
	struct code_file other = make_code_file("other");

	ASSERT_OK(map_code(&self->file));
	ASSERT_OK(map_code(&other));
	filter_file(&self->trace, &self->file, 100, 50);
	EXPECT_FALSE(is_traced(&self->trace, NULL, other.address + 100));
	filter_file(&self->trace, &other, 100, 50);
	EXPECT_TRACED_RANGE(&self->trace, other.address + 100, 50);
	EXPECT_FALSE(is_traced(&self->trace, NULL, self->file.address + 100));
}

/* Those are for the kernel's code, which is at one place for all tasks. */
TEST_F(range, without_a_file_is_taken_as_addresses)
{
	ASSERT_OK(event_set_filter(&self->trace.event, "filter 0x1000/0x20,filter 0x3000/0x40"));
	EXPECT_TRACED_RANGE(&self->trace, 0x1000, 0x20);
	EXPECT_TRACED_RANGE(&self->trace, 0x3000, 0x40);
}

TEST_HARNESS_MAIN
