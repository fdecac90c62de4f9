// SPDX-License-Identifier: GPL-2.0-only
/* libFuzzer target: event strings, on a made-up hybrid CPU. See tests/fuzz/fuzz.mk. */
#include <stdlib.h>

#include "pmu/event_list.h"

int LLVMFuzzerTestOneInput(const u8 *data, size_t size);

static struct pmu_format formats[] = {
	{ "event", 0, 0xf000000ff },
	{ "umask", 0, 0xff00 },
	{ "edge", 0, 1 << 18 },
	{ "far", 3, ~0ULL },
};

static struct pmu_alias aliases[] = {
	{ "slots", "umask=4", "", 1 },
	{ "topdown-retiring", "umask=0x80", "", 1 },
	{ "open", "event=1,far=?", "J", 2 },
	{ "wrong", "edge=2", "", 1 },
};

static struct pmu list[] = {
	{ "cpu_core", 4, true, { { 1 } }, formats, 4, aliases, 4 },
	{ "cpu_atom", 10, true, { { 2 } }, formats, 2, aliases + 1, 1 },
	{ "software", 1 },
	{ "uncore_imc_0", 20, false, { { 1 } }, formats, 4, aliases + 2, 2 },
	{ "uncore_imc_1", 21, false, { { 1 } }, formats, 1, aliases + 2, 1 },
};

int LLVMFuzzerTestOneInput(const u8 *data, size_t size)
{
	struct pmus pmus = { list, ARRAY_SIZE(list) };
	char *text = strndup((const char *)data, size), once[4096], twice[4096];
	struct string_error error;
	struct event_list events;

	if (event_list_build(&events, &pmus, text, &error)) {
		if (events.nr || !*error.message || !error.column || error.column > size + 1)
			abort();
	} else {
		event_list_format(&events, once, sizeof(once));
		if (event_list_regroup(&events, &error) ||
		    strcmp(once, event_list_format(&events, twice, sizeof(twice))))
			abort();
	}
	event_list_free(&events);
	free(text);
	return 0;
}
