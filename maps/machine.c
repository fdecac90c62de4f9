// SPDX-License-Identifier: GPL-2.0-only
#include <search.h>
#include <stdlib.h>

#include "maps/machine.h"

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

static struct thread *with_tid(struct machine *machine, pid_t tid)
{
	struct thread **found =
		tfind(&(struct thread){ .tid = tid }, &machine->by_tid, compare_tids);

	return found ? *found : NULL;
}

static struct thread **process_entry(struct machine *machine, pid_t pid)
{
	return tfind(&(struct thread){ .pid = pid }, &machine->by_pid, compare_pids);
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

void machine_remove_thread(struct machine *machine, struct thread *thread)
{
	if (!thread->next)
		return;
	if (thread->next == thread)
		tdelete(thread, &machine->by_pid, compare_pids);
	else
		*process_entry(machine, thread->pid) = thread->next;
	tdelete(thread, &machine->by_tid, compare_tids);
	thread->next->previous = thread->previous;
	thread->previous->next = thread->next;
	thread->next = thread->previous = NULL;
	machine->nr_threads--;
	thread_put(thread);
}

void machine_remove_process(struct machine *machine, pid_t pid)
{
	struct thread **entry;

	while ((entry = process_entry(machine, pid)))
		machine_remove_thread(machine, *entry);
}

void machine_clear(struct machine *machine)
{
	while (machine->by_tid)
		machine_remove_thread(machine, *(struct thread **)machine->by_tid);
}

/* Returns the machine's own reference. */
static struct thread *add_thread(struct machine *machine, pid_t pid, pid_t tid)
{
	struct thread *stale = with_tid(machine, tid), *thread = calloc(1, sizeof(*thread));
	struct thread **entry, *member;

	/* The id was reused, and its last owner's exit was never seen. */
	if (stale)
		machine_remove_thread(machine, stale);
	if (!thread)
		return NULL;
	entry = process_entry(machine, pid);
	member = entry ? *entry : thread;
	*thread = (struct thread){
		.pid = pid, .tid = tid, .refs = 1, .next = thread, .previous = thread
	};
	thread->maps = entry ? maps_get(member->maps) : maps_new();
	if (!thread->maps || !tsearch(thread, &machine->by_tid, compare_tids) ||
	    !tsearch(thread, &machine->by_pid, compare_pids)) {
		tdelete(thread, &machine->by_tid, compare_tids);
		thread_put(thread);
		return NULL;
	}

	thread->next = member->next;
	thread->previous = member;
	thread->next->previous = member->next = thread;
	machine->nr_threads++;
	return thread;
}

struct thread *machine_find_thread(struct machine *machine, pid_t pid, pid_t tid)
{
	struct thread *thread = with_tid(machine, tid);

	return thread && thread->pid == pid ? thread_get(thread) : NULL;
}

struct thread *machine_findnew_thread(struct machine *machine, pid_t pid, pid_t tid)
{
	struct thread *thread = machine_find_thread(machine, pid, tid);

	if (thread)
		return thread;
	if (pid != tid && !process_entry(machine, pid) && !add_thread(machine, pid, pid))
		return NULL;
	thread = add_thread(machine, pid, tid);
	return thread ? thread_get(thread) : NULL;
}
