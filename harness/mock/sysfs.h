/* SPDX-License-Identifier: GPL-2.0-only */
/* A made-up sysfs for model tests. A test that uses it says nothing about the kernel. */
#ifndef HARNESS_MOCK_SYSFS_H
#define HARNESS_MOCK_SYSFS_H

/* Points SYSFS_PATH at an empty tree, which is removed after the case. */
void mock_sysfs_begin(void);

/* Adds files to a PMU's folder. @files is "PATH=TEXT PATH=TEXT ...", such as "type=4 cpus=0-1". */
void mock_pmu(const char *name, const char *files);

#endif
