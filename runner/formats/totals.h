/* SPDX-License-Identifier: GPL-2.0-only */
/* The end of the stream: skips and known failures by cause, failures by name, and the totals. */
#ifndef RUNNER_FORMATS_TOTALS_H
#define RUNNER_FORMATS_TOTALS_H

#include "runner/job.h"

void totals_add(const struct job *job);
/* Skips by cause, and known failures, with each line behind @prefix. */
void totals_print_reasons(const char *prefix);
void totals_print(void);
/* The caller frees it. */
char *totals_in_words(void);

#endif
