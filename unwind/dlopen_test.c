// SPDX-License-Identifier: GPL-2.0-only
/* The MMAP2 record of a library's code is enough to unwind through it, even after dlclose(). */
#include <dlfcn.h>
#include <libgen.h>
#include <sys/auxv.h>

#include "harness/lib/test.h"
#include "unwind/trigger.h"

#define PLUGIN "unwind-plugin-relay.so"

static void *open_plugin(void)
{
	char program[PATH_MAX] = "", path[PATH_MAX + sizeof(PLUGIN)];
	void *plugin;

	ASSERT_OK(ERRNO(readlink("/proc/self/exe", program, sizeof(program) - 1)));
	snprintf(path, sizeof(path), "%s/" PLUGIN, dirname(program));
	ASSERT_OK(ERRNO(access(path, R_OK)));
	plugin = dlopen(path, RTLD_NOW);
	REQUIRE(plugin || getauxval(AT_BASE),
		"needs a dynamic build: this static one cannot dlopen: %s", dlerror());
	if (!plugin)
		FAIL("dlopen: %s", dlerror());
	return plugin;
}

TEST(through_a_library_known_from_records)
{
	struct route *route = ROUTE(via_plain, via_relay, via_plain, to_leaf);
	struct event tracker = software_event(PERF_COUNT_SW_DUMMY);
	struct machine machine = {};
	struct thread *thread;
	struct record record;
	struct chain chain;
	struct ring ring;
	void *plugin;

	ASSERT_OK(machine_read_process(&machine, getpid()));
	thread = machine_find_thread(&machine, getpid(), getpid());
	ASSERT_NE(NULL, thread);
	route->maps = thread->maps;

	tracker.attr.mmap = 1;
	tracker.attr.mmap2 = 1;
	ASSERT_RECORDING(&tracker, &ring, 4);
	ENABLE(&tracker);
	plugin = open_plugin();
	route->relay = dlsym(plugin, "plugin_relay");
	ASSERT_THAT(route->relay, "dlsym() found no plugin_relay");

	trigger_choose(route, TRIGGER_FAULT);
	trigger_open(route);
	route_run(route);
	trigger_collect(route);
	ASSERT_EQ(0, dlclose(plugin));

	/* The leaf, to_leaf() and via_plain() come before the library. */
	EXPECT_EQ(3, route_unwind(route).nr);
	while (MUST(ring_next(&ring, &record)))
		ASSERT_OK(machine_apply(&machine, &record));
	chain = route_unwind(route);
	ASSERT_TRUE(EXPECT_ROUTE(route, &chain));
	EXPECT_STREQ(PLUGIN, strrchr(maps_find(route->maps, chain.ips[3])->path, '/') + 1);
	thread_put(thread);
	machine_clear(&machine);
}

TEST_HARNESS_MAIN
