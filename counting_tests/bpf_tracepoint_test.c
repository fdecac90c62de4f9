// SPDX-License-Identifier: GPL-2.0-only
/*
 * A BPF program that is attached through one event belongs to the tracepoint, and filters for all
 * of its events until that one is closed. So these programs drop only a call that nobody else
 * makes.
 */
/* ABI: PERF_EVENT_IOC_SET_BPF PERF_EVENT_IOC_QUERY_BPF */
#include <sys/ioctl.h>
#include <sys/syscall.h>

#include "harness/lib/bpf.h"
#include "harness/lib/test.h"
#include "harness/lib/bad_address.h"
#include "pmu/arch.h"

#define TRACEPOINT "syscalls", "sys_enter_getsid"
#define MOST_PROGRAMS 64 /* BPF_TRACE_MAX_PROGS, in kernel/trace/bpf_trace.c */

FIXTURE(traced)
{
	struct event event;
	int offset; /* of the argument */
};

FIXTURE_SETUP(traced)
{
	size_t offset;

	require_bpf(BPF_PROG_TYPE_TRACEPOINT);
	self->event = require_tracepoint(TRACEPOINT, "CONFIG_FTRACE_SYSCALLS");
	ASSERT_OK(tracepoint_field(TRACEPOINT, "pid", &offset));
	self->offset = (int)offset;
	/* Spares all cases but one the slow last close. */
	hold_probe(self->event);
	ASSERT_OPEN(&self->event, NO_GROUP);
}

FIXTURE_TEARDOWN(traced)
{
}

/*
 * Loads a program that drops a hit, by returning 0, if the word at @offset is the caller's pid,
 * negated.
 */
static int load_filter(int offset)
{
	int width = kernel_long_size() == sizeof(u64) ? BPF_DW : BPF_W;

	return BPF_LOAD(BPF_PROG_TYPE_TRACEPOINT,
			INSN(BPF_LDX | BPF_MEM | width, BPF_REG_0, BPF_REG_1, offset, 0),
			INSN(BPF_JMP32 | BPF_JEQ | BPF_K, BPF_REG_0, 0, 2, -getpid()),
			INSN_SET(BPF_REG_0, 1), INSN_EXIT, INSN_SET(BPF_REG_0, 0), INSN_EXIT);
}

/* The program of load_filter() drops the second. */
static u64 count_three_calls(const struct event *event)
{
	ASSERT_OK(event_reset(event));
	ENABLE(event);
	syscall(SYS_getsid, 0L);
	syscall(SYS_getsid, (long)-getpid());
	syscall(SYS_getsid, 0L);
	return COUNT(event);
}

TEST_F(traced, program_filters_for_all_until_its_event_is_closed)
{
	struct event holder = self->event;
	int program = load_filter(self->offset);
	u32 id = bpf_program_info(program).id;

	ASSERT_OPEN(&holder, NO_GROUP);
	ASSERT_OK(event_set_bpf(&holder, program));
	/* The event now has the only reference. */
	close(program);
	EXPECT_EQ(2, count_three_calls(&holder));
	EXPECT_EQ(2, count_three_calls(&self->event));
	event_close(&holder);
	EXPECT_EQ(3, count_three_calls(&self->event));
	EXPECT_TRUE(bpf_program_is_freed(id));
}

TEST_F(traced, takes_one_program_of_its_type)
{
	EXPECT_ERROR(EINVAL,
		     event_set_bpf(&self->event, bpf_load_constant(BPF_PROG_TYPE_PERF_EVENT, 1)));
	EXPECT_OK(event_set_bpf(&self->event, load_filter(self->offset)));
	EXPECT_ERROR(EEXIST, event_set_bpf(&self->event, load_filter(self->offset)));
}

/*
 * The verifier cannot know the tracepoint's size, so the kernel checks at the attach. "pid" is the
 * last field.
 */
TEST_F(traced, program_reads_nothing_past_the_fields)
{
	EXPECT_ERROR(EACCES, event_set_bpf(&self->event,
					   load_filter(self->offset + (int)kernel_long_size())));
	EXPECT_OK(event_set_bpf(&self->event, load_filter(self->offset)));
}

/* The tracer's own records have ids like tracepoints, but no place to run a program. */
TEST_F(traced, tracers_record_takes_no_program)
{
	struct event print = require_tracepoint("ftrace", "print", "CONFIG_FTRACE");
	int program = bpf_load_constant(BPF_PROG_TYPE_TRACEPOINT, 1);

	ASSERT_OPEN(&print, NO_GROUP);
	EXPECT_ERROR(EINVAL, event_set_bpf(&print, program));
	EXPECT_OK(event_set_bpf(&self->event, program));
}

/* struct perf_event_query_bpf: ids_len, prog_cnt and ids. */
struct query {
	u32 room, nr, ids[MOST_PROGRAMS + 1];
};

static int query(const struct event *event, struct query *answer, u32 room)
{
	*answer = (struct query){ .room = room };
	return event_ioctl(event, PERF_EVENT_IOC_QUERY_BPF, (uintptr_t)answer);
}

/* From 1, or 0 if the program is not attached. Others may have programs there too. */
static u32 position(const struct event *event, int program)
{
	u32 id = bpf_program_info(program).id;
	struct query answer;

	ASSERT_OK(query(event, &answer, MOST_PROGRAMS));
	for (u32 i = 0; i < answer.nr; i++)
		if (answer.ids[i] == id)
			return i + 1;
	return 0;
}

TEST_F(traced, query_lists_the_programs_of_all_events)
{
	int first = load_filter(self->offset), second = load_filter(self->offset);
	struct event other = self->event;
	struct query answer;

	ASSERT_OPEN(&other, NO_GROUP);
	EXPECT_EQ(0, position(&self->event, first));
	ASSERT_OK(event_set_bpf(&other, first));
	ASSERT_OK(event_set_bpf(&self->event, second));
	EXPECT_NE(0, position(&self->event, first));
	EXPECT_NE(0, position(&other, second));

	/*
	 * No room asks for the number alone. Too little is an error, and nothing is written past
	 * it.
	 */
	EXPECT_OK(query(&self->event, &answer, 0));
	EXPECT_LE(2, answer.nr);
	EXPECT_ERROR(ENOSPC, query(&self->event, &answer, 1));
	EXPECT_LE(2, answer.nr);
	EXPECT_EQ(0, answer.ids[1]);

	event_close(&other);
	EXPECT_EQ(0, position(&self->event, first));
	EXPECT_NE(0, position(&self->event, second));
}

/* The answer names other users' programs, so an open event is not enough: it takes CAP_PERFMON. */
TEST_F(traced, query_needs_a_tracepoint_a_sane_buffer_and_privilege)
{
	struct event dummy = software_event(PERF_COUNT_SW_DUMMY);
	struct query answer;

	ASSERT_OPEN(&dummy, NO_GROUP);
	EXPECT_OK(query(&self->event, &answer, MOST_PROGRAMS));
	EXPECT_ERROR(EINVAL, query(&dummy, &answer, MOST_PROGRAMS));
	EXPECT_ERROR(E2BIG, query(&self->event, &answer, UINT32_MAX));
	EXPECT_ERROR(EFAULT, event_ioctl(&self->event, PERF_EVENT_IOC_QUERY_BPF, bad_address()));
	drop_privilege(0);
	EXPECT_ERROR(EPERM, query(&self->event, &answer, MOST_PROGRAMS));
}

TEST_HARNESS_MAIN
