// SPDX-License-Identifier: GPL-2.0-only
/* A new mapping replaces what it overlaps, and what is left keeps its place in its file. */
#include "harness/lib/test.h"
#include "maps/maps.h"

/* So few that most mappings overlap others. */
#define ADDRESSES 64
#define TURNS 2000
#define FILE_OFFSET 1000

/* Mostly short ones, which split others. Now and then a long one covers many. */
static u64 random_size(unsigned short *seed, u64 turn)
{
	return 1 + nrand48(seed) % (turn % 8 ? ADDRESSES / 16 : ADDRESSES * 5 / 8);
}

/* The reference is an array with an entry for each address. A mapping is known by its inode. */
TEST(agrees_with_an_array)
{
	static const char *const paths[] = { "", "/a", "/b", "[heap]" };
	struct {
		u64 owner, offset;
	} reference[ADDRESSES] = {};
	unsigned short seed[3] = { 1 };
	struct maps *maps = maps_new();

	for (u64 turn = 1; turn < TURNS; turn++) {
		u64 start = nrand48(seed) % ADDRESSES, size = random_size(seed, turn);
		struct map map = { .start = start,
				   .end = start + size < ADDRESSES ? start + size : ADDRESSES,
				   .inode = turn,
				   .path = paths[turn % ARRAY_SIZE(paths)] };
		u64 runs = 0, seen = 0;

		map.offset = *map.path == '/' ? FILE_OFFSET : 0;
		ASSERT_OK(maps_insert(maps, &map));
		for (u64 at = map.start; at < map.end; at++) {
			reference[at].owner = turn;
			reference[at].offset = map.offset ? FILE_OFFSET + at - start : 0;
		}
		for (u64 at = 0; at < ADDRESSES; at++) {
			const struct map *found = maps_find(maps, at);

			ASSERT_EQ(reference[at].owner, found ? found->inode : 0);
			ASSERT_EQ(reference[at].offset, found ? map_file_offset(found, at) : 0);
			runs += found && (!at || reference[at - 1].owner != reference[at].owner);
		}
		for_each_map(each, maps)
			seen++;
		ASSERT_EQ(runs, maps->nr);
		ASSERT_EQ(runs, seen);
	}
	maps_put(maps);
	EXPECT_NO_LEAK();
}

/*
 * An empty mapping; one of every address; and one that replaces the very map that it is read from.
 */
TEST(edges)
{
	struct maps *maps = maps_new();

	EXPECT_ERROR(EINVAL, maps_insert(maps, &(struct map){ .start = 5, .end = 5, .path = "" }));
	ASSERT_OK(maps_insert(maps, &(struct map){ .start = 0, .end = ~0ULL, .path = "/all" }));
	ASSERT_OK(maps_insert(maps, maps_find(maps, 0)));
	EXPECT_STREQ("/all", maps_find(maps, ~0ULL - 1)->path);
	EXPECT_EQ(NULL, maps_find(maps, ~0ULL));
	maps_put(maps);
}

/* The format is that of the kernel's Documentation/filesystems/proc.rst. \012 is a newline. */
TEST(lines_of_proc)
{
	static char text[] = "1000-3000 r-xs 00005000 fe:1a 77   /a b\\012c (deleted)\n"
			     "3000-4000 -w-p 00000000 00:00 0 \n"
			     "4000-5000 ---p 00000000 00:00 0    [anon:mine]\n"
			     "nonsense\n";
	FILE *stream = fmemopen(text, strlen(text), "r");
	struct maps *maps = maps_new();
	const struct map *map;

	EXPECT_ERROR(EBADMSG, maps_read_stream(maps, stream));
	ASSERT_EQ(3, maps->nr);
	map = maps_find(maps, 0x2fff);
	EXPECT_STREQ("/a b\nc (deleted)", map->path);
	EXPECT_TRUE(map->prot == (PROT_READ | PROT_EXEC) && map->flags == MAP_SHARED &&
		    map->offset == 0x5000);
	EXPECT_TRUE(map->major == 0xfe && map->minor == 0x1a && map->inode == 77);
	map = maps_find(maps, 0x3000);
	EXPECT_TRUE(map->prot == PROT_WRITE && map->flags == MAP_PRIVATE && !*map->path);
	EXPECT_STREQ("", maps_find(maps, 0x4000)->path);
	maps_put(maps);
	fclose(stream);
}

TEST_HARNESS_MAIN
