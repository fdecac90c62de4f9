// SPDX-License-Identifier: GPL-2.0-only
#include "event_code_tests/support/x86/topdown_strings.h"

void parse_for_topdown(struct event_list *list, const char *text)
{
	static struct pmu core;
	const struct pmus only = { .list = &core, .nr = 1 };
	struct string_error error;

	if (!core.name) {
		core = *require_topdown();
		core.name = "cpu";
		/* Without a modifier, an event counts kernel mode too. */
		require_access(ACCESS_KERNEL);
	}
	if (event_list_parse(list, &only, text, &error))
		FAIL("cannot parse %s: %s", text, error.message);
}

int open_for_the_host(struct event_list *list, size_t *failed)
{
	for (size_t i = 0; i < list->nr; i++)
		list->events[i].event.attr.exclude_guest = 1;
	return event_list_open(list, failed);
}

int try_as_typed(const char *text, size_t *failed)
{
	struct event_list list;
	int err;

	parse_for_topdown(&list, text);
	err = open_for_the_host(&list, failed);
	event_list_free(&list);
	return err;
}
