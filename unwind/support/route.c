// SPDX-License-Identifier: GPL-2.0-only
#include <sys/mman.h>
#include <unistd.h>

#include "harness/require.h"
#include "unwind/support/route.h"

struct route *route_new(link_fn *const *links)
{
	struct route *route;

	REQUIRE(!unwind_missing(), "needs %s", unwind_missing());
	route = shared_memory(sizeof(*route));
	while (*links)
		route->links[route->nr_links++] = *links++;
	route->report = shared_memory(getpagesize());
	return route;
}

void route_extend(struct route *route, link_fn *link, unsigned int nr)
{
	link_fn *last = route->links[--route->nr_links];

	MUST_HOLD(route->nr_links + nr < ROUTE_MAX, "the route has too many links");
	while (nr--)
		route->links[route->nr_links++] = link;
	route->links[route->nr_links++] = last;
}

link_fn *route_next(struct route *route)
{
	return route->links[route->next++];
}

struct known_frame *route_add_frame(struct route *route)
{
	if (route->nr_frames == ROUTE_MAX)
		FAIL("the route has too many frames");
	return &route->frames[route->nr_frames++];
}

void route_run(struct route *route)
{
	route_next(route)(route);
	NO_TAIL_CALL();
}

void route_read_maps(struct route *route, pid_t pid)
{
	route->maps = maps_new();
	MUST_HOLD(route->maps, "no memory for maps");
	ASSERT_OK(maps_read_proc(route->maps, pid));
}

void require_unwinding_of_signed_frames(void)
{
	REQUIRE(unwind_reads_signed_frames(),
		"needs libunwind 1.7 or newer, for code that signs its return addresses");
}

struct chain route_unwind(const struct route *route)
{
	struct chain chain;

	if (compiled_frames_are_signed())
		require_unwinding_of_signed_frames();
	ASSERT_OK(unwind_sample(route->maps, &route->sample, &chain));
	return chain;
}

bool check_frames(struct place place, unsigned int nr, const struct route *route,
		  const struct chain *chain)
{
	if (!check_at(place, nr && nr <= route->nr_frames, "cannot compare %u frames of %u", nr,
		      route->nr_frames))
		return false;
	for (unsigned int i = 0; i < nr; i++) {
		const struct known_frame *known = &route->frames[route->nr_frames - 1 - i];
		u64 last = known->end ? known->end - 1 : known->ip;

		if (!check_at(place, i < chain->nr, "expected %u frames, got %u (%s)", nr,
			      chain->nr, chain_end_name(chain->end)) ||
		    !check_at(place, chain->ips[i] >= known->ip && chain->ips[i] <= last,
			      "frame %u: expected %#llx to %#llx, got %#llx", i, known->ip, last,
			      chain->ips[i]))
			return false;
	}
	return true;
}
