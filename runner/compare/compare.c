// SPDX-License-Identifier: GPL-2.0-only
#include <stdlib.h>
#include <string.h>

#include "runner/compare/compare.h"
#include "runner/compare/saved_log.h"
#include "runner/output.h"
#include "runner/string_list.h"
#include "runner/util.h"

enum change {
	NEWLY_FAILING,
	NEWLY_SKIPPED,
	MISSING,
	FIXED,
	NO_CHANGE
};

static const char *const titles[] = { "Newly failing", "Newly skipped", "Missing", "Fixed" };

static int by_name(const void *left, const void *right)
{
	const struct saved_result *a = left, *b = right;

	return strcmp(a->name, b->name);
}

/* Of results that share a name, as in a log of several runs, the worst comes first. */
static int by_name_then_worst(const void *left, const void *right)
{
	static const int rank[NR_OUTCOMES] = {
		[FAIL] = 0, [XFAIL] = 1, [SKIP] = 2, [XPASS] = 3, [PASS] = 4
	};
	const struct saved_result *a = left, *b = right;

	return by_name(a, b) ?: rank[a->outcome] - rank[b->outcome];
}

static bool passes(const struct saved_result *result)
{
	return result->outcome == PASS || result->outcome == XPASS;
}

/* Either may be NULL. */
static enum change change_of(const struct saved_result *old, const struct saved_result *new)
{
	if (!new)
		return MISSING;
	if (new->outcome == FAIL)
		return old && old->outcome == FAIL ? NO_CHANGE : NEWLY_FAILING;
	if (!old)
		return NO_CHANGE;
	if (new->outcome == XFAIL)
		return passes(old) ? NEWLY_FAILING : NO_CHANGE;
	if (new->outcome == SKIP)
		return old->outcome == SKIP ? NO_CHANGE : NEWLY_SKIPPED;
	return old->outcome == FAIL || old->outcome == XFAIL ? FIXED : NO_CHANGE;
}

static bool load(struct saved_log *log, const char *path)
{
	size_t kept = 0;

	saved_log_read(log, path);
	if (log->count)
		qsort(log->results, log->count, sizeof(*log->results), by_name_then_worst);
	for (size_t i = 0; i < log->count; i++) {
		if (kept && !by_name(&log->results[kept - 1], &log->results[i]))
			free(log->results[i].name);
		else
			log->results[kept++] = log->results[i];
	}
	log->count = kept;

	if (!log->planned)
		output_printf(&tap_stream, "%s is incomplete: it lacks the start of the run", path);
	else if (log->reported < log->planned)
		output_printf(&tap_stream, "%s is incomplete: it has %lu of %lu results", path,
			      log->reported, log->planned);
	return log->planned && log->reported >= log->planned;
}

int compare_runs(const char *old_path, const char *new_path)
{
	static struct strings changed[NO_CHANGE];
	static struct saved_log old, new;
	bool good = load(&old, old_path);

	good &= load(&new, new_path);
	for (size_t i = 0, j = 0; i < old.count || j < new.count;) {
		int order = i == old.count ? 1 :
			    j == new.count ? -1 :
					     by_name(&old.results[i], &new.results[j]);
		const struct saved_result *before = order <= 0 ? &old.results[i++] : NULL;
		const struct saved_result *after = order >= 0 ? &new.results[j++] : NULL;
		enum change change = change_of(before, after);
		const char *name = after ? after->name : before ? before->name : "";

		/* The runner's own results depend on its options. */
		if (change != NO_CHANGE && !(change == MISSING && starts_with(name, "runner:")))
			strings_add(&changed[change], name);
	}

	for (int change = 0; change < NO_CHANGE; change++) {
		output_printf(&tap_stream, "%s: %zu", titles[change], changed[change].count);
		for (size_t i = 0; i < changed[change].count; i++)
			output_printf(&tap_stream, "  %s", changed[change].at[i]);
		good &= change == FIXED || !changed[change].count;
	}
	output_flush(&tap_stream);
	return !good || output_failed();
}
