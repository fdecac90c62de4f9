// SPDX-License-Identifier: GPL-2.0-only
/* The MMAP2 record of a library's code is enough to unwind through it, even after dlclose(). */
#include <dlfcn.h>
#include <sys/auxv.h>

#include "harness/lib/plugin.h"
#include "harness/lib/test.h"
#include "maps/thread_table.h"
#include "unwind/support/trigger.h"

#define PLUGIN "unwind-plugin-relay.so"
/* The leaf, to_leaf() and via_plain() come before it. */
#define PLUGIN_FRAME 3

static void *open_plugin(void)
{
	void *plugin = dlopen(plugin_path(PLUGIN), RTLD_NOW);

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
	struct thread_table threads = {};
	struct thread *thread;
	struct record record;
	struct chain chain;
	struct ring ring;
	void *plugin;

	ASSERT_OK(thread_table_read_process(&threads, getpid()));
	thread = thread_table_find(&threads, getpid(), getpid());
	ASSERT_NE(NULL, thread);
	route->maps = thread->maps;

	tracker.attr.mmap = 1;
	tracker.attr.mmap2 = 1;
	ASSERT_RECORDING(&tracker, &ring, 4);
	ENABLE(&tracker);
	plugin = open_plugin();
	route->relay = dlsym(plugin, "plugin_relay");
	MUST_HOLD(route->relay, "dlsym() found no plugin_relay");

	trigger_choose(route, TRIGGER_FAULT);
	trigger_open(route);
	route_run(route);
	trigger_collect(route);
	ASSERT_EQ(0, dlclose(plugin));

	/* The maps were read before dlopen(), so without the records the chain ends early. */
	EXPECT_EQ(PLUGIN_FRAME, route_unwind(route).nr);
	while (MUST(ring_next(&ring, &record)))
		ASSERT_OK(thread_table_apply(&threads, &record));
	chain = route_unwind(route);
	ASSERT_TRUE(EXPECT_ROUTE(route, &chain));
	EXPECT_STREQ(PLUGIN,
		     strrchr(maps_find(route->maps, chain.ips[PLUGIN_FRAME])->path, '/') + 1);
	thread_put(thread);
	thread_table_clear(&threads);
}

TEST_HARNESS_MAIN
