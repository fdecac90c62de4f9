// SPDX-License-Identifier: GPL-2.0-only
#include <signal.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "harness/lib/worker.h"
#include "harness/lib/sources.h"
#include "harness/require.h"
#include "pmu/strays.h"

enum order {
	ORDER_DONE,
	ORDER_START,
	ORDER_WORK,
	ORDER_FAULT,
	ORDER_PREEMPTIONS,
};

struct worker_orders {
	_Atomic enum order order;
	u64 value;
};

/* The orders come through shared memory, since a task that waits on a pipe leaves its CPU. */
static __attribute__((noreturn)) void obey(const struct worker *worker)
{
	struct worker_orders *orders = worker->orders;

	prctl(PR_SET_PDEATHSIG, SIGKILL);
	for (;;) {
		enum order order = orders->order;

		if (order == ORDER_DONE)
			continue;
		if (order == ORDER_START) {
			ASSERT_OK(cpu_pin(worker->cpu));
			ASSERT_OK(prefault_again());
			keep_resident(orders, sizeof(*orders));
		} else if (order == ORDER_FAULT) {
			ASSERT_OK(workload_run(WORKLOAD_FAULT, orders->value));
		} else if (order == ORDER_PREEMPTIONS) {
			struct rusage usage;

			ASSERT_OK(ERRNO(getrusage(RUSAGE_SELF, &usage)));
			orders->value = usage.ru_nivcsw;
		} else {
			orders->value = work_on_cpu();
		}
		strays_report();
		orders->order = ORDER_DONE;
	}
}

static u64 give(struct worker *worker, enum order order, u64 value)
{
	worker->orders->value = value;
	worker->orders->order = order;
	while (worker->orders->order != ORDER_DONE) {
		if (waitpid(worker->pid, NULL, WNOHANG))
			FAIL("the worker has died");
		usleep(50);
	}
	return worker->orders->value;
}

void worker_init_and_pin_caller(struct worker *worker, enum worker_task task,
				enum worker_scope scope)
{
	int cpus[2];

	*worker = (struct worker){ .task = task, .scope = scope };
	require_cpus(cpus, task == WORKER_RUNNING ? 2 : 1);
	if (scope != SCOPE_TASK)
		require_access(ACCESS_CPU_WIDE);
	if (scope == SCOPE_CGROUP)
		worker->cgroup = cgroup_make(NULL);
	worker->cpu = cpus[task == WORKER_RUNNING];
	ASSERT_OK(cpu_pin(cpus[0]));
}

void worker_open_cgroup_dummies(const struct worker *worker)
{
	struct event first;

	if (worker->scope != SCOPE_CGROUP)
		return;
	keep_plain_event_on_cpu(worker->cpu);
	first = watching(worker, enabled(software_event(PERF_COUNT_SW_DUMMY)));
	ASSERT_OPEN(&first, NO_GROUP);
}

void worker_spawn(struct worker *worker)
{
	if (worker->task == WORKER_ASLEEP) {
		ASSERT_OK(child_fork(&worker->child));
		worker->pid = worker->child.pid;
	} else if (worker->task == WORKER_RUNNING) {
		worker->orders = shared_memory(sizeof(*worker->orders));
		worker->pid = (pid_t)MUST(ERRNO(fork()));
		if (!worker->pid)
			obey(worker);
		give(worker, ORDER_START, 0);
	}
	if (worker->scope == SCOPE_CGROUP)
		cgroup_enter(&worker->cgroup, worker->pid);
	if (worker->scope == SCOPE_CGROUP && worker->task != WORKER_ASLEEP)
		allow_cgroup_start_gap();
	ASSERT_OK(prefault_again());
}

struct event watching(const struct worker *worker, struct event event)
{
	if (worker->scope == SCOPE_CGROUP)
		return in_cgroup(event, &worker->cgroup, worker->cpu);
	event.pid = worker->scope == SCOPE_CPU ? -1 : worker->pid;
	event.cpu = worker->scope == SCOPE_CPU ? worker->cpu : -1;
	return event;
}

u64 worker_work(struct worker *worker)
{
	if (worker->task == WORKER_RUNNING)
		return give(worker, ORDER_WORK, 0);
	return worker->task == WORKER_SELF ? work_on_cpu() : child_work_on_cpu(&worker->child);
}

void worker_fault(struct worker *worker, unsigned int faults)
{
	if (worker->task == WORKER_RUNNING)
		give(worker, ORDER_FAULT, faults);
	else if (worker->task == WORKER_ASLEEP)
		ASSERT_OK(child_run(&worker->child, WORKLOAD_FAULT, faults));
	else
		ASSERT_OK(workload_run(WORKLOAD_FAULT, faults));
}

u64 worker_preemptions(struct worker *worker)
{
	return give(worker, ORDER_PREEMPTIONS, 0);
}
