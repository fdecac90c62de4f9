// SPDX-License-Identifier: GPL-2.0-only
/*
 * Every event that this machine's sysfs names is made of its PMU's own formats, and so parses. A
 * tool cannot encode one that uses a missing field, or a value too wide for its field. The rule is
 * that of Documentation/ABI/testing/sysfs-bus-event_source-devices-events, and perf checks the
 * same in test__pmu_events() of tools/perf/tests/parse-events.c.
 */
#include "harness/lib/test.h"
#include "pmu/event_list.h"

/* "PMU/ALIAS/", with 0 for each field that the alias leaves to the user. */
static void spell_event(char *text, size_t size, const struct pmu *pmu,
			const struct pmu_alias *alias)
{
	char *terms = strdup(alias->terms), *rest = terms, *term;
	size_t used = snprintf(text, size, "%s/%s", pmu->name, alias->name);

	while ((term = strsep(&rest, ",")) && used < size) {
		if (strstr(term, "=?"))
			used += snprintf(text + used, size - used, ",%.*s0", (int)strlen(term) - 1,
					 term);
	}
	ASSERT_LT(used, size);
	snprintf(text + used, size - used, "/");
	free(terms);
}

TEST(every_alias_parses)
{
	size_t aliases = 0;

	for_each_pmu(pmu, machine_pmus()) {
		for (size_t i = 0; !pmu->error && i < pmu->nr_aliases; i++, aliases++) {
			struct string_error error;
			struct event_list list;
			char text[1024];
			int err;

			spell_event(text, sizeof(text), pmu, &pmu->aliases[i]);
			err = event_list_parse(&list, machine_pmus(), text, &error);
			EXPECT_THAT(!err, "%s: %s", text, error.message);
			EXPECT_THAT(
				err || (list.nr == 1 && list.events->event.attr.type == pmu->type),
				"%s is not one event of its PMU", text);
			event_list_free(&list);
		}
	}
	REQUIRE_FEATURE(FEATURE_NAMED_EVENTS, aliases, "needs a PMU that names events in sysfs");
}

TEST_HARNESS_MAIN
