// SPDX-License-Identifier: GPL-2.0-only
/* One result for each binary, however often it ran, in the format that was chosen. */
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "runner/supervisor.h"

static const struct format *const formats[] = { &tap_format, &ktap_format, &junit_format,
						&terminal_format };

static size_t reported;
static bool failed;

void report_choose(const char *name)
{
	for (size_t i = 0; i < ARRAY_SIZE(formats); i++) {
		if (!strcasecmp(name, formats[i]->name)) {
			options.format = formats[i];
			return;
		}
	}
	die("--format is tap, ktap, junit or terminal, not '%s'", name);
}

void report_announce(struct job *job)
{
	if (options.format->streams && job->run == 1 && !job->announced)
		tap_announce(&tap_stream, job->cases.test);
	job->announced = true;
}

int report_progress(struct job *const *running, size_t count, int timeout)
{
	return options.format->progress ? options.format->progress(running, count, timeout) :
					  timeout;
}

static void release(struct job *job)
{
	if (job->cases.log)
		log_close(job);
	cases_free(&job->cases);
	free(job);
}

/* Returns the run to show, once the last has ended: the first that failed, or else the first. */
static struct job *merge_runs(struct job *job)
{
	static unsigned int ran, failures;
	static struct job *kept;
	bool fails = job->verdict.outcome == FAIL, last = job->run == options.repeat;
	struct job *shown;

	if (!kept)
		ran = failures = 0;
	ran += !!job->cases.log;
	failures += fails && job->cases.log;
	shown = !kept || (fails && kept->verdict.outcome != FAIL) ? job : kept;
	if (kept)
		release(shown == job ? kept : job);
	kept = last ? NULL : shown;
	if (!last)
		return NULL;

	if (shown->cases.log)
		tap_note(shown->cases.log, "%u of %u runs failed; this is run %u", failures, ran,
			 shown->run);
	shown->failed_runs = failures;
	return shown;
}

static void report(const struct job *job)
{
	failed |= job->verdict.outcome == FAIL;
	options.format->result(++reported, job);
}

void report_job(struct job *job)
{
	if (options.repeat > 1 && !(job = merge_runs(job)))
		return;
	if (job->cases.log)
		log_deliver(job);
	totals_add(job);
	report(job);
	release(job);
}

void report_own(const char *name, enum outcome outcome, const char *why)
{
	struct test test = { .id = "", .collection = "runner", .name = (char *)name };
	struct job *job = checked(calloc(1, sizeof(*job)));

	job->cases.test = &test;
	job->verdict.outcome = outcome;
	snprintf(job->verdict.why, sizeof(job->verdict.why), "%s", why);
	report(job);
	free(job);
}

bool report_failed(void)
{
	return failed;
}

/* A verdict that no case accounts for: readers of cases alone must see it too. */
bool verdict_needs_case(const struct job *job)
{
	return !job->cases.nr_results ||
	       (job->verdict.outcome == FAIL && (!job->cases.count[FAIL] || job->kernel));
}
