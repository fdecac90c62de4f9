/* SPDX-License-Identifier: GPL-2.0-only */
/* mmap() in pages, where it must work. */
#ifndef MAPS_SUPPORT_MAPPING_H
#define MAPS_SUPPORT_MAPPING_H

#include "pmu/child.h"

#define NO_FILE (-1)

/* Always MAP_PRIVATE. */
struct mapping {
	char *address; /* if set, the mapping replaces what is there */
	size_t pages;
	int prot;
	int fd; /* or NO_FILE */
	size_t first_page; /* in the file */
};

/* These take the fields of a struct mapping, and yield its address. */
#define MAP(...) map_here((struct mapping){ __VA_ARGS__ })
#define MAP_IN(child, ...) map_in_child(child, (struct mapping){ __VA_ARGS__ })

char *map_here(struct mapping mapping);
char *map_in_child(struct child *child, struct mapping mapping);

/* Returns the descriptor of a new memfd of that many pages. */
int memory_file(const char *name, size_t pages);

#endif
