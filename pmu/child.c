// SPDX-License-Identifier: GPL-2.0-only
#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "pmu/child.h"
#include "pmu/cpus.h"
#include "pmu/file.h"

#define SOCKET_VARIABLE "PERF_SELFTESTS_CHILD_SOCKET"
#define THREAD_STACK (512 << 10)

enum step {
	STEP_CALL,
	STEP_EXEC,
	STEP_EXIT
};

struct message {
	enum step step;
	int result;
	intptr_t fn; /* relative to child_call(), which holds across exec */
	u64 data[CHILD_DATA_MAX / sizeof(u64)];
};

static int transmit(int socket, const struct message *message)
{
	return RETRY_EINTR(send(socket, message, sizeof(*message), MSG_NOSIGNAL)) < 0 ? -errno : 0;
}

static int receive(int socket, struct message *message)
{
	return RETRY_EINTR(recv(socket, message, sizeof(*message), 0)) > 0 ? 0 : -EPIPE;
}

static int exec_self(int socket)
{
	char number[16];

	snprintf(number, sizeof(number), "%d", socket);
	if (!fcntl(socket, F_SETFD, 0) && !setenv(SOCKET_VARIABLE, number, 1))
		execl("/proc/self/exe", program_invocation_name, NULL);
	return -errno;
}

/* Greets with its tid, then answers each step. */
static void *serve(void *argument)
{
	int socket = (int)(intptr_t)argument;
	struct message message = { .result = workload_resettle() ?: (int)syscall(SYS_gettid) };

	while (!transmit(socket, &message) && !receive(socket, &message) &&
	       message.step != STEP_EXIT) {
		child_fn fn = (child_fn)((intptr_t)child_call + message.fn);

		message.result = message.step == STEP_EXEC ? exec_self(socket) : fn(message.data);
	}
	close(socket);
	return NULL;
}

static __attribute__((constructor)) void serve_after_exec(void)
{
	const char *number = getenv(SOCKET_VARIABLE);
	intptr_t socket;

	if (!number)
		return;
	socket = strtol(number, NULL, 10);
	unsetenv(SOCKET_VARIABLE);
	if (workload_settle())
		_exit(1);
	serve((void *)socket);
	_exit(0);
}

static int start_process(struct child *child, int socket)
{
	pid_t pid = fork();
	int err = pid < 0 ? -errno : 0;

	if (!pid) {
		close(child->socket);
		serve((void *)(intptr_t)socket);
		_exit(0);
	}
	close(socket);
	return err;
}

static int start_thread(struct child *child, int socket)
{
	pthread_attr_t attr;
	int err;

	pthread_attr_init(&attr);
	pthread_attr_setstacksize(&attr, THREAD_STACK);
	err = pthread_create(&child->thread, &attr, serve, (void *)(intptr_t)socket);
	pthread_attr_destroy(&attr);
	if (err)
		close(socket);
	return -err;
}

static int start(struct child *child, bool is_thread)
{
	struct message greeting = {};
	int pair[2], err;

	if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, pair))
		return -errno;
	*child = (struct child){ .socket = pair[0], .is_thread = is_thread };
	err = is_thread ? start_thread(child, pair[1]) : start_process(child, pair[1]);
	if (!err)
		err = receive(child->socket, &greeting);
	if (!err)
		err = greeting.result < 0 ? greeting.result : workload_resettle();
	if (err)
		close(child->socket);
	child->pid = greeting.result;
	return err;
}

int child_fork(struct child *child)
{
	return start(child, false);
}

int child_thread(struct child *child)
{
	return start(child, true);
}

static struct message call_message(child_fn fn, const void *data, size_t size)
{
	struct message message = { .step = STEP_CALL, .fn = (intptr_t)fn - (intptr_t)child_call };

	if (size)
		memcpy(message.data, data, size);
	return message;
}

static int exchange(struct child *child, struct message *message)
{
	return transmit(child->socket, message)	       ?:
		       receive(child->socket, message) ?:
							 message->result;
}

int child_call(struct child *child, child_fn fn, void *data, size_t size)
{
	struct message message;
	int result;

	if (size > sizeof(message.data))
		return -EMSGSIZE;
	message = call_message(fn, data, size);
	result = exchange(child, &message);
	if (size)
		memcpy(data, message.data, size);
	return result;
}

struct run {
	enum workload workload;
	unsigned int hits;
	pid_t sleeper;
};

int task_await_sleep(pid_t tid)
{
	char path[32], stat[1024];

	snprintf(path, sizeof(path), "/proc/%d/stat", tid);
	for (;; sched_yield()) {
		int err = file_read(path, stat, sizeof(stat));
		const char *name_end = err < 0 ? NULL : strrchr(stat, ')');

		if (!name_end)
			return err < 0 ? err : -EBADMSG;
		if (name_end[2] == 'S')
			return 0;
		if (name_end[2] == 'Z')
			return -ESRCH;
	}
}

static int run_step(void *data)
{
	const struct run *run = data;

	return (run->sleeper ? task_await_sleep(run->sleeper) : 0) ?:
		       workload_run(run->workload, run->hits);
}

int child_run(struct child *child, enum workload workload, unsigned int hits)
{
	struct run run = { .workload = workload, .hits = hits };

	return child_call(child, run_step, &run, sizeof(run));
}

int child_run_when_asleep(struct child *child, enum workload workload, unsigned int hits)
{
	struct run run = { workload, hits, (pid_t)syscall(SYS_gettid) };
	struct message message = call_message(run_step, &run, sizeof(run));

	return transmit(child->socket, &message);
}

int child_await(struct child *child)
{
	struct message message;

	return receive(child->socket, &message) ?: message.result;
}

static int pin_step(void *cpu)
{
	return cpu_pin(*(int *)cpu);
}

int child_pin(struct child *child, int cpu)
{
	return child_call(child, pin_step, &cpu, sizeof(cpu));
}

int child_exec(struct child *child)
{
	struct message message = { .step = STEP_EXEC };
	int result = child->is_thread ? -EINVAL : exchange(child, &message);

	return result < 0 ? result : 0;
}

/* A join returns a moment before the kernel ends the thread's events; its tid goes after that. */
static int join(struct child *child)
{
	int err = pthread_join(child->thread, NULL);

	while (!err && !syscall(SYS_tgkill, getpid(), child->pid, 0))
		sched_yield();
	return -err;
}

int child_finish(struct child *child)
{
	struct message message = { .step = STEP_EXIT };
	int err = transmit(child->socket, &message), status;

	close(child->socket);
	if (child->is_thread)
		return join(child) ?: err;
	if (RETRY_EINTR(waitpid(child->pid, &status, 0)) < 0)
		return -errno;
	return status ? -EPIPE : err;
}
