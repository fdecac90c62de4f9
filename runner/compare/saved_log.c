// SPDX-License-Identifier: GPL-2.0-only
#include <ctype.h>
#include <errno.h>
#include <regex.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "runner/compare/saved_log.h"
#include "runner/outcome.h"
#include "runner/result_line.h"
#include "runner/tap_line.h"
#include "runner/util.h"

#define SECONDS "\\[ *[0-9]+\\.[0-9]+\\]"
#define DATE "[0-9]{2,4}[-/.][0-9]{1,2}[-/.][0-9]{1,4}[T ]"
#define TIME "[0-9]{1,2}:[0-9]{2}:[0-9]{2}([.,][0-9]+)?(Z|[-+][0-9:]+)?"
#define SYSLOG_DATE "[A-Z][a-z]{2} +[0-9]{1,2} "

/* What stands before a line: a byte order mark, time stamps, a kernel level or task. */
static const char before_line[] = "^(\xef\xbb\xbf|\xff\xfe|\xfe\xff|<[0-9]+>|[ \t]*(" SECONDS
				  "|\\[ *[TC][0-9]+\\]|[0-9]+\\.[0-9]{3,} |"
				  "\\[?(" DATE "|" SYSLOG_DATE ")?" TIME "\\]?:?( *\\|)?) ?)+";

static regex_t prefix, kernel_message;

static void drop_controls(char *line, size_t len)
{
	char *to = line;

	for (const char *from = line; from < line + len; from++) {
		if (*from == '\033' && from[1] == '[')
			from += 2 + strspn(from + 2, "0123456789;?");
		else if (*from && *from != '\r' && *from != '\n')
			*to++ = *from;
	}
	*to = '\0';
}

/* LAVA's own log has a YAML map for each line. */
static char *unwrap(char *line)
{
	char *text = starts_with(line, "- {") || *line == '{' ? strstr(line, "\"msg\": \"") : NULL,
	     *to;

	if (!text)
		return line;
	for (to = line, text += strlen("\"msg\": \""); *text && *text != '"'; text++) {
		if (*text != '\\' || !text[1])
			*to++ = *text;
		else if (*++text != 'r')
			*to++ = *text;
	}
	*to = '\0';
	return line;
}

static char *clean(char *line, size_t len)
{
	regmatch_t match;

	drop_controls(line, len);
	line = unwrap(line);
	if (!regexec(&prefix, line, 1, &match, 0))
		line += match.rm_eo;
	if (!regexec(&kernel_message, line, 1, &match, 0))
		line[match.rm_so] = '\0';
	return line;
}

static void add_result(struct saved_log *log, char *name, enum outcome outcome)
{
	log->results = checked(realloc(log->results, (log->count + 1) * sizeof(*log->results)));
	log->results[log->count++] = (struct saved_result){ name, outcome };
}

/* "selftests: perf: NAME" as "perf:NAME". */
static char *id_of(char *title)
{
	char *id = xasprintf("%s", trim(title + strlen(TAP_TITLE))), *space = strstr(id, ": ");

	if (space)
		memmove(space + 1, space + 2, strlen(space + 2) + 1);
	return id;
}

static void take_line(struct saved_log *log, char *line, char **test)
{
	struct result_line result;

	/* After the run, Linaro's script repeats what each failed test printed. */
	if (strstr(line, "<LAVA_SIGNAL_STARTTC ") || strstr(line, "<LAVA_SIGNAL_ENDTC "))
		log->replaying = strstr(line, "<LAVA_SIGNAL_STARTTC ");
	if (log->replaying)
		return;

	if (starts_with(line, "1..") && isdigit((unsigned char)line[3])) {
		log->planned += strtoul(line + 3, NULL, 10);
	} else if (starts_with(line, "# " TAP_TITLE)) {
		free(*test);
		*test = id_of(line + 2);
	} else if (starts_with(line, "# ") && *test && result_line_parse(line + 2, &result)) {
		add_result(log, xasprintf("%s:%s", *test, result.name), result.outcome);
	} else if (result_line_parse(line, &result) && starts_with(result.name, TAP_TITLE)) {
		if (result.outcome == FAIL && (starts_with(result.reason, "not run") ||
					       starts_with(result.reason, "interrupted")))
			return;
		log->reported++;
		add_result(log, id_of(result.name), result.outcome);
	}
}

/* A line ends with LF or CR. The last counts only if it is whole. */
static void take_stream(struct saved_log *log, FILE *stream)
{
	static char line[4 * MAX_LINE];
	char *test = NULL;
	size_t len = 0;

	for (int c; (c = getc(stream)) != EOF;) {
		if (c == '\n' || c == '\r') {
			take_line(log, clean(line, len), &test);
			len = 0;
		} else if (len < sizeof(line) - 2) {
			line[len++] = c;
			line[len] = '\0';
		}
	}
	free(test);
}

void saved_log_read(struct saved_log *log, const char *path)
{
	FILE *stream = fopen(path, "re");

	*log = (struct saved_log){};
	if (regcomp(&prefix, before_line, REG_EXTENDED) ||
	    regcomp(&kernel_message, "(<[0-9]+>)?" SECONDS, REG_EXTENDED))
		die("out of memory");
	if (stream)
		take_stream(log, stream);
	if (!stream || ferror(stream))
		die("cannot read %s: %s", path, strerror(errno));
	if (!log->planned && !log->count)
		die("%s holds no TAP of a run", path);
	fclose(stream);
	regfree(&prefix);
	regfree(&kernel_message);
}
