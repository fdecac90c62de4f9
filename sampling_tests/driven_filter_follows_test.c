// SPDX-License-Identifier: GPL-2.0-only
/*
 * An address filter follows its file as the task maps it, forks and executes another program.
 *
 * A tool sets its filters before the program starts, when none of its code is mapped yet.
 */
/* ABI: PERF_EVENT_IOC_SET_FILTER */
#include "harness/lib/test.h"
#include "harness/lib/recording.h"
#include "sampling_tests/support/filtered.h"

#define OFFSET 100
#define SIZE 50

FIXTURE(filter)
{
	struct event event;
	struct trace trace;
	struct code_file file;
};

FIXTURE_SETUP(filter)
{
	self->event = require_test_tracer();
	/* The core looks at new mappings only while some event asks for their records. */
	self->event.attr.mmap = 1;
	self->file = make_code_file("code");
}

FIXTURE_TEARDOWN(filter)
{
}

static void start_filtered(FIXTURE_DATA(filter) * self)
{
	open_trace(&self->trace, self->event, 1, RING_CONSUME);
	filter_file(&self->trace, &self->file, OFFSET, SIZE);
	ENABLE(&self->trace.event);
}

TEST_F(filter, finds_a_later_mapping)
{
	start_filtered(self);
	ASSERT_OK(map_code(&self->file));
	EXPECT_TRACED_RANGE(&self->trace, self->file.address + OFFSET, SIZE);
}

TEST_F(filter, ignores_other_files_and_other_parts)
{
	struct code_file other_file = make_code_file("other"), other_part = self->file;

	other_part.first_page = 2;
	other_part.pages = 1;
	start_filtered(self);
	ASSERT_OK(map_code(&self->file));
	ASSERT_OK(map_code(&other_file));
	ASSERT_OK(map_code(&other_part));
	EXPECT_TRACED_RANGE(&self->trace, self->file.address + OFFSET, SIZE);
}

/* The child has the mapping without ever making it, so its event must get the addresses too. */
TEST_F(filter, holds_in_a_child)
{
	struct child child;

	self->event = inherited_on_cpu(self->event, stay_on_cpu());
	forbid_context_swap();
	start_filtered(self);
	ASSERT_OK(map_code(&self->file));
	ASSERT_OK(child_fork(&child));
	EXPECT_TRUE(is_traced(&self->trace, &child, self->file.address + OFFSET));
	EXPECT_FALSE(is_traced(&self->trace, &child, self->file.address + OFFSET + SIZE));
}

/* The new program may have anything at the old addresses. */
TEST_F(filter, forgets_the_addresses_at_an_exec)
{
	struct child child;

	ASSERT_OK(map_code(&self->file));
	ASSERT_OK(child_fork(&child));
	self->event.pid = child.pid;
	start_filtered(self);
	EXPECT_TRUE(is_traced(&self->trace, &child, self->file.address + OFFSET));
	ASSERT_OK(child_exec(&child));
	EXPECT_FALSE(is_traced(&self->trace, &child, self->file.address + OFFSET));
	ASSERT_OK(child_call(&child, map_code, &self->file, sizeof(self->file)));
	EXPECT_TRUE(is_traced(&self->trace, &child, self->file.address + OFFSET));
}

TEST_HARNESS_MAIN
