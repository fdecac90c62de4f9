/* SPDX-License-Identifier: GPL-2.0-only */
/* The lines of a file that people edit, however it was saved. The runner uses this too. */
#ifndef DEFECTS_LINES_H
#define DEFECTS_LINES_H

#include <stdio.h>

struct lines {
	FILE *stream;
	unsigned int number;
	const char *error; /* what is wrong with that line, or NULL */
	char text[4096];
};

/*
 * The next line that is neither blank nor a comment, trimmed. At the end of the file, or after an
 * error, closes the stream and returns NULL.
 */
char *lines_next(struct lines *lines);

/* Takes the white space from both ends. */
char *lines_trim(char *text);

#endif
