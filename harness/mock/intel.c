// SPDX-License-Identifier: GPL-2.0-only
#include <stdio.h>
#include <stdlib.h>

#include "harness/mock/intel.h"
#include "harness/mock/sysfs.h"
#include "harness/require.h"

#define TEXT_MAX 1024
#define BIG_CORE "cpu_core/"
#define SMALL_CORE "cpu_atom/"

/* The formats and events are those that arch/x86/events/intel/core.c puts in sysfs. */
static const char every_core[] =
	"format/event=config:0-7 format/umask=config:8-15 format/edge=config:18 "
	"format/pc=config:19 format/inv=config:23 format/cmask=config:24-31 "
	"format/offcore_rsp=config1:0-63 format/ldlat=config1:0-15 format/frontend=config1:0-23 "
	"events/cpu-cycles=event=0x3c events/instructions=event=0xc0 "
	"events/branch-instructions=event=0xc4 events/branch-misses=event=0xc5";

static const char level_1[] =
	"events/slots=event=0x00,umask=0x4 events/topdown-retiring=event=0x00,umask=0x80 "
	"events/topdown-bad-spec=event=0x00,umask=0x81 "
	"events/topdown-fe-bound=event=0x00,umask=0x82 "
	"events/topdown-be-bound=event=0x00,umask=0x83";

static const char level_2[] = "events/topdown-heavy-ops=event=0x00,umask=0x84 "
			      "events/topdown-br-mispredict=event=0x00,umask=0x85 "
			      "events/topdown-fetch-lat=event=0x00,umask=0x86 "
			      "events/topdown-mem-bound=event=0x00,umask=0x87";

/* The small core's topdown events are ordinary counters. Its type is whichever was free at boot. */
static const char atom[] =
	"type=10 cpus=1 events/topdown-retiring=event=0xc2,umask=0x0 "
	"events/topdown-bad-spec=event=0x73,umask=0x0 events/topdown-fe-bound=event=0x71,umask=0x0 "
	"events/topdown-be-bound=event=0x74,umask=0x0";

void mock_intel(enum mock_cpu cpu)
{
	const char *core = cpu == ALDER_LAKE ? "cpu_core" : "cpu";

	mock_sysfs_begin();
	mock_pmu("software", "type=1");
	mock_pmu(core, "type=4"); /* PERF_TYPE_RAW */
	mock_pmu(core, every_core);
	if (cpu >= ICE_LAKE)
		mock_pmu(core, level_1);
	if (cpu >= SAPPHIRE_RAPIDS)
		mock_pmu(core, level_2);
	if (cpu == SAPPHIRE_RAPIDS)
		mock_pmu(core, "format/metrics_clear=config1:0");
	if (cpu == ALDER_LAKE) {
		mock_pmu(core, "cpus=0");
		mock_pmu("cpu_atom", every_core);
		mock_pmu("cpu_atom", atom);
	}
}

/* Rewrites "cpu_core/NAME/" as "NAME", and "cpu_atom/NAME/" as "atom:NAME". */
static void shorten(char *text)
{
	char *to = text;

	while (*text) {
		if (!strncmp(text, BIG_CORE, strlen(BIG_CORE))) {
			text += strlen(BIG_CORE);
		} else if (!strncmp(text, SMALL_CORE, strlen(SMALL_CORE))) {
			to = mempcpy(to, "atom:", strlen("atom:"));
			text += strlen(SMALL_CORE);
		} else if (*text++ != '/') {
			*to++ = text[-1];
		}
	}
	*to = '\0';
}

static int compare_groups(const void *a, const void *b)
{
	return strcmp(*(char *const *)a, *(char *const *)b);
}

static void sort_groups(char *text)
{
	char copy[TEXT_MAX], *groups[TEXT_MAX / 2];
	size_t nr = 0, used = 0;

	snprintf(copy, sizeof(copy), "%s", text);
	for (char *at = copy; at;) {
		groups[nr++] = at;
		at = strchr(*at == '{' ? strchr(at, '}') : at, ',');
		if (at)
			*at++ = '\0';
	}
	qsort(groups, nr, sizeof(*groups), compare_groups);
	for (size_t i = 0; i < nr; i++)
		used += snprintf(text + used, TEXT_MAX - used, "%s%s", i ? "," : "", groups[i]);
}

void expect_grouping(const char *input, const char *expected)
{
	char actual[TEXT_MAX], wanted[TEXT_MAX];
	struct string_error error;
	struct event_list list;
	int err = event_list_build(&list, machine_pmus(), input, &error);

	if (!check_at(HERE, !err, "%s: refused: %s", input, error.message))
		return;
	event_list_format(&list, actual, sizeof(actual));
	snprintf(wanted, sizeof(wanted), "%s", expected);
	if (pmus_hybrid(machine_pmus())) {
		shorten(actual);
		sort_groups(actual);
		sort_groups(wanted);
	}
	EXPECT_THAT(!strcmp(wanted, actual), "%s: expected %s, got %s", input, wanted, actual);
	event_list_free(&list);
}
