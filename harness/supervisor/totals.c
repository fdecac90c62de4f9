// SPDX-License-Identifier: GPL-2.0-only
/* The end of the stream: skips by cause, failures by name, and the totals. */
#include <stdlib.h>
#include <string.h>

#include "supervisor.h"

static unsigned long binaries[NR_OUTCOMES], cases[NR_OUTCOMES];
static struct strings failures;

static struct cause {
	char *reason;
	unsigned long count;
} * causes;
static size_t nr_causes;

void totals_add_skip(const char *reason)
{
	for (size_t i = 0; i < nr_causes; i++) {
		if (!strcmp(causes[i].reason, reason)) {
			causes[i].count++;
			return;
		}
	}
	causes = checked(realloc(causes, (nr_causes + 1) * sizeof(*causes)));
	causes[nr_causes++] = (struct cause){ .reason = checked(strdup(reason)), .count = 1 };
}

/* @case_name is NULL for a failure of the binary as a whole. */
void totals_add_failure(const struct test *test, const char *case_name)
{
	char *name = case_name ? format("%s:%s", test->id, case_name) : format("%s", test->id);

	strings_add(&failures, name);
	free(name);
}

void totals_add_case(enum outcome outcome)
{
	cases[outcome]++;
}

void totals_add_binary(enum outcome outcome)
{
	binaries[outcome]++;
}

static int commonest_first(const void *left, const void *right)
{
	const struct cause *a = left, *b = right;

	if (a->count != b->count)
		return a->count > b->count ? -1 : 1;
	return strcmp(a->reason, b->reason);
}

static void print_counts(const char *what, const unsigned long *count)
{
	output_printf(&tap_stream, "# Totals of %s: pass:%lu fail:%lu xfail:%lu xpass:%lu skip:%lu",
		      what, count[PASS], count[FAIL], count[XFAIL], count[XPASS], count[SKIP]);
}

void totals_print(void)
{
	if (nr_causes) {
		qsort(causes, nr_causes, sizeof(*causes), commonest_first);
		output_printf(&tap_stream, "# Skips by cause:");
	}
	for (size_t i = 0; i < nr_causes; i++)
		output_printf(&tap_stream, "# %5lu  %s", causes[i].count, causes[i].reason);

	/* Said again, since a kernel message on a shared console can ruin a result line. */
	for (size_t i = 0; i < failures.count; i++)
		output_printf(&tap_stream, "# Failed: %s", failures.at[i]);

	print_counts("binaries", binaries);
	print_counts("cases", cases);
}
