// SPDX-License-Identifier: GPL-2.0-only
#include <search.h>
#include <stdlib.h>

#include "maps/thread_table.h"

static int compare_tids(const void *left, const void *right)
{
	const struct thread *a = left, *b = right;

	return (a->tid > b->tid) - (a->tid < b->tid);
}

static int compare_pids(const void *left, const void *right)
{
	const struct thread *a = left, *b = right;

	return (a->pid > b->pid) - (a->pid < b->pid);
}

static struct thread *with_tid(struct thread_table *table, pid_t tid)
{
	struct thread **found = tfind(&(struct thread){ .tid = tid }, &table->by_tid, compare_tids);

	return found ? *found : NULL;
}

static struct thread **process_entry(struct thread_table *table, pid_t pid)
{
	return tfind(&(struct thread){ .pid = pid }, &table->by_pid, compare_pids);
}

struct thread *thread_get(struct thread *thread)
{
	thread->refs++;
	return thread;
}

void thread_put(struct thread *thread)
{
	if (!thread || --thread->refs)
		return;
	maps_put(thread->maps);
	free(thread);
}

void thread_table_remove(struct thread_table *table, struct thread *thread)
{
	if (!thread->next)
		return;
	if (thread->next == thread)
		tdelete(thread, &table->by_pid, compare_pids);
	else
		*process_entry(table, thread->pid) = thread->next;
	tdelete(thread, &table->by_tid, compare_tids);
	thread->next->previous = thread->previous;
	thread->previous->next = thread->next;
	thread->next = thread->previous = NULL;
	table->nr_threads--;
	thread_put(thread);
}

void thread_table_remove_process(struct thread_table *table, pid_t pid)
{
	struct thread **entry;

	while ((entry = process_entry(table, pid)))
		thread_table_remove(table, *entry);
}

void thread_table_clear(struct thread_table *table)
{
	while (table->by_tid)
		thread_table_remove(table, *(struct thread **)table->by_tid);
}

/* Returns the table's own reference. */
static struct thread *add_thread(struct thread_table *table, pid_t pid, pid_t tid)
{
	struct thread *stale = with_tid(table, tid), *thread = calloc(1, sizeof(*thread));
	struct thread **entry, *member;

	/* The id was reused, and its last owner's exit was never seen. */
	if (stale)
		thread_table_remove(table, stale);
	if (!thread)
		return NULL;
	entry = process_entry(table, pid);
	member = entry ? *entry : thread;
	*thread = (struct thread){
		.pid = pid, .tid = tid, .refs = 1, .next = thread, .previous = thread
	};
	thread->maps = entry ? maps_get(member->maps) : maps_new();
	if (!thread->maps || !tsearch(thread, &table->by_tid, compare_tids) ||
	    !tsearch(thread, &table->by_pid, compare_pids)) {
		tdelete(thread, &table->by_tid, compare_tids);
		thread_put(thread);
		return NULL;
	}

	thread->next = member->next;
	thread->previous = member;
	thread->next->previous = member->next = thread;
	table->nr_threads++;
	return thread;
}

struct thread *thread_table_find(struct thread_table *table, pid_t pid, pid_t tid)
{
	struct thread *thread = with_tid(table, tid);

	return thread && thread->pid == pid ? thread_get(thread) : NULL;
}

struct thread *thread_table_findnew(struct thread_table *table, pid_t pid, pid_t tid)
{
	struct thread *thread = thread_table_find(table, pid, tid);

	if (thread)
		return thread;
	if (pid != tid && !process_entry(table, pid) && !add_thread(table, pid, pid))
		return NULL;
	thread = add_thread(table, pid, tid);
	return thread ? thread_get(thread) : NULL;
}
