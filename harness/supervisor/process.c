// SPDX-License-Identifier: GPL-2.0-only
/* Run one test under a keeper: carry its output, and stop it at its time limit. */
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "supervisor.h"

/* A process that outlasts SIGKILL by this long is stuck in the kernel. */
#define KILL_SECONDS 10
#define NEVER LLONG_MAX

struct process {
	struct cases *cases;
	struct ending *ending;
	pid_t keeper;
	int output, channel;
	long long deadline;
	bool dying; /* the test has ended or is being killed */
	bool strays;
	struct keeper_report error; /* its value is 0 if the test was started */
};

static long long now_ms(void)
{
	struct timespec now;

	clock_gettime(CLOCK_MONOTONIC, &now);
	return now.tv_sec * 1000LL + now.tv_nsec / 1000000;
}

static int ms_until(long long deadline)
{
	long long left = deadline - now_ms();

	return left < 0 ? 0 : left > INT_MAX ? INT_MAX : left;
}

static void start(struct process *process)
{
	const struct test *test = process->cases->test;
	char *folder = format("%s/%s", options.tree, test->collection);
	struct strings argv = {};
	int output[2], channel[2];
	sigset_t all, saved;

	if (pipe2(output, O_CLOEXEC) || pipe2(channel, O_CLOEXEC))
		die("cannot create the pipes for %s: %s", test->id, strerror(errno));
	command_build(test, &argv);

	sigfillset(&all);
	sigprocmask(SIG_SETMASK, &all, &saved);
	process->keeper = fork();
	if (!process->keeper) {
		close(output[0]);
		close(channel[0]);
		keeper_main(folder, argv.at, output[1], channel[1]);
	}
	if (process->keeper < 0)
		process->error = (struct keeper_report){ .event = NOT_STARTED, .value = errno };
	sigprocmask(SIG_SETMASK, &saved, NULL);

	close(output[1]);
	close(channel[1]);
	process->output = output[0];
	process->channel = channel[0];
	process->deadline = test->timeout ? now_ms() + test->timeout * 1000LL : NEVER;
	strings_free(&argv);
	free(folder);
}

static void expect_death(struct process *process)
{
	process->dying = true;
	process->deadline = now_ms() + KILL_SECONDS * 1000;
}

static void stop(struct process *process, bool *cause)
{
	*cause = true;
	if (process->keeper > 0)
		kill(process->keeper, KEEPER_STOP);
	expect_death(process);
}

static ssize_t carry_output(struct process *process)
{
	static char data[65536];
	ssize_t len = read(process->output, data, sizeof(data));

	if (len > 0)
		cases_feed(process->cases, data, len);
	return len;
}

/* Take what the pipe holds now, without waiting for a writer that we could not kill. */
static void drain_output(struct process *process)
{
	int left = 0;

	ioctl(process->output, FIONREAD, &left);
	while (left > 0) {
		ssize_t len = carry_output(process);

		if (len <= 0)
			break;
		left -= len;
	}
}

/* Returns false when the keeper has gone. */
static bool take_report(struct process *process)
{
	struct keeper_report report;

	if (read(process->channel, &report, sizeof(report)) != sizeof(report))
		return false;

	if (report.event == TEST_ENDED) {
		process->ending->status = report.value;
		expect_death(process);
	} else if (report.event == STRAYS_KILLED) {
		process->strays = true;
	} else {
		process->error = report;
	}
	return true;
}

static void follow(struct process *process)
{
	struct pollfd fds[] = {
		{ .fd = process->channel, .events = POLLIN },
		{ .fd = process->output, .events = POLLIN },
		{ .fd = stop_signal_fd(), .events = POLLIN },
	};

	for (;;) {
		nfds_t count = ARRAY_SIZE(fds) - process->dying;
		int left = ms_until(process->deadline);

		if (poll(fds, count, left) < 0)
			continue;
		if (fds[0].revents) {
			if (!take_report(process))
				return;
			continue;
		}
		if (fds[1].revents && carry_output(process) <= 0)
			fds[1].fd = -1;

		if (process->dying) {
			process->ending->stuck = !left;
			if (!left)
				return;
		} else if (stop_signal() || output_failed()) {
			stop(process, &process->ending->interrupted);
		} else if (!left) {
			stop(process, &process->ending->timed_out);
		}
	}
}

static void explain(const struct process *process)
{
	const struct test *test = process->cases->test;
	struct output *log = process->cases->log;
	struct ending *ending = process->ending;
	int error = process->error.value;

	if (error) {
		ending->status = -1;
		if (process->error.event == NO_NETNS)
			tap_note(log, "-n needs CAP_SYS_ADMIN and CONFIG_NET_NS: %s",
				 strerror(error));
		else
			tap_note(log, "cannot run %s/%s: %s", test->collection, test->name,
				 strerror(error));
	} else if (ending->stuck) {
		tap_note(log, "a process of the test is still there %d seconds after SIGKILL",
			 KILL_SECONDS);
	} else if (process->strays && !ending->timed_out && !ending->interrupted) {
		tap_note(log, "killed the processes that the test left behind");
	}
}

void process_run(struct cases *cases, struct ending *ending)
{
	struct process process = { .cases = cases, .ending = ending };

	*ending = (struct ending){ .status = -1 };
	start(&process);
	follow(&process);
	drain_output(&process);
	close(process.output);
	close(process.channel);
	if (process.keeper > 0 && !ending->stuck)
		while (waitpid(process.keeper, NULL, 0) < 0 && errno == EINTR)
			;
	cases_finish(cases);
	explain(&process);
}
