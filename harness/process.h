/* SPDX-License-Identifier: GPL-2.0-only */
/* The process that a case runs in, and what outlasts it. */
#ifndef HARNESS_PROCESS_H
#define HARNESS_PROCESS_H

#include "harness/cases.h"

#define CLEANUP_DATA_MAX 256

/* Runs the case for at most @seconds (0: no limit), and fails the verdict if it ends badly. */
void process_run(const struct test_case *test_case, long seconds);

/*
 * For a debugger: runs the case in this process, without a limit, and then calls @conclude, which
 * exits. Returns only if it could not start. A case that exits or is killed gets no verdict.
 */
void process_run_unforked(const struct test_case *test_case, void (*conclude)(void));

/*
 * Calls @undo on a copy of @data after the case, last first, even if it crashed, timed out or was
 * interrupted. @undo runs in another process, and returns 0 or -errno. Call this before making the
 * change, and let @undo accept that it was never made.
 */
void undo_after_case(int (*undo)(void *data), const void *data, size_t size);
/* The same after the binary's last case, once the files of hold_until_exit() are closed. */
void undo_after_binary(int (*undo)(void *data), const void *data, size_t size);

/* True for the first of the binary's cases that asks with @key. There may be 64 keys. */
bool first_in_binary(unsigned int key);
/* Keeps the file behind @fd open until the binary exits. */
void hold_until_exit(int fd);

#endif
