/* SPDX-License-Identifier: GPL-2.0-only */
/* Takes a fixture's case through its set-up, body and teardown, in the case's own process. */
#ifndef HARNESS_FIXTURE_H
#define HARNESS_FIXTURE_H

#include <stdbool.h>
#include <stddef.h>

enum fixture_stage {
	FIXTURE_STAGE_SETUP,
	FIXTURE_STAGE_BODY,
	FIXTURE_STAGE_TEARDOWN,
};

struct fixture_case {
	void (*call)(enum fixture_stage stage, void *test, void *self, const void *variant);
	size_t size, alignment; /* of self */
	const bool *parent_tears_down; /* FIXTURE_TEARDOWN_PARENT() */
};

/* A teardown in the parent needs a further process, and so @may_fork. */
void fixture_run(const struct fixture_case *fixture, void *test, const void *variant,
		 bool may_fork);

#endif
