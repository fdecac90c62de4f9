// SPDX-License-Identifier: GPL-2.0-only
#include <errno.h>
#include <string.h>

#include "runner/string_list.h"
#include "runner/textfile.h"
#include "runner/util.h"

#define UTF8_BOM "\xef\xbb\xbf"

bool textfile_open(struct textfile *file, const char *path)
{
	file->path = path;
	file->line_number = 0;
	file->stream = fopen(path, "re");
	if (!file->stream && errno != ENOENT && errno != ENOTDIR)
		die("cannot read %s: %s", path, strerror(errno));
	return file->stream;
}

/* A line ends with LF, CRLF, CR or the end of the file. */
static bool read_line(struct textfile *file)
{
	size_t len = 0;
	int c;

	file->line_number++;
	while ((c = getc(file->stream)) != EOF && c != '\n' && c != '\r') {
		if (!c)
			die("%s:%u: holds a NUL byte: save the file as UTF-8, not UTF-16",
			    file->path, file->line_number);
		if (len == sizeof(file->line) - 1)
			die("%s:%u: the line is too long", file->path, file->line_number);
		file->line[len++] = c;
	}
	if (ferror(file->stream))
		die("cannot read %s: %s", file->path, strerror(errno));
	if (c == '\r') {
		int next = getc(file->stream);

		if (next != '\n')
			ungetc(next, file->stream);
	}
	file->line[len] = '\0';
	return c != EOF || len;
}

char *textfile_next(struct textfile *file)
{
	while (read_line(file)) {
		char *line = file->line;

		if (starts_with(line, UTF8_BOM))
			line += strlen(UTF8_BOM);
		line = trim(line);
		if (*line && *line != '#')
			return line;
	}
	fclose(file->stream);
	return NULL;
}

char *strip_comment(char *line)
{
	for (char *c = line; *c; c++) {
		if ((*c == ' ' || *c == '\t') && c[1] == '#') {
			*c = '\0';
			break;
		}
	}
	return trim(line);
}

char *close_up(char *line)
{
	for (char *colon = line; (colon = strchr(colon, ':')); colon++) {
		char *rest = colon + 1 + strspn(colon + 1, " \t");

		while (colon > line && (colon[-1] == ' ' || colon[-1] == '\t'))
			colon--;
		*colon = ':';
		memmove(colon + 1, rest, strlen(rest) + 1);
	}
	return line;
}

void textfile_read_list(const char *option, const char *path, struct strings *entries)
{
	struct textfile file;
	char *line;

	if (!textfile_open(&file, path))
		die("%s: there is no file '%s'", option, path);
	while ((line = textfile_next(&file)))
		strings_add(entries, close_up(strip_comment(line)));
}
