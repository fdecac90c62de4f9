/* SPDX-License-Identifier: GPL-2.0-only */
/* The program behind run_tests.sh: it runs the listed tests and prints one TAP stream. */
#ifndef SUPERVISOR_H
#define SUPERVISOR_H

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>
#include <sys/types.h>

#define ARRAY_SIZE(array) (sizeof(array) / sizeof((array)[0]))
#define PRINTF_LIKE(index) __attribute__((format(printf, index, index + 1)))

/* A longer line of a test's output is folded. */
#define MAX_LINE 4096

#define NO_REASON "no reason given"

enum outcome {
	PASS,
	FAIL,
	XFAIL,
	XPASS,
	SKIP,
	NR_OUTCOMES
};

/* One entry of kselftest-list.txt. */
struct test {
	char *id; /* COLLECTION:TEST */
	char *collection;
	char *name;
	int timeout; /* seconds; 0 for none */
};

/* util.c */

struct strings {
	char **at; /* ends with NULL unless it is empty */
	size_t count;
};

void warn_user(const char *fmt, ...) PRINTF_LIKE(1);
_Noreturn void die(const char *fmt, ...) PRINTF_LIKE(1);
void *checked(void *allocation);
char *format(const char *fmt, ...) PRINTF_LIKE(1);
bool starts_with(const char *text, const char *prefix);
char *trim(char *text);
void replace_char(char *text, char from, char to);
bool parse_seconds(const char *text, int *seconds);
void strings_add(struct strings *list, const char *text);
void strings_add_words(struct strings *list, const char *text);
void strings_free(struct strings *list);
bool set_add(void **set, const char *text);

/* textfile.c */

struct textfile {
	const char *path;
	FILE *stream;
	unsigned int line_number;
	char line[MAX_LINE];
};

bool textfile_open(struct textfile *file, const char *path);
char *textfile_next(struct textfile *file);
char *strip_comment(char *line);

/* options.c */

struct options {
	const char *tree;
	struct strings selectors, tests, collections, skips;
	const char *log_dir;
	int timeout; /* negative: as the settings say */
	bool summary, list, dry_run, no_error_on_fail, netns;
};

extern struct options options;

void options_parse(int argc, char **argv);

/* selector.c */

bool selector_matches(const char *selector, const struct test *test);

/* list.c */

size_t list_load(struct test **tests);

/* settings.c */

int settings_timeout(const char *collection);

/* require.c */

void require_add(const char *pattern);
void require_add_file(const char *path);
bool require_in_use(void);
bool require_match(const struct test *test, const char *case_name);
void require_allow(const char *glob);
bool require_excuses(const struct test *test, const char *skip_reason);
bool require_report_unmatched(void);

/* signals.c */

void signals_catch(void);
void signals_reset(void);
int stop_signal(void);
int stop_signal_fd(void);

/* output.c */

struct output {
	int fd;
	const char *name;
	size_t used;
	char buffer[16 * MAX_LINE];
};

extern struct output tap_stream;

void output_line(struct output *out, const char *prefix, const char *text, size_t len);
void output_printf(struct output *out, const char *fmt, ...) PRINTF_LIKE(2);
void output_flush(struct output *out);
bool output_failed(void);

/* tap.c */

void tap_quote(struct output *out, const char *text, size_t len);
void tap_note(struct output *out, const char *fmt, ...) PRINTF_LIKE(2);
void tap_announce(struct output *out, const struct test *test);
void tap_result(size_t number, const struct test *test, enum outcome outcome, const char *why);

/* logs.c */

void logs_prepare(void);
struct output *log_open(const struct test *test);
void log_close(struct output *log);

/* result_line.c */

struct result_line {
	enum outcome outcome;
	char *name;
	const char *reason;
};

bool result_line_parse(char *line, struct result_line *result);

/* cases.c */

/* What one binary has printed so far. */
struct cases {
	const struct test *test;
	struct output *log;
	unsigned long count[NR_OUTCOMES];
	unsigned long seen, planned;
	bool has_plan, bailed_out;
	void *names;
	char running[MAX_LINE + 1]; /* the case that has started and has no result */
	char skip_reason[MAX_LINE + 1]; /* given since the last result */
	char line[MAX_LINE + 1];
	size_t line_len;
	bool folded;
};

void cases_feed(struct cases *cases, const char *data, size_t len);
void cases_finish(struct cases *cases);

/* command.c */

void command_build(const struct test *test, struct strings *argv);

/* keeper.c */

#define KEEPER_STOP SIGUSR1 /* from the supervisor: kill the test */

struct keeper_report {
	enum {
		TEST_ENDED,
		STRAYS_KILLED,
		NO_NETNS,
		NOT_STARTED
	} event;
	int value; /* a wait status, or an errno */
};

_Noreturn void keeper_main(const char *folder, char **argv, int output, int channel);

/* process.c */

struct ending {
	int status; /* as from wait(); negative if unknown */
	bool timed_out, interrupted, stuck;
};

void process_run(struct cases *cases, struct ending *ending);

/* kernel_log.c */

void kernel_watch(void);
const char *kernel_complaint(struct output *log);

/* verdict.c */

struct verdict {
	enum outcome outcome;
	char why[64]; /* of a failure */
};

struct verdict verdict_reach(const struct cases *cases, const struct ending *ending,
			     const char *kernel);

/* totals.c */

void totals_add_skip(const char *reason);
void totals_add_failure(const struct test *test, const char *case_name);
void totals_add_case(enum outcome outcome);
void totals_add_binary(enum outcome outcome);
void totals_print(void);

#endif
