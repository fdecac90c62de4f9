// SPDX-License-Identifier: GPL-2.0-only
#include <sys/mman.h>
#include <unistd.h>

#include "harness/require.h"
#include "maps/recorder.h"

struct event recorder_event(void)
{
	struct event event = software_event(PERF_COUNT_SW_DUMMY);

	/* An inherited event has a ring only on one CPU. With all tasks there, records are in order. */
	require_cpus(&event.cpu, 1);
	ASSERT_OK(cpu_pin(event.cpu));
	event.attr.inherit = 1;
	event.attr.mmap = event.attr.mmap2 = event.attr.mmap_data = 1;
	event.attr.comm = event.attr.comm_exec = event.attr.task = 1;
	return event;
}

void recorder_start(struct recorder *recorder, struct event event)
{
	*recorder = (struct recorder){ .event = event };
	ASSERT_RECORDING(&recorder->event, &recorder->ring, (128 << 10) / getpagesize());
	ENABLE(&recorder->event);
}

void recorder_stop(struct recorder *recorder)
{
	machine_clear(&recorder->machine);
	ring_unmap(&recorder->ring);
}

struct thread *recorded_thread(struct recorder *recorder, pid_t pid, pid_t tid)
{
	struct thread *thread;
	struct record record;

	while (MUST(ring_next(&recorder->ring, &record))) {
		ASSERT_THAT(record.header.type != PERF_RECORD_LOST, "records were lost");
		ASSERT_OK(machine_apply(&recorder->machine, &record));
	}
	thread = machine_find_thread(&recorder->machine, pid, tid);
	if (thread)
		thread->refs--;
	return thread;
}

static bool agree(const struct map *real, const struct map *model, u64 address)
{
	if (!model || model->prot != real->prot || !(model->flags & real->flags) ||
	    map_has_file(model) != map_has_file(real))
		return false;
	return !map_has_file(real) ||
	       (!strcmp(model->path, real->path) &&
		map_file_offset(model, address) == map_file_offset(real, address));
}

static void log_map(const char *source, const struct map *map)
{
	if (map)
		log_line("  %s: %llx-%llx prot=%u flags=0x%x offset=0x%llx %s", source, map->start,
			 map->end, map->prot, map->flags, map->offset, map->path);
	else
		log_line("  %s: nothing", source);
}

/* The kernel makes these without a record. */
static bool is_unrecorded(const struct map *map)
{
	return !strcmp(map->path, "[vsyscall]") || !strcmp(map->path, "[stack]");
}

/* Returns the first address at which they differ, or 0. Between two edges, one address decides. */
static u64 first_difference(const struct maps *proc, const struct maps *model, u64 start, u64 end,
			    size_t *compared)
{
	for_each_map(real, proc) {
		u64 address = real->start > start ? real->start : start;

		while (address < real->end && address < end && !is_unrecorded(real)) {
			const struct map *ours = maps_find(model, address);

			if (!agree(real, ours, address))
				return address;
			++*compared;
			address = ours->end;
		}
	}
	return 0;
}

bool check_as_in_proc(struct place place, struct recorder *recorder, pid_t pid, pid_t tid,
		      u64 start, u64 size)
{
	struct maps *proc = maps_new();
	struct thread *thread;
	size_t compared = 0;
	u64 address = 0;

	ASSERT_OK(maps_read_proc(proc, tid));
	thread = recorded_thread(recorder, pid, tid);
	if (check_at(place, thread, "the records show no thread %d of process %d", tid, pid)) {
		address = first_difference(proc, thread->maps, start, start + size, &compared);
		if (!check_at(place, !address, "the records and /proc differ at %llx", address)) {
			log_map("/proc", maps_find(proc, address));
			log_map("records", maps_find(thread->maps, address));
		}
		check_at(place, compared || address, "/proc shows nothing at %llx", start);
	}
	maps_put(proc);
	return compared && !address;
}

int memory_file(const char *name, size_t pages)
{
	int fd = (int)MUST(ERRNO(memfd_create(name, 0)));

	ASSERT_OK(ERRNO(ftruncate(fd, (off_t)pages * getpagesize())));
	return fd;
}

static int map_step(void *data)
{
	struct mapping *mapping = data;
	int flags = MAP_PRIVATE | (mapping->address ? MAP_FIXED : 0) |
		    (mapping->fd < 0 ? MAP_ANONYMOUS : 0);
	size_t page = getpagesize();

	mapping->address = mmap(mapping->address, mapping->pages * page, mapping->prot, flags,
				mapping->fd, (off_t)(mapping->first_page * page));
	return mapping->address == MAP_FAILED ? -errno : 0;
}

char *map_here(struct mapping mapping)
{
	ASSERT_OK(map_step(&mapping));
	return mapping.address;
}

char *map_in_child(struct child *child, struct mapping mapping)
{
	ASSERT_OK(child_call(child, map_step, &mapping, sizeof(mapping)));
	return mapping.address;
}
