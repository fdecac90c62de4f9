// SPDX-License-Identifier: GPL-2.0-only
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/file.h>
#include <unistd.h>

#include "harness/turns.h"

/*
 * Every user can lock these folders, and no file is left behind. flock() lets new sharers overtake
 * one who waits to be alone, so all pass the door first, which such a one holds meanwhile.
 */
#define DOOR "/sys/bus/event_source"
#define ROOM "/sys/bus/event_source/devices"

#define PATIENCE_SECONDS 20 /* the other run may be stopped; the runner's limit is 45 */

/* RUN_ALONE defines it. */
extern const bool binary_runs_alone __attribute__((weak));

static void interrupt_the_wait(int signal)
{
}

bool take_turn(void)
{
	int door = open(DOOR, O_RDONLY | O_CLOEXEC), room = open(ROOM, O_RDONLY | O_CLOEXEC);
	struct sigaction action = { .sa_handler = interrupt_the_wait };
	bool alone = &binary_runs_alone, timed_out;
	sigset_t alarm_only;

	sigemptyset(&alarm_only);
	sigaddset(&alarm_only, SIGALRM);
	sigaction(SIGALRM, &action, NULL);
	sigprocmask(SIG_UNBLOCK, &alarm_only, NULL);

	alarm(PATIENCE_SECONDS);
	timed_out =
		(flock(door, LOCK_EX) || flock(room, alone ? LOCK_EX : LOCK_SH)) && errno == EINTR;
	alarm(0);
	if (door >= 0)
		close(door);
	return !(alone && timed_out);
}
