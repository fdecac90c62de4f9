/* SPDX-License-Identifier: GPL-2.0-only */
/* A trace with an address filter for a part of a file. No code in that file ever really runs. */
#ifndef SAMPLING_TESTS_SUPPORT_FILTERED_H
#define SAMPLING_TESTS_SUPPORT_FILTERED_H

#include "pmu/child.h"
#include "sampling_tests/support/trace.h"

#define CODE_FILE_PAGES 4

struct code_file {
	char path[256];
	size_t first_page, pages; /* the part that map_code() maps; at first, all */
	u64 address; /* where it did */
};

struct code_file make_code_file(const char *name);
/* Maps it as code. It takes a struct code_file, and is a step for child_call() too. */
int map_code(void *file);

/* Replaces the filters with one for these bytes of the file. */
void filter_file(const struct trace *trace, const struct code_file *file, size_t offset,
		 size_t size);
/* Has one byte of trace made at @ip by @child, or by the caller if NULL. Says whether it was kept. */
bool is_traced(const struct trace *trace, struct child *child, u64 ip);
/* The caller's code is traced at just these addresses, as far as their ends show. */
#define EXPECT_TRACED_RANGE(trace, start, size) check_traced_range(HERE, trace, start, size)
void check_traced_range(struct place place, const struct trace *trace, u64 start, u64 size);

#endif
