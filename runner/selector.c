// SPDX-License-Identifier: GPL-2.0-only
/* Match what a user types for a folder or a test against a listed test. */
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#include "runner/supervisor.h"

/* The build names FOLDER/SUBFOLDER/TEST.c FOLDER-SUBFOLDER-TEST. */
static bool path_matches(const char *path, const char *name)
{
	char *flat = checked(strdup(path));
	size_t len = strlen(flat);
	char *folder;
	bool match;

	while (len && flat[len - 1] == '/')
		flat[--len] = '\0';
	if (len > 2 && !strcmp(flat + len - 2, ".c"))
		flat[len - 2] = '\0';
	replace_char(flat, '/', '-');

	folder = format("%s-*", flat);
	match = len && (!fnmatch(flat, name, 0) || !fnmatch(folder, name, 0));
	free(folder);
	free(flat);
	return match;
}

/* A name, source path, folder or glob, alone or after "COLLECTION:" or "COLLECTION/". */
bool selector_matches(const char *selector, const struct test *test)
{
	size_t len = strlen(test->collection);

	while (starts_with(selector, "./"))
		selector += 2;
	if (!strcmp(selector, test->name) || path_matches(selector, test->name))
		return true;

	if (!starts_with(selector, test->collection))
		return false;
	selector += len;
	if (*selector && *selector != ':' && *selector != '/')
		return false;
	if (*selector)
		selector++;
	return !*selector || !strcmp(selector, test->name) || path_matches(selector, test->name);
}
