// SPDX-License-Identifier: GPL-2.0-only
/* The lines of the TAP stream, in the forms that every parser reads alike. */
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "supervisor.h"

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
	free(title);
}

/* @why is for a failure. A skip gets no reason here: Linaro would add it to the name. */
void tap_result(size_t number, const struct test *test, enum outcome outcome, const char *why)
{
	char *title = title_of(test);

	if (outcome == FAIL)
		output_printf(&tap_stream, "not ok %zu %s # %s", number, title, why);
	else if (outcome == PASS)
		output_printf(&tap_stream, "ok %zu %s", number, title);
	else
		output_printf(&tap_stream, "ok %zu %s # %s", number, title,
			      outcome == SKIP ? "SKIP" : "XFAIL");
	output_flush(&tap_stream);
	free(title);
}
