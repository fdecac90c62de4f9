/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * The fixture "worker", which runs a case once for each kind of thing that an event can watch. The
 * kernel takes another path for each: at once, under a lock, or by an interrupt to another CPU.
 */
#ifndef HARNESS_LIB_WORKER_H
#define HARNESS_LIB_WORKER_H

#include "harness/lib/timing.h"
#include "harness/lib/cgroup.h"

enum worker_task {
	WORKER_SELF,
	WORKER_ASLEEP, /* a child that sleeps between its steps */
	WORKER_RUNNING, /* a child that spins on another CPU between its steps */
};

enum worker_scope {
	SCOPE_TASK,
	SCOPE_CPU,
	SCOPE_CGROUP, /* which holds the task alone */
};

struct worker {
	enum worker_task task;
	enum worker_scope scope;
	pid_t pid;
	int cpu; /* the only one that it runs on */
	struct cgroup cgroup;
	struct child child;
	struct worker_orders *orders;
};

/* Also keeps the caller on one CPU. The worker ends with the case. */
void worker_start(struct worker *worker, enum worker_task task, enum worker_scope scope);
/* @event, made to watch the worker. */
struct event watching(const struct worker *worker, struct event event);

/* Has it call work_on_cpu(). */
u64 worker_work(struct worker *worker);
/* Has it take page faults. They are exact if require_workload() came before worker_start(). */
void worker_fault(struct worker *worker, unsigned int faults);

#define WORKER_FIXTURE(preparation)                                     \
	FIXTURE(worker)                                                 \
	{                                                               \
		struct worker it;                                       \
	};                                                              \
	FIXTURE_VARIANT(worker)                                         \
	{                                                               \
		enum worker_task task;                                  \
		enum worker_scope scope;                                \
	};                                                              \
	FIXTURE_SETUP(worker)                                           \
	{                                                               \
		preparation;                                            \
		worker_start(&self->it, variant->task, variant->scope); \
	}                                                               \
	FIXTURE_TEARDOWN(worker)                                        \
	{                                                               \
	}                                                               \
	VARIANT(worker, own_task, WORKER_SELF, SCOPE_TASK);             \
	VARIANT(worker, sleeping_task, WORKER_ASLEEP, SCOPE_TASK);      \
	VARIANT(worker, running_task, WORKER_RUNNING, SCOPE_TASK);      \
	VARIANT(worker, own_cgroup, WORKER_SELF, SCOPE_CGROUP);         \
	VARIANT(worker, sleeping_cgroup, WORKER_ASLEEP, SCOPE_CGROUP);  \
	VARIANT(worker, running_cgroup, WORKER_RUNNING, SCOPE_CGROUP)

/* With whole CPUs, where other tasks count too. */
#define ALL_WORKERS                                       \
	WORKER_FIXTURE();                                 \
	VARIANT(worker, own_cpu, WORKER_SELF, SCOPE_CPU); \
	VARIANT(worker, other_cpu, WORKER_RUNNING, SCOPE_CPU)

#define WATCHING(event) watching(&self->it, event)
#define WORK() worker_work(&self->it)
#define FAULT(faults) worker_fault(&self->it, faults)

#endif
