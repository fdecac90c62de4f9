// SPDX-License-Identifier: GPL-2.0-only
/*
 * A preloaded library that stands in for a kernel which ignores one call.
 *
 * With HOLLOW_CALL set to the name of a perf ioctl, such as RESET, that ioctl does nothing and
 * reports success. With HOLLOW_CALL=read, every read of an event yields zeros. Without it the shim
 * changes nothing. Either way it prints "# made the call NAME" for each of these that a process makes.
 */
#include <dlfcn.h>
#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "pmu/abi.h"

#define SYSCALL_ARGUMENTS 6
#define READ_REQUEST 0 /* the number of no ioctl */

#define CALL(name, request)                                 \
	{                                                   \
		name, "# made the call " name "\n", request \
	}
#define IOCTL(name) CALL(#name, PERF_EVENT_IOC_##name)

static struct call {
	const char *name, *notice;
	unsigned int request;
	bool noticed;
} calls[] = {
	IOCTL(ENABLE),
	IOCTL(DISABLE),
	IOCTL(REFRESH),
	IOCTL(RESET),
	IOCTL(PERIOD),
	IOCTL(SET_OUTPUT),
	IOCTL(SET_FILTER),
	IOCTL(ID),
	IOCTL(SET_BPF),
	IOCTL(PAUSE_OUTPUT),
	IOCTL(QUERY_BPF),
	IOCTL(MODIFY_ATTRIBUTES),
	CALL("read", READ_REQUEST),
};

static const struct call *ignored;
static long (*real_syscall)(long number, ...);

/* Before the test's own constructors, one of which serves a child after its exec. */
static __attribute__((constructor)) void start(void)
{
	const char *name = getenv("HOLLOW_CALL");

	real_syscall = (long (*)(long, ...))dlsym(RTLD_NEXT, "syscall");
	for (size_t i = 0; name && i < ARRAY_SIZE(calls); i++) {
		if (!strcmp(calls[i].name, name))
			ignored = &calls[i];
	}
	if (name && !ignored) {
		fprintf(stderr, "HOLLOW_CALL: '%s' is neither a perf ioctl nor read\n", name);
		_exit(127);
	}
}

static bool is_event(long fd)
{
	int saved = errno;
	bool answers;
	u64 id;

	answers = !real_syscall(SYS_ioctl, fd, (long)PERF_EVENT_IOC_ID, &id);
	errno = saved;
	return answers;
}

/* Notes the call, and tells whether to ignore it. */
static bool intercept(long fd, unsigned int request)
{
	for (struct call *call = calls; call < calls + ARRAY_SIZE(calls); call++) {
		if (call->request != request)
			continue;
		if ((call->noticed && call != ignored) || !is_event(fd))
			return false;
		if (!call->noticed)
			real_syscall(SYS_write, STDOUT_FILENO, call->notice, strlen(call->notice));
		call->noticed = true;
		return call == ignored;
	}
	return false;
}

long syscall(long number, ...)
{
	long word[SYSCALL_ARGUMENTS];
	va_list args;

	va_start(args, number);
	for (int i = 0; i < SYSCALL_ARGUMENTS; i++)
		word[i] = va_arg(args, long);
	va_end(args);
	if (number == SYS_ioctl && word[1] != READ_REQUEST && intercept((int)word[0], word[1]))
		return 0;
	return real_syscall(number, word[0], word[1], word[2], word[3], word[4], word[5]);
}

ssize_t read(int fd, void *buffer, size_t size)
{
	ssize_t got = real_syscall(SYS_read, (long)fd, buffer, size);

	if (got > 0 && intercept(fd, READ_REQUEST))
		memset(buffer, 0, got);
	return got;
}
