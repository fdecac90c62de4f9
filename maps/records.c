// SPDX-License-Identifier: GPL-2.0-only
/* Following a machine through the kernel's records. */
#include <errno.h>
#include <sys/mman.h>

#include "maps/machine.h"

static struct map map_of(const struct record *record)
{
	const struct record_mmap *from = &record->mmap;
	struct map map = {
		.start = from->addr,
		.end = from->addr + from->len,
		.prot = from->prot,
		.flags = from->flags,
		.major = from->maj,
		.minor = from->min,
		.inode = from->ino,
		.build_id_size = from->build_id_size,
		.path = strcmp(from->filename, "//anon") ? from->filename : "",
	};

	memcpy(map.build_id, from->build_id, sizeof(map.build_id));
	map.offset = map_has_file(&map) ? from->pgoff : 0;
	/* The older record says only whether the mapping is executable. */
	if (record->header.type == PERF_RECORD_MMAP)
		map.prot = record->header.misc & PERF_RECORD_MISC_MMAP_DATA ? PROT_READ :
									      PROT_READ | PROT_EXEC;
	return map;
}

static int apply_mmap(struct machine *machine, const struct record *record)
{
	struct thread *thread = machine_findnew_thread(machine, record->mmap.pid, record->mmap.tid);
	struct map map = map_of(record);
	int err = thread ? maps_insert(thread->maps, &map) : -ENOMEM;

	thread_put(thread);
	return err;
}

static int apply_comm(struct machine *machine, const struct record *record)
{
	struct thread *thread;

	/* The other threads are dead, and the one that called exec has taken the leader's id. */
	if (record->header.misc & PERF_RECORD_MISC_COMM_EXEC)
		machine_remove_process(machine, record->comm.pid);
	thread = machine_findnew_thread(machine, record->comm.pid, record->comm.tid);
	if (!thread)
		return -ENOMEM;
	snprintf(thread->comm, sizeof(thread->comm), "%s", record->comm.name);
	thread_put(thread);
	return 0;
}

static int add_child(struct machine *machine, struct thread *parent, pid_t pid, pid_t tid)
{
	struct maps *copy = NULL;
	struct thread *child;

	if (pid != parent->pid) {
		machine_remove_process(machine, pid); /* an earlier owner of the pid */
		copy = maps_copy(parent->maps);
		if (!copy)
			return -ENOMEM;
	}
	child = machine_findnew_thread(machine, pid, tid);
	if (!child) {
		maps_put(copy);
		return -ENOMEM;
	}
	if (copy) {
		maps_put(child->maps);
		child->maps = copy;
	}
	memmove(child->comm, parent->comm, sizeof(child->comm));
	thread_put(child);
	return 0;
}

static int apply_fork(struct machine *machine, const struct record *record)
{
	struct thread *parent;
	int err;

	/* A new process's only thread is its leader. */
	if (record->task.pid != record->task.ppid && record->task.pid != record->task.tid)
		return -EBADMSG;
	parent = machine_findnew_thread(machine, record->task.ppid, record->task.ptid);
	err = parent ? add_child(machine, parent, record->task.pid, record->task.tid) : -ENOMEM;
	thread_put(parent);
	return err;
}

static int apply_exit(struct machine *machine, const struct record *record)
{
	struct thread *thread = machine_find_thread(machine, record->task.pid, record->task.tid);

	if (thread)
		machine_remove_thread(machine, thread);
	thread_put(thread);
	return 0;
}

int machine_apply(struct machine *machine, const struct record *record)
{
	switch (record->header.type) {
	case PERF_RECORD_MMAP:
	case PERF_RECORD_MMAP2:
		return apply_mmap(machine, record);
	case PERF_RECORD_COMM:
		return apply_comm(machine, record);
	case PERF_RECORD_FORK:
		return apply_fork(machine, record);
	case PERF_RECORD_EXIT:
		return apply_exit(machine, record);
	default:
		return 0;
	}
}
