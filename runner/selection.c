// SPDX-License-Identifier: GPL-2.0-only
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "runner/case_names.h"
#include "runner/list.h"
#include "runner/options.h"
#include "runner/selection.h"
#include "runner/selector.h"
#include "runner/string_list.h"
#include "runner/test.h"
#include "runner/util.h"

/* An argument that asks for tests or cases. */
struct request {
	const char *text;
	bool (*names_test)(const char *text, const struct test *test);
	bool met;
};

static struct request *requests;
static size_t nr_requests;

static bool is_id(const char *id, const struct test *test)
{
	return !strcmp(id, test->id);
}

static bool is_collection(const char *collection, const struct test *test)
{
	return !strcmp(collection, test->collection);
}

static void add_requests(const struct strings *arguments,
			 bool (*names_test)(const char *text, const struct test *test))
{
	for (size_t i = 0; i < arguments->count; i++) {
		requests = room_for_one_more(requests, nr_requests, sizeof(*requests));
		requests[nr_requests++] =
			(struct request){ .text = arguments->at[i], .names_test = names_test };
	}
}

static bool whole_test_wanted(const struct test *test)
{
	bool wanted = !nr_requests;

	for (size_t i = 0; i < nr_requests; i++)
		if (requests[i].names_test(requests[i].text, test))
			wanted = requests[i].met = true;
	return wanted;
}

/* With no @case_name, any request for a case of the test is taken on trust. */
static bool case_wanted(const struct test *test, const char *case_name)
{
	bool wanted = false;

	for (size_t i = 0; i < nr_requests; i++) {
		const char *text = requests[i].text;

		if (requests[i].names_test != is_collection &&
		    (case_name ? selector_matches_case(text, test, case_name) :
				 !!selector_case_part(text, test)))
			wanted = requests[i].met = true;
	}
	return wanted;
}

/* With no @case_name, whether the whole test is. */
static bool left_out(const struct test *test, const char *case_name)
{
	for (size_t i = 0; i < options.skips.count; i++) {
		const char *skip = options.skips.at[i];

		if (selector_matches(skip, test) ||
		    (case_name && selector_matches_case(skip, test, case_name)))
			return true;
	}
	return false;
}

static bool names_a_case(const struct strings *arguments, const struct test *test)
{
	for (size_t i = 0; i < arguments->count; i++)
		if (selector_case_part(arguments->at[i], test))
			return true;
	return false;
}

/* Returns whether anything of @test is to run. */
static bool select_cases(struct test *test, bool whole)
{
	struct strings all = {};
	bool any;

	/* A binary that cannot even list its cases stays, so that the run shows its failure. */
	if (!case_names_list(test, &all))
		return case_wanted(test, NULL) || whole;

	for (size_t i = 0; i < all.count; i++)
		if ((case_wanted(test, all.at[i]) || whole) && !left_out(test, all.at[i]))
			strings_add(&test->only_cases, all.at[i]);
	any = all.count ? test->only_cases.count : whole;
	if (test->only_cases.count == all.count)
		strings_free(&test->only_cases);
	strings_free(&all);
	return any;
}

static bool select_test(struct test *test)
{
	bool wanted = whole_test_wanted(test), excluded = left_out(test, NULL);

	if (names_a_case(&options.selectors, test) || names_a_case(&options.tests, test) ||
	    (wanted && !excluded && names_a_case(&options.skips, test)))
		wanted = select_cases(test, wanted);
	return wanted && !excluded;
}

/* A lab's skip list or shard may leave an installed collection with no entry. */
static bool collection_installed(const char *collection)
{
	char *folder = xasprintf("%s/%s/", options.tree, collection);
	bool installed = *collection && !access(folder, F_OK);

	free(folder);
	return installed;
}

static void refuse_unmet(const struct request *request, const char *path, const struct test *tests,
			 size_t count)
{
	const char *text = request->text;

	if (request->names_test == is_collection) {
		if (!collection_installed(text))
			die("no collection '%s' in %s", text, path);
		return;
	}
	for (size_t i = 0; i < count; i++)
		if (selector_case_part(text, &tests[i]))
			die("'%s' selects no case (--list-cases lists them)", text);
	if (request->names_test == is_id)
		die("no test '%s' in %s (-l lists them)", text, path);
	die("'%s' selects no test in %s (-l lists them)", text, path);
}

size_t selection_load(struct test **tests)
{
	static struct test *listed;
	char *path = xasprintf("%s/kselftest-list.txt", options.tree);
	size_t count = list_read(path, &listed), kept = 0;

	add_requests(&options.tests, is_id);
	add_requests(&options.collections, is_collection);
	add_requests(&options.selectors, selector_matches);
	*tests = NULL;
	for (size_t i = 0; i < count; i++) {
		if (!select_test(&listed[i]))
			continue;
		*tests = room_for_one_more(*tests, kept, sizeof(**tests));
		(*tests)[kept++] = listed[i];
	}
	for (size_t i = 0; i < nr_requests; i++)
		if (!requests[i].met)
			refuse_unmet(&requests[i], path, listed, count);
	free(path);
	return kept;
}
