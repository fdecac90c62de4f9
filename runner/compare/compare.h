/* SPDX-License-Identifier: GPL-2.0-only */
/* --compare: what changed between two saved runs. */
#ifndef RUNNER_COMPARE_COMPARE_H
#define RUNNER_COMPARE_COMPARE_H

#include <stdbool.h>

/* With @common, only the results that both have count. Returns the exit status. */
int compare_runs(const char *old_path, const char *new_path, bool common);

#endif
