// SPDX-License-Identifier: GPL-2.0-only
/* Read kselftest-list.txt and keep the entries that the command line selects. */
#include <search.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "runner/supervisor.h"

typedef bool matcher(const char *argument, const struct test *test);

static bool id_matches(const char *id, const struct test *test)
{
	return !strcmp(id, test->id);
}

static bool collection_matches(const char *collection, const struct test *test)
{
	return !strcmp(collection, test->collection);
}

static bool any_argument(const struct strings *arguments, matcher *matches, const struct test *test)
{
	for (size_t i = 0; i < arguments->count; i++)
		if (matches(arguments->at[i], test))
			return true;
	return false;
}

static bool any_test(const char *argument, matcher *matches, const struct test *tests, size_t count)
{
	for (size_t i = 0; i < count; i++)
		if (matches(argument, &tests[i]))
			return true;
	return false;
}

/* An entry that is listed twice is kept once: dashboards would merge the two results. */
static size_t read_list(const char *path, struct test **tests)
{
	struct textfile file;
	void *seen = NULL;
	size_t count = 0;
	char *line;

	if (!textfile_open(&file, path))
		die("%s is missing", path);
	*tests = NULL;
	while ((line = textfile_next(&file))) {
		char *colon = strchr(close_up(strip_comment(line)), ':');

		if (!colon || colon == line || !colon[1])
			die("%s:%u: expected COLLECTION:TEST, not '%s'", path, file.line_number,
			    line);
		if (!set_add(&seen, line))
			continue;
		if (!(count & (count - 1)))
			*tests = checked(realloc(*tests, (2 * count + 1) * sizeof(**tests)));
		(*tests)[count++] = (struct test){
			.id = checked(strdup(line)),
			.collection = checked(strndup(line, colon - line)),
			.name = checked(strdup(colon + 1)),
		};
	}
	tdestroy(seen, free);
	return count;
}

/* A lab's skip list or shard may leave an installed collection with no entry. */
static bool collection_installed(const char *collection)
{
	char *folder = format("%s/%s/", options.tree, collection);
	bool installed = *collection && !access(folder, F_OK);

	free(folder);
	return installed;
}

static void check_arguments(const char *path, const struct test *tests, size_t count)
{
	for (char **id = options.tests.at; id && *id; id++)
		if (!any_test(*id, id_matches, tests, count))
			die("no test '%s' in %s (-l lists them)", *id, path);
	for (char **name = options.collections.at; name && *name; name++)
		if (!any_test(*name, collection_matches, tests, count) &&
		    !collection_installed(*name))
			die("no collection '%s' in %s", *name, path);
	for (char **selector = options.selectors.at; selector && *selector; selector++)
		if (!any_test(*selector, selector_matches, tests, count))
			die("'%s' selects no test in %s (-l lists them)", *selector, path);
}

static bool selected(const struct test *test)
{
	if (any_argument(&options.skips, selector_matches, test))
		return false;
	if (!options.tests.count && !options.collections.count && !options.selectors.count)
		return true;
	return any_argument(&options.tests, id_matches, test) ||
	       any_argument(&options.collections, collection_matches, test) ||
	       any_argument(&options.selectors, selector_matches, test);
}

/* The selected tests, in the order of the list. */
size_t list_load(struct test **tests)
{
	char *path = format("%s/kselftest-list.txt", options.tree);
	size_t count = read_list(path, tests), kept = 0;

	check_arguments(path, *tests, count);
	for (size_t i = 0; i < count; i++) {
		struct test *test = &(*tests)[i];

		if (selected(test)) {
			(*tests)[kept++] = *test;
		} else {
			free(test->id);
			free(test->collection);
			free(test->name);
		}
	}
	free(path);
	return kept;
}

void list_mark_alone(struct test *tests, size_t count)
{
	void *collections = NULL;

	for (size_t first = 0; first < count; first++) {
		const char *collection = tests[first].collection;
		struct textfile file;
		char *path, *name;

		if (!set_add(&collections, collection))
			continue;
		path = format("%s/%s/run-alone", options.tree, collection);
		for (bool found = textfile_open(&file, path);
		     found && (name = textfile_next(&file));) {
			for (size_t i = first; i < count; i++)
				tests[i].alone |= !strcmp(tests[i].name, name) &&
						  !strcmp(tests[i].collection, collection);
		}
		free(path);
	}
	tdestroy(collections, free);
}
