/* SPDX-License-Identifier: GPL-2.0-only */
/* The guard: whether anything uses a namespace of a controller's subsystem. */
#ifndef NVME_SUPPORT_IN_USE_H
#define NVME_SUPPORT_IN_USE_H

#include <stddef.h>

#define NAMESPACES_MAX 128

struct subsystem {
	size_t nr_controllers, nr_namespaces;
	char namespaces[NAMESPACES_MAX][32]; /* their block devices */
};

/* Returns 0 or -errno. */
int subsystem_of(unsigned int controller, struct subsystem *subsystem);

/*
 * Opens a namespace, such as "nvme0n1", exclusively: until it is closed, nothing can mount it or a
 * partition. Returns the descriptor, or -errno with the cause in @cause.
 */
int namespace_claim(const char *name, char *cause, size_t size);

#endif
