// SPDX-License-Identifier: GPL-2.0-only
/* Follow one binary's output: pass it on, nested, and count its cases. */
#include <ctype.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "supervisor.h"

/* If @line is the harness's "#  WORD  text", the text. */
static char *harness_remark(char *line, const char *word)
{
	if (*line != '#')
		return NULL;
	line += 1 + strspn(line + 1, " ");
	if (!starts_with(line, word) || line[strlen(word)] != ' ')
		return NULL;
	return trim(line + strlen(word));
}

/* A name with no "#" in it, which no earlier case of this binary has. */
static char *unique_name(struct cases *cases, const char *wanted)
{
	char *name = *wanted ? format("%s", wanted) : format("case %lu", cases->seen);

	replace_char(name, '#', '_');
	while (!set_add(&cases->names, name)) {
		char *taken = name;

		name = format("%s (case %lu)", taken, cases->seen);
		free(taken);
	}
	return name;
}

/* Give the reason a line of its own, unless the harness has. Returns the true outcome. */
static enum outcome take_skip(struct cases *cases, const char *reason, bool required)
{
	if (!*reason)
		reason = *cases->skip_reason ? cases->skip_reason : NO_REASON;
	if (strcmp(reason, cases->skip_reason))
		output_printf(cases->log, "# #      SKIP      %s", reason);

	if (required && !require_excuses(cases->test, reason)) {
		tap_note(cases->log, "required, but skipped: %s", reason);
		return FAIL;
	}
	totals_add_skip(reason);
	return SKIP;
}

static void take_result(struct cases *cases, const struct result_line *result)
{
	static const char *const directive[NR_OUTCOMES] = {
		[PASS] = "",	      [FAIL] = "",	  [XFAIL] = " # XFAIL",
		[XPASS] = " # XPASS", [SKIP] = " # SKIP",
	};
	enum outcome outcome = result->outcome;
	const char *reason = result->reason;
	bool required;
	char *name;

	cases->seen++;
	/* ksft_test_result_skip() puts the name after the directive. */
	name = unique_name(cases, *result->name ? result->name : reason);
	required = require_match(cases->test, name);

	if (outcome == SKIP) {
		outcome = take_skip(cases, reason, required);
		reason = "";
	} else if (*reason && !*directive[outcome]) {
		tap_quote(cases->log, reason, strlen(reason));
		reason = "";
	}
	output_printf(cases->log, "# %s %lu %s%s%s%s", outcome == FAIL ? "not ok" : "ok",
		      cases->seen, name, directive[outcome], *reason ? " " : "", reason);

	cases->count[outcome]++;
	totals_add_case(outcome);
	if (outcome == FAIL)
		totals_add_failure(cases->test, name);
	cases->running[0] = '\0';
	cases->skip_reason[0] = '\0';
	free(name);
}

/* Plans add up, since a script may run several programs that each print one. */
static void take_plan(struct cases *cases, char *text)
{
	unsigned long planned = strtoul(text, &text, 10);

	text = trim(text);
	if (*text && *text != '#')
		return;
	cases->has_plan = true;
	cases->planned += planned;
	if (!planned && *text) {
		text = trim(text + 1);
		if (!strncasecmp(text, "SKIP", 4))
			text += strcspn(text, " \t");
		strcpy(cases->skip_reason, trim(text));
	}
}

static void take_remark(struct cases *cases, char *line)
{
	char *text;

	if (starts_with(line, "1..") && isdigit((unsigned char)line[3])) {
		take_plan(cases, line + 3);
	} else if (starts_with(line, "Bail out!")) {
		cases->bailed_out = true;
	} else if ((text = harness_remark(line, "SKIP"))) {
		strcpy(cases->skip_reason, text);
	} else if ((text = harness_remark(line, "RUN"))) {
		size_t len = strlen(text);

		if (len > 4 && !strcmp(text + len - 4, " ...")) {
			text[len - 4] = '\0';
			strcpy(cases->running, text);
		}
	}
}

static void take_line(struct cases *cases)
{
	struct result_line result;
	size_t len = cases->line_len;
	char *line = cases->line;

	while (len && line[len - 1] == '\r')
		len--;
	line[len] = '\0';
	cases->line_len = 0;

	if (cases->folded) {
		output_line(cases->log, "# | ", line, len);
	} else if (result_line_parse(line, &result)) {
		take_result(cases, &result);
	} else if (!strcmp(line, "TAP version 13")) {
		output_line(cases->log, "# ", line, len);
	} else {
		tap_quote(cases->log, line, len);
		take_remark(cases, line);
	}
}

void cases_feed(struct cases *cases, const char *data, size_t len)
{
	for (const char *end = data + len; data < end; data++) {
		if (*data == '\n' || cases->line_len == MAX_LINE) {
			take_line(cases);
			cases->folded = *data != '\n';
		}
		if (*data != '\n')
			cases->line[cases->line_len++] = *data;
	}
	output_flush(cases->log);
}

/* The output has ended. A case that started and gave no result has failed. */
void cases_finish(struct cases *cases)
{
	if (cases->line_len)
		take_line(cases);
	if (*cases->running) {
		struct result_line lost = { .outcome = FAIL, .name = cases->running, .reason = "" };

		tap_note(cases->log, "the binary ended during the case %s", cases->running);
		take_result(cases, &lost);
	}
	tdestroy(cases->names, free);
	cases->names = NULL;
}
