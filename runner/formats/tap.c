// SPDX-License-Identifier: GPL-2.0-only
/* The lines of the TAP stream, in the forms that every parser reads alike. */
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <termios.h>

#include "runner/supervisor.h"

const char *outcome_directive(enum outcome outcome)
{
	static const char *const directives[NR_OUTCOMES] = {
		[PASS] = "",	      [FAIL] = "",	  [XFAIL] = " # XFAIL",
		[XPASS] = " # XPASS", [SKIP] = " # SKIP",
	};

	return directives[outcome];
}

/*
 * Linaro's parser strips "#" and white space, Unicode's too, level by level, and
 * parses what is left. The last two would pass for the start of another test.
 */
static bool looks_like_tap(const char *text, size_t len)
{
	static const char *const keywords[] = {
		"ok", "not ok", "TAP version", "Subtest:", "selftests:",
	};

	while (len && (*text == '#' || *text == ' ' || *text == '\t' || *text & 0x80)) {
		text++;
		len--;
	}
	for (size_t i = 0; i < ARRAY_SIZE(keywords); i++)
		if (len >= strlen(keywords[i]) && !memcmp(text, keywords[i], strlen(keywords[i])))
			return true;
	return false;
}

/* Pass on a line of a test's output that is no result, so that none takes it for one. */
void tap_quote(struct output *out, const char *text, size_t len)
{
	output_line(out, looks_like_tap(text, len) ? "# | " : "# ", text, len);
}

/* A remark of the runner's own. */
void tap_note(struct output *out, const char *fmt, ...)
{
	char text[2 * MAX_LINE];
	va_list args;

	va_start(args, fmt);
	vsnprintf(text, sizeof(text), fmt, args);
	va_end(args);
	output_line(out, "# runner: ", text, strlen(text));
}

static char *title_of(const struct test *test)
{
	char *title = format("selftests: %s: %s", test->collection, test->name);

	replace_char(title, '#', '_');
	return title;
}

void tap_announce(struct output *out, const struct test *test)
{
	char *title = title_of(test);

	output_printf(out, "# %s", title);
	output_flush(out);
	/* On a serial line, so that the name is out before the test can take the machine down. */
	tcdrain(out->fd);
	free(title);
}

static void tap_begin(size_t count)
{
	output_printf(&tap_stream, "%s",
		      options.format == &ktap_format ? "KTAP version 1" : "TAP version 13");
	output_printf(&tap_stream, "1..%zu", count);
}

/* A skip gets no reason here: Linaro would add it to the name. */
static void tap_result(size_t number, const struct job *job)
{
	char *title = title_of(job->cases.test);

	if (job->verdict.outcome == FAIL)
		output_printf(&tap_stream, "not ok %zu %s # %s", number, title, job->verdict.why);
	else
		output_printf(&tap_stream, "ok %zu %s%s", number, title,
			      outcome_directive(job->verdict.outcome));
	output_flush(&tap_stream);
	free(title);
}

/* kunit.py reads cases only from an indented block, whose plan is the number really seen. */
static void ktap_result(size_t number, const struct job *job)
{
	const struct cases *cases = &job->cases;
	char *title = title_of(cases->test);

	if (cases->nr_results) {
		output_printf(&tap_stream, "    KTAP version 1");
		output_printf(&tap_stream, "    # Subtest: %s", title);
		output_printf(&tap_stream, "    1..%zu",
			      cases->nr_results + verdict_needs_case(job));
	}
	for (size_t i = 0; i < cases->nr_results; i++) {
		const struct case_result *result = &cases->results[i];

		output_printf(&tap_stream, "    %s %zu %s%s",
			      result->outcome == FAIL ? "not ok" : "ok", i + 1, result->name,
			      outcome_directive(result->outcome));
	}
	if (cases->nr_results && verdict_needs_case(job))
		output_printf(&tap_stream, "    not ok %zu binary # %s", cases->nr_results + 1,
			      job->verdict.why);
	free(title);
	tap_result(number, job);
}

const struct format tap_format = { .name = "tap",
				   .streams = true,
				   .begin = tap_begin,
				   .result = tap_result,
				   .end = totals_print };
const struct format ktap_format = { .name = "ktap",
				    .streams = true,
				    .begin = tap_begin,
				    .result = ktap_result,
				    .end = totals_print };
