// SPDX-License-Identifier: GPL-2.0-only
#include <alloca.h>
#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "harness/expect.h"
#include "harness/fixture.h"

/* A failed ASSERT or a SKIP comes back here, so that the teardown still runs. */
static void run_body(const struct fixture_case *fixture, void *test, void *self,
		     const void *variant)
{
	if (!setjmp(*verdict_enter_body()))
		fixture->call(FIXTURE_STAGE_BODY, test, self, variant);
	verdict_leave_body();
}

/* The teardown follows a crash too, and keeps the privileges that the body gives up. */
static void run_in_child(const struct fixture_case *fixture, void *test, const void *variant)
{
	void *self = shared_memory(fixture->size ?: 1);
	bool *is_set_up = shared_memory(sizeof(*is_set_up));
	pid_t child = (pid_t)MUST(ERRNO(fork()));
	int status;

	if (!child) {
		fixture->call(FIXTURE_STAGE_SETUP, test, self, variant);
		*is_set_up = true;
		run_body(fixture, test, self, variant);
		_exit(0);
	}
	MUST(ERRNO(RETRY_EINTR(waitpid(child, &status, 0))));
	if (*is_set_up)
		fixture->call(FIXTURE_STAGE_TEARDOWN, test, self, variant);
	if (WIFSIGNALED(status))
		raise(WTERMSIG(status));
	if (status)
		end_process(WEXITSTATUS(status));
}

void fixture_run(const struct fixture_case *fixture, void *test, const void *variant, bool may_fork)
{
	char *room;
	void *self;

	if (*fixture->parent_tears_down && may_fork) {
		run_in_child(fixture, test, variant);
		return;
	}
	room = alloca(fixture->size + fixture->alignment);
	self = memset(room + -(uintptr_t)room % fixture->alignment, 0, fixture->size);
	fixture->call(FIXTURE_STAGE_SETUP, test, self, variant);
	run_body(fixture, test, self, variant);
	fixture->call(FIXTURE_STAGE_TEARDOWN, test, self, variant);
}
