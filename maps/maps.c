// SPDX-License-Identifier: GPL-2.0-only
/* The tree is the C library's, which keeps it balanced. */
#include <errno.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>

#include "maps/maps.h"

/* Maps that overlap are equal. Within a tree none do, so this orders it. */
static int compare_ranges(const void *left, const void *right)
{
	const struct map *a = left, *b = right;

	return a->end <= b->start ? -1 : a->start >= b->end;
}

static struct map *find_overlap(const struct maps *maps, const struct map *range)
{
	struct map **found = tfind(range, &maps->tree, compare_ranges);

	return found ? *found : NULL;
}

const struct map *maps_find(const struct maps *maps, u64 address)
{
	const struct map *map = maps_next(maps, address);

	return map && map->start <= address ? map : NULL;
}

struct descent {
	u64 address;
	const struct map **lowest;
};

/* Never equal, so the search runs down to a leaf. The last turn to the left is the answer. */
static int descend(const void *key, const void *node)
{
	const struct descent *descent = key;
	const struct map *map = node;

	if (map->end <= descent->address)
		return 1;
	*descent->lowest = map;
	return -1;
}

const struct map *maps_next(const struct maps *maps, u64 address)
{
	const struct map *lowest = NULL;

	tfind(&(struct descent){ address, &lowest }, &maps->tree, descend);
	return lowest;
}

bool map_has_file(const struct map *map)
{
	return *map->path && *map->path != '[';
}

u64 map_file_offset(const struct map *map, u64 address)
{
	return map_has_file(map) ? map->offset + (address - map->start) : 0;
}

/* One allocation holds the map and its path. */
static struct map *duplicate(const struct map *map)
{
	size_t size = strlen(map->path) + 1;
	struct map *copy = malloc(sizeof(*copy) + size);

	if (copy) {
		*copy = *map;
		copy->path = memcpy(copy + 1, map->path, size);
	}
	return copy;
}

/* Takes over @map, which overlaps none. */
static int attach(struct maps *maps, struct map *map)
{
	if (!map || !tsearch(map, &maps->tree, compare_ranges)) {
		free(map);
		return -ENOMEM;
	}
	maps->nr++;
	return 0;
}

static void start_at(struct map *map, u64 start)
{
	map->offset = map_file_offset(map, start);
	map->start = start;
}

static int cut_out(struct maps *maps, struct map *old, const struct map *range)
{
	struct map *tail;

	if (old->start >= range->start && old->end <= range->end) {
		tdelete(old, &maps->tree, compare_ranges);
		maps->nr--;
		free(old);
	} else if (old->start >= range->start) {
		start_at(old, range->end);
	} else if (old->end <= range->end) {
		old->end = range->start;
	} else {
		tail = duplicate(old);
		if (!tail)
			return -ENOMEM;
		start_at(tail, range->end);
		old->end = range->start;
		return attach(maps, tail);
	}
	return 0;
}

int maps_insert(struct maps *maps, const struct map *map)
{
	struct map *copy, *old;

	if (map->start >= map->end)
		return -EINVAL;
	copy = duplicate(map); /* first: @map may be one of those that go */
	if (!copy)
		return -ENOMEM;
	while ((old = find_overlap(maps, copy))) {
		if (cut_out(maps, old, copy)) {
			free(copy);
			return -ENOMEM;
		}
	}
	return attach(maps, copy);
}

struct maps *maps_new(void)
{
	struct maps *maps = calloc(1, sizeof(*maps));

	return maps ? maps_get(maps) : NULL;
}

struct maps *maps_copy(const struct maps *maps)
{
	struct maps *copy = maps_new();

	for_each_map(map, maps) {
		if (!copy || attach(copy, duplicate(map))) {
			maps_put(copy);
			return NULL;
		}
	}
	return copy;
}

struct maps *maps_get(struct maps *maps)
{
	maps->refs++;
	return maps;
}

void maps_put(struct maps *maps)
{
	if (!maps || --maps->refs)
		return;
	tdestroy(maps->tree, free);
	free(maps);
}
