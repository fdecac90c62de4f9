// SPDX-License-Identifier: GPL-2.0-only
/* Errors, allocation and strings. */
#include <ctype.h>
#include <errno.h>
#include <limits.h>
#include <search.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "runner/supervisor.h"

static void print_error(const char *fmt, va_list args)
{
	char text[2 * MAX_LINE];

	vsnprintf(text, sizeof(text), fmt, args);
	/* Labs merge stderr into the TAP stream, so a message stays on one line. */
	for (char *c = text; *c; c++)
		if (iscntrl((unsigned char)*c))
			*c = '?';
	fprintf(stderr, "run_tests.sh: %s\n", text);
}

void warn_user(const char *fmt, ...)
{
	va_list args;

	va_start(args, fmt);
	print_error(fmt, args);
	va_end(args);
}

void die(const char *fmt, ...)
{
	va_list args;

	va_start(args, fmt);
	print_error(fmt, args);
	va_end(args);
	exit(1);
}

void *checked(void *allocation)
{
	if (!allocation)
		die("out of memory");
	return allocation;
}

char *format(const char *fmt, ...)
{
	va_list args;
	char *text;

	va_start(args, fmt);
	if (vasprintf(&text, fmt, args) < 0)
		text = NULL;
	va_end(args);
	return checked(text);
}

bool starts_with(const char *text, const char *prefix)
{
	return !strncmp(text, prefix, strlen(prefix));
}

char *trim(char *text)
{
	size_t len = strlen(text);

	while (len && isspace((unsigned char)text[len - 1]))
		text[--len] = '\0';
	while (isspace((unsigned char)*text))
		text++;
	return text;
}

void replace_char(char *text, char from, char to)
{
	while ((text = strchr(text, from)))
		*text++ = to;
}

bool parse_seconds(const char *text, int *seconds)
{
	char *end;
	long value;

	errno = 0;
	value = strtol(text, &end, 10);
	if (!isdigit((unsigned char)*text) || *end || errno || value > INT_MAX)
		return false;
	*seconds = value;
	return true;
}

void strings_add(struct strings *list, const char *text)
{
	list->at = checked(realloc(list->at, (list->count + 2) * sizeof(*list->at)));
	list->at[list->count++] = checked(strdup(text));
	list->at[list->count] = NULL;
}

void strings_add_words(struct strings *list, const char *text)
{
	char *copy = checked(strdup(text));
	char *rest = copy, *word;

	while ((word = strsep(&rest, " \t\r\n")))
		if (*word)
			strings_add(list, word);
	free(copy);
}

void strings_free(struct strings *list)
{
	while (list->count)
		free(list->at[--list->count]);
	free(list->at);
	list->at = NULL;
}

static int compare_strings(const void *a, const void *b)
{
	return strcmp(a, b);
}

/* Add a copy of @text to a tsearch() tree. Returns false if it was there already. */
bool set_add(void **set, const char *text)
{
	if (tfind(text, set, compare_strings))
		return false;
	checked(tsearch(checked(strdup(text)), set, compare_strings));
	return true;
}

long long now_ms(void)
{
	struct timespec now;

	clock_gettime(CLOCK_MONOTONIC, &now);
	return now.tv_sec * 1000LL + now.tv_nsec / 1000000;
}
