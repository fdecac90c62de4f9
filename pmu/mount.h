/* SPDX-License-Identifier: GPL-2.0-only */
/* A mount that is attached nowhere, so that no other process sees it and nothing is left. */
#ifndef PMU_MOUNT_H
#define PMU_MOUNT_H

/*
 * Mounts a file system of @type with @flags, a list between commas that may be empty. Returns a
 * descriptor of its root, with which the mount ends; or -errno. It needs CAP_SYS_ADMIN.
 */
int mount_detached(const char *type, const char *flags);

#endif
