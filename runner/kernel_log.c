// SPDX-License-Identifier: GPL-2.0-only
/* Notice a warning, an oops or a new taint that the kernel reports during a test. */
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "runner/supervisor.h"

#define MAX_RECORD 8192
#define MAX_LINES_SHOWN 200

/* How the first lines of the kernel's reports start. */
static const char *const alarms[] = {
	"------------[ cut here ]",
	"WARNING:",
	"BUG:",
	"kernel BUG at",
	"Oops",
	"Internal error:",
	"Unable to handle kernel",
	"general protection fault",
	"Kernel panic",
	"UBSAN:",
	"watchdog: BUG:",
	"INFO: task ",
	"rcu: INFO:",
	"unchecked MSR access error",
};

static FILE *messages;
static int taint_fd;
static unsigned long taint;

static bool read_taint(unsigned long *value)
{
	char text[32] = "";

	if (taint_fd < 0 || pread(taint_fd, text, sizeof(text) - 1, 0) < 0)
		return false;
	*value = strtoul(text, NULL, 10);
	return true;
}

/* Start from now. What cannot be watched is said here, once. */
void kernel_watch(void)
{
	const char *log_path = getenv("PERF_SELFTESTS_KMSG") ?: "/dev/kmsg";
	const char *taint_path = getenv("PERF_SELFTESTS_TAINTED") ?: "/proc/sys/kernel/tainted";
	int fd = open(log_path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
	/* /dev/kmsg gives one record a read, and refuses a buffer too small for it. */
	static char buffer[2 * MAX_RECORD];

	if (fd >= 0 && lseek(fd, 0, SEEK_END) >= 0) {
		messages = checked(fdopen(fd, "r"));
		setvbuf(messages, buffer, _IOFBF, sizeof(buffer));
	} else {
		tap_note(&tap_stream, "the kernel log is not checked: cannot read %s: %s", log_path,
			 strerror(errno));
	}

	taint_fd = open(taint_path, O_RDONLY | O_CLOEXEC);
	if (!read_taint(&taint))
		tap_note(&tap_stream, "the kernel's taint is not checked: cannot read %s: %s",
			 taint_path, strerror(errno));
}

/* The text of the next "PRIORITY,SEQUENCE,TIME,FLAGS;TEXT" record, or NULL. */
static const char *next_message(struct output *log)
{
	static char record[MAX_RECORD];

	while (messages) {
		clearerr(messages);
		if (fgets(record, sizeof(record), messages)) {
			char *text = strchr(record, ';');

			/* An indented line holds a property of the record before it. */
			if (text && record[0] != ' ')
				return trim(text + 1);
		} else if (ferror(messages) && errno == EPIPE) {
			tap_note(log, "the kernel log overflowed: some messages were not checked");
		} else {
			break;
		}
	}
	return NULL;
}

static bool is_alarm(const char *message)
{
	for (size_t i = 0; i < ARRAY_SIZE(alarms); i++)
		if (starts_with(message, alarms[i]))
			return true;
	return false;
}

/* Show the log from the first alarm on. */
static bool new_alarm(struct output *log)
{
	unsigned long lines = 0;
	const char *message;

	while ((message = next_message(log)))
		if ((lines || is_alarm(message)) && ++lines <= MAX_LINES_SHOWN)
			output_printf(log, "# kernel: %s", message);
	if (lines > MAX_LINES_SHOWN)
		tap_note(log, "%lu more lines are in the kernel log", lines - MAX_LINES_SHOWN);
	return lines;
}

static bool new_taint(struct output *log)
{
	unsigned long before = taint;

	if (!read_taint(&taint) || !(taint & ~before))
		return false;
	tap_note(log, "the kernel's taint went from %lu to %lu", before, taint);
	return true;
}

/* What went wrong in the kernel since the last call, or NULL. The details go to @log. */
const char *kernel_complaint(struct output *log)
{
	bool alarm = new_alarm(log);
	bool tainted = new_taint(log);

	if (alarm)
		return "kernel warning or oops";
	return tainted ? "new kernel taint" : NULL;
}
