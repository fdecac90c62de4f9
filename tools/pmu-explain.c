// SPDX-License-Identifier: GPL-2.0-only
/* Prints the events that a string stands for and, on request, whether the kernel opens them. */
#include <errno.h>
#include <getopt.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "nvme/pmu.h"
#include "pmu/describe.h"
#include "pmu/file.h"
#include "pmu/refusal.h"
#include "runner/version.h"

#define EXIT_REFUSED 1
#define EXIT_BAD_INPUT 2
#define EXIT_LOST_OUTPUT 2
#define LIST_TEXT_MAX (EVENT_LIST_MAX * 512)
#define CONTEXT 60 /* letters shown on each side of an error */

static const char usage[] =
	"Usage: pmu-explain [--open] [--verbose] STRING\n"
	"Print the events that a perf event string stands for, in the order of opening.\n"
	"\n"
	"  --open     open them, without enabling any, and add the kernel's verdict\n"
	"  --verbose  add a line with every attr field that is set\n"
	"  --version  print the suite's version\n"
	"  --help     print this text\n"
	"\n"
	"Standard error tells how the list was rewritten, and the likely cause of a refusal.\n"
	"SYSFS_PATH replaces /sys.\n"
	"Exit status: 0, or 1 if the kernel refused an event, or 2 for a bad string\n"
	"or any other error.\n";

static void show_error(const char *text, const struct string_error *error)
{
	size_t at = error->column - 1, start = at > CONTEXT ? at - CONTEXT : 0;

	fprintf(stderr, "pmu-explain: column %zu: %s\n  ", error->column, error->message);
	for (size_t i = start; text[i] && i < at + CONTEXT; i++)
		fputc(text[i] >= ' ' && text[i] <= '~' ? text[i] :
		      text[i] & 0x80		       ? '?' :
							 ' ',
		      stderr);
	fprintf(stderr, "\n  %*s^\n", (int)(at - start), "");
}

PRINTF_LIKE(2, 3) static void remark(size_t column, const char *format, ...)
{
	va_list args;

	fflush(stdout);
	fprintf(stderr, "pmu-explain: column %zu: ", column);
	va_start(args, format);
	vfprintf(stderr, format, args);
	va_end(args);
	fputc('\n', stderr);
}

/* event_list_build(), which also says what it has changed or left out. */
static int build(struct event_list *list, const struct pmus *pmus, const char *text,
		 struct string_error *error)
{
	static char typed[LIST_TEXT_MAX], regrouped[LIST_TEXT_MAX];
	int err = event_list_parse(list, pmus, text, error);

	if (err)
		return err;
	event_list_format(list, typed, sizeof(typed));
	err = event_list_regroup(list, error);
	if (err)
		return err;
	for (size_t i = 0; i < list->nr_remarks; i++)
		remark(list->remarks[i].column, "%s", list->remarks[i].message);
	if (strcmp(typed, event_list_format(list, regrouped, sizeof(regrouped))))
		fprintf(stderr, "pmu-explain: regrouped for the kernel as %s\n", regrouped);
	for (size_t i = 0; i < list->nr; i++) {
		const struct listed_event *listed = &list->events[i];

		if (listed->leader != i && strpbrk(listed->modifiers, "De"))
			remark(listed->column, "D and e go to the leader, for its whole group");
	}
	return 0;
}

/* Says what W and P have made of the event. */
static void remark_on_opened(const struct listed_event *listed, bool left_its_group)
{
	if (left_its_group)
		remark(listed->column, "its weak group has no room for it, so it starts another");
	if (listed->most_precise)
		remark(listed->column, "P is a precision of %u here",
		       (unsigned int)listed->event.attr.precise_ip);
}

static int explain(struct event_list *list, bool open, bool verbose)
{
	int status = EXIT_SUCCESS;

	for (size_t i = 0; i < list->nr; i++) {
		const struct listed_event *listed = &list->events[i];
		const struct perf_event_attr *attr = &listed->event.attr;
		size_t leader = listed->leader;
		bool orphan =
			open && listed->leader != i && list->events[listed->leader].event.fd < 0;
		int err = open && !orphan ? event_list_open_one(list, i) : 0;
		char text[1024];

		printf("leader=%zu type=%u config=0x%llx config1=0x%llx name=%s", listed->leader,
		       attr->type, attr->config, attr->config1, listed->name);
		if (open)
			printf(" open=%s", orphan ? "no-leader" : err ? errno_name(err) : "ok");
		putchar('\n');
		if (verbose) {
			printf("  %s", event_describe(&listed->event, text, sizeof(text)));
			if (listed->alias && *listed->alias->unit)
				printf(" scale=%g unit=%s", listed->alias->scale,
				       listed->alias->unit);
			putchar('\n');
		}
		if (err) {
			remark(listed->column, "%s: %s", errno_name(err),
			       refusal_cause(list, i, err));
			status = EXIT_REFUSED;
		} else if (open && !orphan) {
			remark_on_opened(listed, listed->leader != leader);
		}
	}
	return status;
}

static int flushed(int status)
{
	if (!fflush(stdout) && !ferror(stdout))
		return status;
	perror("pmu-explain: cannot write to standard output");
	return EXIT_LOST_OUTPUT;
}

int main(int argc, char **argv)
{
	static const struct option options[] = {
		{ "open", no_argument, NULL, 'o' },
		{ "verbose", no_argument, NULL, 'v' },
		{ "version", no_argument, NULL, 'V' },
		{ "help", no_argument, NULL, 'h' },
		{},
	};
	bool open = false, verbose = false;
	struct string_error error;
	struct event_list list;
	struct pmus pmus;
	int option, status;

	while ((option = getopt_long(argc, argv, "ovh", options, NULL)) == 'o' || option == 'v')
		*(option == 'o' ? &open : &verbose) = true;
	if (option == 'V') {
		printf("pmu-explain (perf-selftests) %s\n", suite_version());
		return flushed(EXIT_SUCCESS);
	}
	if (option != -1 || optind != argc - 1) {
		fputs(usage, option == 'h' ? stdout : stderr);
		return option == 'h' ? flushed(EXIT_SUCCESS) : EXIT_BAD_INPUT;
	}

	status = pmus_load(&pmus) ?: nvme_add_pmus(&pmus);
	if (status < 0) {
		fprintf(stderr, "pmu-explain: cannot read the PMUs in %s: %s\n",
			getenv("SYSFS_PATH") ?: "/sys", errno_name(status));
		return EXIT_BAD_INPUT;
	}
	if (build(&list, &pmus, argv[optind], &error)) {
		show_error(argv[optind], &error);
		status = EXIT_BAD_INPUT;
	} else {
		status = flushed(explain(&list, open, verbose));
	}
	event_list_free(&list);
	pmus_free(&pmus);
	return status;
}
