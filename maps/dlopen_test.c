// SPDX-License-Identifier: GPL-2.0-only
/*
 * The loader maps a library in several steps, over a first mapping that reserves the room. Each
 * step must be recorded, in order, or a profiler takes the library's code for data.
 */
#include <dlfcn.h>
#include <sys/auxv.h>

#include "harness/lib/plugin.h"
#include "maps/support/fixture.h"

#define PLUGIN "maps-plugin-numbers.so"

static void require_loader(void)
{
	REQUIRE(getauxval(AT_BASE), "needs a dynamic build, for dlopen()");
}

/* A child's step. Stores the address of a function in the library. */
static int load(void *address)
{
	void *library = dlopen(plugin_path(PLUGIN), RTLD_NOW);

	MUST_HOLD(library, "%s", dlerror());
	*(void **)address = dlsym(library, "next_number");
	return 0;
}

/* Every piece of the library that the records show, and so its code, is as in /proc. */
static void expect_library(struct recorder *recorder, pid_t pid, void *code)
{
	const struct maps *maps = recorded_thread(recorder, pid, pid)->maps;
	const struct map *text = maps_find(maps, (uintptr_t)code);
	u64 start = ~0ULL, end = 0;

	ASSERT_NE(NULL, text);
	EXPECT_EQ(PROT_READ | PROT_EXEC, text->prot);
	EXPECT_NE(NULL, strstr(text->path, PLUGIN));
	for_each_map(map, maps) {
		if (!strcmp(map->path, text->path)) {
			start = start < map->start ? start : map->start;
			end = map->end;
		}
	}
	/* The zeroed data follows. */
	EXPECT_AS_IN_PROC(recorder, pid, pid, start, end - start + getpagesize());
}

/* The thread's records must name its process, whose other threads have the library too. */
TEST_F(recorded, in_a_thread)
{
	struct child thread;
	void *code;

	require_loader();
	ASSERT_OK(child_thread(&thread));
	ASSERT_OK(child_call(&thread, load, &code, sizeof(code)));
	expect_library(&self->recorder, self->pid, code);
}

TEST_F(recorded, in_a_child_alone)
{
	struct child child;
	void *code;

	require_loader();
	ASSERT_OK(child_fork(&child));
	ASSERT_OK(child_call(&child, load, &code, sizeof(code)));
	expect_library(&self->recorder, child.pid, code);
	for_each_map(map, THREAD(self->pid, self->pid)->maps)
		EXPECT_EQ(NULL, strstr(map->path, PLUGIN));
}

TEST_HARNESS_MAIN
