/* SPDX-License-Identifier: GPL-2.0-only */
/* The program behind run_tests.sh: it runs the listed tests and prints one TAP stream. */
#ifndef SUPERVISOR_H
#define SUPERVISOR_H

#include <poll.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>
#include <sys/types.h>

#define ARRAY_SIZE(array) (sizeof(array) / sizeof((array)[0]))
#define PRINTF_LIKE(index) __attribute__((format(printf, index, index + 1)))

/* A longer line of a test's output is folded. */
#define MAX_LINE 4096

/* Of one binary's output. Past it, only failures are shown. */
#define MAX_OUTPUT (4 << 20)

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
	bool alone; /* no other may run beside it */
};

struct job;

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
long long now_ms(void);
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
char *close_up(char *line);
void textfile_read_list(const char *option, const char *path, struct strings *entries);

/* options.c */

struct options {
	const char *tree;
	struct strings selectors, tests, collections, skips;
	const char *log_dir;
	int timeout; /* negative: as the settings say */
	unsigned int jobs, repeat;
	const struct format *format;
	bool compare, summary, list, dry_run, no_error_on_fail, netns;
};

extern struct options options;

void options_parse(int argc, char **argv);

/* selector.c */

bool selector_matches(const char *selector, const struct test *test);

/* list.c */

size_t list_load(struct test **tests);
/* From each COLLECTION/run-alone, which the build makes. */
void list_mark_alone(struct test *tests, size_t count);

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
void signals_uncatch(void);
int stop_signal(void);
int stop_signal_fd(void);

/* output.c */

struct output {
	int fd;
	const char *name;
	bool holding; /* what is flushed goes to "held", and ends there with a NUL */
	bool muted;
	char *held;
	size_t held_size, held_room;
	size_t used;
	char buffer[16 * MAX_LINE];
};

extern struct output tap_stream;

void output_line(struct output *out, const char *prefix, const char *text, size_t len);
void output_printf(struct output *out, const char *fmt, ...) PRINTF_LIKE(2);
void output_flush(struct output *out);
/* Writes what @out holds to @to, as also all that follows. */
void output_release(struct output *out, struct output *to);
bool output_failed(void);

/* tap.c */

/* " # SKIP" and the like, or "". */
const char *outcome_directive(enum outcome outcome);
void tap_quote(struct output *out, const char *text, size_t len);
void tap_note(struct output *out, const char *fmt, ...) PRINTF_LIKE(2);
void tap_announce(struct output *out, const struct test *test);

/* logs.c */

void logs_prepare(void);
void log_open(struct job *job);
/* All earlier binaries are reported, so this one's output need wait no longer. */
void log_reach_front(struct job *job);
void log_deliver(struct job *job);
void log_close(struct job *job);

/* result_line.c */

struct result_line {
	enum outcome outcome;
	char *name;
	const char *reason;
};

bool result_line_parse(char *line, struct result_line *result);

/* cases.c */

struct case_result {
	char *name, *reason;
	enum outcome outcome;
	bool announced; /* by a "RUN" line, as the harness does */
	bool required; /* it skipped, and so failed */
	size_t log_start, log_end; /* what it printed, in a log that is held */
};

/* What one binary has printed so far. */
struct cases {
	const struct test *test;
	struct output *log;
	unsigned long count[NR_OUTCOMES];
	unsigned long seen, planned;
	bool has_plan, bailed_out;
	struct case_result *results; /* without those that were cut */
	size_t nr_results, log_start;
	unsigned long long bytes;
	unsigned long late_failures; /* past MAX_OUTPUT */
	void *names;
	char running[MAX_LINE + 1]; /* the case that has started and has no result */
	char skip_reason[MAX_LINE + 1]; /* given since the last result */
	char line[MAX_LINE + 1];
	size_t line_len;
	bool folded;
};

void cases_feed(struct cases *cases, const char *data, size_t len);
void cases_finish(struct cases *cases);
void cases_free(struct cases *cases);

/* command.c */

void command_build(const struct test *test, struct strings *argv);

/* keeper.c */

#define KEEPER_STOP SIGUSR1 /* from the supervisor: end the test */
/* From SIGTERM to SIGKILL. An emulated CPU can take seconds to come back online. */
#define UNDO_SECONDS 10

struct keeper_report {
	enum {
		TEST_ENDED,
		STRAYS_KILLED,
		SIGTERM_IGNORED,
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
	long long milliseconds;
};

struct process {
	pid_t keeper;
	int output, channel;
	long long started, deadline;
	bool dying; /* the test has ended or is being killed */
	bool forced; /* SIGTERM was not enough */
	bool strays, output_ended;
	struct keeper_report error; /* its value is 0 if the test was started */
};

/* Returns false if there was no descriptor or process for it. process_finish() then says so. */
bool process_start(struct job *job);
/* Fills in two entries for poll(), and returns how long that may wait. */
int process_watch(struct job *job, struct pollfd *fds, bool interrupt);
/* Takes poll()'s answer. Returns false once there is no more to wait for. */
bool process_step(struct job *job, const struct pollfd *fds);
void process_finish(struct job *job);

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

/* schedule.c */

/* One run of one binary. */
struct job {
	struct job *next;
	unsigned int run, failed_runs; /* of those that --repeat asks for */
	bool announced, delivered, done;
	struct output *file; /* its own, with -p */
	size_t waiting_bytes;
	const char *kernel; /* its complaint meanwhile */
	struct process process;
	struct ending ending;
	struct verdict verdict;
	struct cases cases; /* it has no log if the binary never started */
};

/* Returns how many of the binaries were started. */
size_t schedule_run(const struct test *tests, size_t count);

/* report.c */

struct format {
	const char *name;
	bool streams; /* it shows the tests' output as it comes; the others get it with the result */
	void (*begin)(size_t count);
	/* Optional. Returns how long the runner may wait, at most @timeout milliseconds. */
	int (*progress)(struct job *const *running, size_t count, int timeout);
	void (*result)(size_t number, const struct job *job);
	void (*end)(void);
};

extern const struct format tap_format, ktap_format, junit_format, terminal_format;

void report_choose(const char *name);
void report_announce(struct job *job);
int report_progress(struct job *const *running, size_t count, int timeout);
/* Frees the job. */
void report_job(struct job *job);
/* A result that belongs to no binary, so that a reader of results alone sees it. */
void report_own(const char *name, enum outcome outcome, const char *why);
bool report_failed(void);
bool verdict_needs_case(const struct job *job);

/* totals.c */

void totals_add(const struct job *job);
/* Skips by cause, and known failures, with each line behind @prefix. */
void totals_print_reasons(const char *prefix);
void totals_print(void);
char *totals_in_words(void);

/* saved_log.c */

struct saved_result {
	char *name; /* COLLECTION:TEST or COLLECTION:TEST:CASE */
	enum outcome outcome;
};

struct saved_log {
	struct saved_result *results;
	size_t count;
	unsigned long planned, reported; /* binaries */
	bool replaying;
};

void saved_log_read(struct saved_log *log, const char *path);

/* compare.c */

/* Returns the exit status. */
int compare_runs(const char *old_path, const char *new_path);

#endif
