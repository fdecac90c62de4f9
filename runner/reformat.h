/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RUNNER_REFORMAT_H
#define RUNNER_REFORMAT_H

/* Prints the runner's TAP on standard input in the named format. Returns the exit status. */
int reformat(const char *format_name);

#endif
