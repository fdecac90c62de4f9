/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * A case that counts page faults can be wrong through no fault of perf's, if the kernel takes one of
 * its pages away meanwhile. pmu/strays.h sees that happen. Such a case has not failed: it could not run.
 */
#ifndef HARNESS_DISTURBANCE_H
#define HARNESS_DISTURBANCE_H

/* In the binary's main process, before each case. */
void disturbance_prepare(void);
/* After it: turns a failure into a skip if any of its processes saw a stray fault. */
void disturbance_judge(void);
/* For a case that has seen the strays itself: it will count as skipped. */
void note_disturbed(void);

#endif
