/* SPDX-License-Identifier: GPL-2.0-only */
/* Read the files that people edit: settings, the list of tests, lists of patterns. */
#ifndef RUNNER_TEXTFILE_H
#define RUNNER_TEXTFILE_H

#include <stdbool.h>

#include "defects/lines.h"
#include "runner/string_list.h"
#include "runner/util.h"

struct textfile {
	const char *path;
	struct lines lines;
};

/* Returns false if there is no such file. */
bool textfile_open(struct textfile *file, const char *path);
/* The next line that is neither blank nor a comment, trimmed. Closes the file at its end. */
char *textfile_next(struct textfile *file);
/* As in the shell, a comment starts with a "#" that follows a blank. */
char *strip_comment(char *line);
/* Takes the blanks from around each colon: "perf : a_test" is "perf:a_test". */
char *close_up(char *line);
/* Adds the entries of a list that an option names. */
void textfile_read_list(const char *option, const char *path, struct strings *entries);

#endif
