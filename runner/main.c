// SPDX-License-Identifier: GPL-2.0-only
/* The run as a whole. Bad input is refused before the first line of TAP. */
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "runner/formats/reformat.h"
#include "runner/supervisor.h"

/* Otherwise our own files would get these numbers, and the tests would lose them. */
static void fill_standard_fds(void)
{
	if (fcntl(STDOUT_FILENO, F_GETFD) < 0)
		die("standard output is closed");
	for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
		if (fcntl(fd, F_GETFD) < 0 && open("/dev/null", O_RDWR) != fd)
			die("cannot open /dev/null");
}

static void set_timeouts(struct test *tests, size_t count)
{
	char seconds[16];
	int timeout = 0;

	for (size_t i = 0; i < count; i++) {
		if (!i || strcmp(tests[i].collection, tests[i - 1].collection))
			timeout = settings_timeout(tests[i].collection);
		tests[i].timeout = options.timeout < 0 ? timeout : options.timeout;
	}
	if (options.timeout >= 0) {
		snprintf(seconds, sizeof(seconds), "%d", options.timeout);
		setenv("PERF_SELFTESTS_CASE_TIMEOUT", seconds, 1);
	}
}

static void print_command(const struct test *test)
{
	struct strings argv = {};

	command_build(test, &argv);
	printf("in %s, timeout %d:", test->collection, test->timeout);
	for (size_t i = 0; i < argv.count; i++)
		printf(" %s", argv.at[i]);
	putchar('\n');
	strings_free(&argv);
}

static void say_incomplete(size_t started, size_t count)
{
	char *text = format("the run is incomplete (%s): %zu of %zu binaries were not started",
			    stop_signal() ? strsignal(stop_signal()) : "output was lost",
			    count - started, count);

	tap_note(&tap_stream, "%s", text);
	output_flush(&tap_stream);
	if (!isatty(STDOUT_FILENO))
		warn_user("%s", text);
	free(text);
}

static void run_all(const struct test *tests, size_t count)
{
	size_t started;

	options.format->begin((count ?: 1) + require_in_use());
	kernel_watch();
	started = schedule_run(tests, count);
	/* Parsers disagree about a plan of 1..0. */
	if (!count)
		report_own("no_tests_selected", SKIP, "");
	if (require_in_use())
		report_own("required_patterns_matched", require_report_unmatched() ? FAIL : PASS,
			   "unmatched pattern");

	options.format->end();
	output_flush(&tap_stream);
	if (stop_signal() || output_failed())
		say_incomplete(started, count);
}

int main(int argc, char **argv)
{
	static struct test *tests;
	size_t count;

	fill_standard_fds();
	if (argc == 3 && !strcmp(argv[1], "--reformat"))
		return reformat(argv[2]);
	options_parse(argc, argv);
	if (options.compare)
		return compare_runs(options.selectors.at[0], options.selectors.at[1]);
	count = list_load(&tests);
	if (options.list) {
		for (size_t i = 0; i < count; i++)
			puts(tests[i].id);
		return !!fflush(stdout);
	}
	set_timeouts(tests, count);
	if (options.dry_run) {
		for (size_t i = 0; i < count; i++)
			print_command(&tests[i]);
		return !!fflush(stdout);
	}

	list_mark_alone(tests, count);
	logs_prepare();
	signals_catch();
	run_all(tests, count);

	/* Die by the signal, so that a calling shell or make stops as well. */
	if (stop_signal()) {
		if (stop_signal() != SIGQUIT) { /* which would leave a core file */
			signal(stop_signal(), SIG_DFL);
			raise(stop_signal());
		}
		return 128 + stop_signal();
	}
	return output_failed() || (report_failed() && !options.no_error_on_fail);
}
