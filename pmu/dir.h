/* SPDX-License-Identifier: GPL-2.0-only */
/* Walking a directory. */
#ifndef PMU_DIR_H
#define PMU_DIR_H

/*
 * Calls @visit for each entry of @dir but the hidden ones, until one fails, and closes @dir. That may
 * be -errno: -ENOENT then stands for an empty directory.
 */
int dir_each(int dir, int (*visit)(void *data, int dir, const char *name), void *data);

#endif
