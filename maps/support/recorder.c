// SPDX-License-Identifier: GPL-2.0-only
#include "maps/support/recorder.h"

/* An exec writes some dozens of records, each with a path. */
#define RING_BYTES (128 << 10)

struct event recorder_event(int cpu)
{
	struct event event = inherited_on_cpu(software_event(PERF_COUNT_SW_DUMMY), cpu);

	event.attr.mmap = event.attr.mmap2 = event.attr.mmap_data = 1;
	event.attr.comm = event.attr.comm_exec = event.attr.task = 1;
	return event;
}

void recorder_start(struct recorder *recorder, struct event event)
{
	*recorder = (struct recorder){};
	record_into(&recorder->recording, event, RING_BYTES);
}

void recorder_stop(struct recorder *recorder)
{
	thread_table_clear(&recorder->threads);
	ring_unmap(&recorder->recording.ring);
}

void recorder_apply(struct recorder *recorder)
{
	struct record record;

	while (take_any(&recorder->recording, &record)) {
		MUST_HOLD(record.header.type != PERF_RECORD_LOST, "records were lost");
		ASSERT_OK(thread_table_apply(&recorder->threads, &record));
	}
}

struct thread *recorded_thread(struct recorder *recorder, pid_t pid, pid_t tid)
{
	struct thread *thread;

	recorder_apply(recorder);
	thread = thread_table_find(&recorder->threads, pid, tid);
	thread_put(thread);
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
	return !strcmp(map->path, "[vsyscall]") || !strcmp(map->path, "[vectors]") ||
	       !strcmp(map->path, "[stack]");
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
