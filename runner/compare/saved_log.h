/* SPDX-License-Identifier: GPL-2.0-only */
/* Read a run's results back from a log, as a lab may have saved it. */
#ifndef RUNNER_COMPARE_SAVED_LOG_H
#define RUNNER_COMPARE_SAVED_LOG_H

#include <stdbool.h>
#include <stddef.h>

#include "runner/outcome.h"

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

#endif
