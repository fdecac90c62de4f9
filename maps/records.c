// SPDX-License-Identifier: GPL-2.0-only
/* Keeping a table of threads up to date from the kernel's records. */
#include <errno.h>
#include <sys/mman.h>

#include "maps/thread_table.h"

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

static int apply_mmap(struct thread_table *table, const struct record *record)
{
	struct thread *thread = thread_table_findnew(table, record->mmap.pid, record->mmap.tid);
	struct map map = map_of(record);
	int err = thread ? maps_insert(thread->maps, &map) : -ENOMEM;

	thread_put(thread);
	return err;
}

static int apply_comm(struct thread_table *table, const struct record *record)
{
	struct thread *thread;

	/* The other threads are dead, and the one that called exec has taken the leader's id. */
	if (record->header.misc & PERF_RECORD_MISC_COMM_EXEC)
		thread_table_remove_process(table, record->comm.pid);
	thread = thread_table_findnew(table, record->comm.pid, record->comm.tid);
	if (!thread)
		return -ENOMEM;
	snprintf(thread->comm, sizeof(thread->comm), "%s", record->comm.name);
	thread_put(thread);
	return 0;
}

static int add_child(struct thread_table *table, struct thread *parent, pid_t pid, pid_t tid)
{
	struct maps *copy = NULL;
	struct thread *child;

	if (pid != parent->pid) {
		thread_table_remove_process(table, pid); /* an earlier owner of the pid */
		copy = maps_copy(parent->maps);
		if (!copy)
			return -ENOMEM;
	}
	child = thread_table_findnew(table, pid, tid);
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

static int apply_fork(struct thread_table *table, const struct record *record)
{
	struct thread *parent;
	int err;

	/* A new process's only thread is its leader. */
	if (record->task.pid != record->task.ppid && record->task.pid != record->task.tid)
		return -EBADMSG;
	parent = thread_table_findnew(table, record->task.ppid, record->task.ptid);
	err = parent ? add_child(table, parent, record->task.pid, record->task.tid) : -ENOMEM;
	thread_put(parent);
	return err;
}

static int apply_exit(struct thread_table *table, const struct record *record)
{
	struct thread *thread = thread_table_find(table, record->task.pid, record->task.tid);

	if (thread)
		thread_table_remove(table, thread);
	thread_put(thread);
	return 0;
}

int thread_table_apply(struct thread_table *table, const struct record *record)
{
	switch (record->header.type) {
	case PERF_RECORD_MMAP:
	case PERF_RECORD_MMAP2:
		return apply_mmap(table, record);
	case PERF_RECORD_COMM:
		return apply_comm(table, record);
	case PERF_RECORD_FORK:
		return apply_fork(table, record);
	case PERF_RECORD_EXIT:
		return apply_exit(table, record);
	default:
		return 0;
	}
}
