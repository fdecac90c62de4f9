// SPDX-License-Identifier: GPL-2.0-only
#include <ctype.h>
#include <errno.h>
#include <stdbool.h>
#include <string.h>

#include "defects/lines.h"

#define UTF8_BOM "\xef\xbb\xbf"
#define UTF8_NO_BREAK_SPACE "\xc2\xa0"

static bool fail(struct lines *lines, const char *error)
{
	lines->error = error;
	return false;
}

/* A line ends with LF, CRLF, CR or the end of the file. */
static bool read_line(struct lines *lines)
{
	size_t len = 0;
	int c;

	lines->number++;
	while ((c = getc(lines->stream)) != EOF && c != '\n' && c != '\r') {
		if (!c)
			return fail(lines, "holds a NUL byte: save the file as UTF-8, not UTF-16");
		if (len == sizeof(lines->text) - 1)
			return fail(lines, "the line is too long");
		lines->text[len++] = (char)c;
	}
	if (ferror(lines->stream))
		return fail(lines, strerror(errno));
	if (c == '\r') {
		int next = getc(lines->stream);

		if (next != '\n')
			ungetc(next, lines->stream);
	}
	lines->text[len] = '\0';
	return c != EOF || len;
}

char *lines_trim(char *text)
{
	size_t len;

	while (isspace((unsigned char)*text))
		text++;
	for (len = strlen(text); len && isspace((unsigned char)text[len - 1]); len--)
		;
	text[len] = '\0';
	return text;
}

/* Text that was pasted from a web page may have these for blanks. */
static void replace_no_break_spaces(char *line)
{
	while ((line = strstr(line, UTF8_NO_BREAK_SPACE))) {
		memmove(line, line + 1, strlen(line));
		*line = ' ';
	}
}

char *lines_next(struct lines *lines)
{
	while (read_line(lines)) {
		char *line = lines->text;

		if (!strncmp(line, UTF8_BOM, strlen(UTF8_BOM)))
			line += strlen(UTF8_BOM);
		replace_no_break_spaces(line);
		line = lines_trim(line);
		if (*line && *line != '#')
			return line;
	}
	fclose(lines->stream);
	return NULL;
}
