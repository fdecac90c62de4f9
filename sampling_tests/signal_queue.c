// SPDX-License-Identifier: GPL-2.0-only
#include "sampling_tests/signal_queue.h"

#include <fcntl.h>
#include <unistd.h>

#include "harness/expect_event.h"
#include "harness/lib/sources.h"

static sigset_t only(int number)
{
	sigset_t set;

	sigemptyset(&set);
	sigaddset(&set, number);
	return set;
}

void block_signal(int number)
{
	sigset_t set = only(number);

	ASSERT_OK(ERRNO(sigprocmask(SIG_BLOCK, &set, NULL)));
}

siginfo_t next_signal(int number)
{
	/* The kernel sends it from an interrupt that it has already raised. */
	struct timespec patience = { .tv_sec = 2 };
	sigset_t set = only(number);
	siginfo_t info;

	ASSERT_THAT(RETRY_EINTR(sigtimedwait(&set, &info, &patience)) == number,
		    "signal %d did not come", number);
	return info;
}

bool signal_pending(int number)
{
	sigset_t set;

	ASSERT_OK(ERRNO(sigpending(&set)));
	return sigismember(&set, number);
}

void signal_on_overflow(const struct event *event, int number)
{
	block_signal(number);
	ASSERT_OK(ERRNO(fcntl(event->fd, F_SETOWN, getpid())));
	if (number != SIGIO)
		ASSERT_OK(ERRNO(fcntl(event->fd, F_SETSIG, number)));
	ASSERT_OK(ERRNO(fcntl(event->fd, F_SETFL, O_ASYNC)));
}

void hit_and_count(const struct event *event, enum workload workload, unsigned int hits)
{
	u64 count = COUNT(event);

	hit_while_enabled(event, workload, hits);
	count = COUNT(event) - count;
	MUST_HOLD(count == hits, "%u hits counted as %llu", hits, count);
}
