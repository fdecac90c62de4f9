// SPDX-License-Identifier: GPL-2.0-only
/* What must hold after regrouping any string. The strings are random, from a fixed seed. */
#include "harness/mock/intel.h"
#include "harness/lib/test.h"

#define STRINGS 20000
#define TEXT_MAX 2048

TABLE_FIXTURE(cpu, enum mock_cpu mock;);
VARIANT(cpu, ice_lake, ICE_LAKE);
VARIANT(cpu, sapphire_rapids, SAPPHIRE_RAPIDS);
VARIANT(cpu, alder_lake, ALDER_LAKE);

static unsigned short seed[3] = { 1, 2, 3 };
static char text[TEXT_MAX];

#define PICK(array) array[nrand48(seed) % ARRAY_SIZE(array)]

static void make_string(void)
{
	static const char *const events[] = {
		"slots",	  "topdown-retiring", "topdown-bad-spec", "r8200",
		"r8700",	  "instructions",     "cycles",		  "cs",
		"r400/period=9/",
	};
	static const char *const modifiers[] = { "", "", "", "", ":u", ":D", ":e" };
	static const int sizes[] = { 0, 0, 0, 1, 2, 2, 3, 4 };
	char *end = text;

	for (long items = 1 + nrand48(seed) % 5; items--; end = stpcpy(end, items ? "," : "")) {
		int size = PICK(sizes);

		end = stpcpy(end, size ? "{" : "");
		for (int left = size ?: 1; left--; end = stpcpy(end, left ? "," : ""))
			end = stpcpy(stpcpy(end, PICK(events)), PICK(modifiers));
		if (size)
			end = stpcpy(stpcpy(end, "}"), PICK(modifiers));
	}
}

/* The rules are restated here from the kernel's behaviour, without pmu/topdown.h. */
static u64 code(const struct listed_event *listed)
{
	return listed->event.attr.type == PERF_TYPE_RAW ? listed->event.attr.config : 0;
}

static bool is_slots(const struct listed_event *listed)
{
	return code(listed) == 0x400;
}

static bool is_metric(const struct listed_event *listed)
{
	return code(listed) >= 0x8000 && code(listed) <= 0x8700;
}

static bool clash(const struct listed_event *a, const struct listed_event *b)
{
	if (is_slots(a) && is_metric(b))
		return a->event.attr.sample_period;
	return code(a) == code(b) && (is_slots(a) || is_metric(a));
}

static bool has_clash(const struct event_list *list)
{
	for (size_t i = 0; i < list->nr; i++) {
		for (size_t j = 0; j < list->nr; j++) {
			if (i != j && list->events[i].leader == list->events[j].leader &&
			    clash(&list->events[i], &list->events[j]))
				return true;
		}
	}
	return false;
}

static void expect_valid(const struct event_list *list)
{
	const struct pmu *hardware = NULL;

	ASSERT_THAT(!has_clash(list), "%s: a group has a clash", text);
	for (size_t i = 0; i < list->nr; i++) {
		const struct listed_event *at = &list->events[i];
		bool leads = at->leader == i;

		hardware = leads ? NULL : hardware;
		ASSERT_THAT(leads || (i && at->leader == at[-1].leader), "%s: a group is torn",
			    text);
		ASSERT_THAT(leads || !(at->event.attr.pinned || at->event.attr.exclusive),
			    "%s: a sibling is pinned or exclusive", text);
		ASSERT_THAT(!is_metric(at) || is_slots(&list->events[at->leader]),
			    "%s: a metric is not under slots", text);
		if (at->pmu->core) {
			ASSERT_THAT(!hardware || hardware == at->pmu, "%s: two PMUs in a group",
				    text);
			hardware = at->pmu;
		}
	}
}

/* Each typed event is there once. Anything else is slots, leading a metric. */
static void expect_none_lost(const struct event_list *typed, const struct event_list *list)
{
	bool *matched = calloc(list->nr, sizeof(*matched));

	for (size_t i = 0; i < typed->nr; i++) {
		size_t found = 0;

		for (size_t j = 0; j < list->nr; j++) {
			if (typed->events[i].column == list->events[j].column &&
			    !strcmp(typed->events[i].name, list->events[j].name))
				found += matched[j] = true;
		}
		ASSERT_THAT(found == 1, "%s: %s is there %zu times", text, typed->events[i].name,
			    found);
	}
	for (size_t j = 0; j < list->nr; j++)
		ASSERT_THAT(matched[j] || (is_slots(&list->events[j]) && j + 1 < list->nr &&
					   list->events[j + 1].leader == j),
			    "%s: %s was added", text, list->events[j].name);
	free(matched);
}

static void describe_all(const struct event_list *list, char *all, size_t size)
{
	for (size_t i = 0, used = 0; i < list->nr && used < size; i++) {
		char one[256];

		used += snprintf(all + used, size - used, "%zu %s\n", list->events[i].leader,
				 event_describe(&list->events[i].event, one, sizeof(one)));
	}
}

TEST_F(cpu, properties)
{
	size_t accepted = 0;

	mock_intel(variant->mock);
	for (int i = 0; i < STRINGS; i++) {
		char once[8 * TEXT_MAX], twice[8 * TEXT_MAX];
		struct event_list typed, list;
		struct string_error error;
		bool refused;

		make_string();
		ASSERT_THAT(!event_list_parse(&typed, machine_pmus(), text, &error), "%s: %s", text,
			    error.message);
		refused = event_list_build(&list, machine_pmus(), text, &error);
		ASSERT_THAT(refused == has_clash(&typed), "%s: refused: %d %s", text, refused,
			    error.message);
		if (!refused) {
			accepted++;
			expect_valid(&list);
			expect_none_lost(&typed, &list);
			describe_all(&list, once, sizeof(once));
			ASSERT_OK(event_list_regroup(&list, &error));
			describe_all(&list, twice, sizeof(twice));
			ASSERT_THAT(!strcmp(once, twice),
				    "%s: a second regrouping changes\n%sinto\n%s", text, once,
				    twice);
		}
		event_list_free(&typed);
		event_list_free(&list);
	}
	EXPECT_BETWEEN(STRINGS / 2, STRINGS - 1, accepted);
}

TEST_HARNESS_MAIN
