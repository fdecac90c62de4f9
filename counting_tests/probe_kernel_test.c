// SPDX-License-Identifier: GPL-2.0-only
/*
 * The kprobe PMU counts the calls or returns of a kernel function, given by name, name and offset,
 * or address.
 */
/* ABI: kprobe_func kprobe_addr probe_offset config1 config2 PERF_EVENT_IOC_SET_BPF */
#include <sys/syscall.h>

#include "harness/lib/bpf.h"
#include "harness/lib/test.h"
#include "harness/lib/kallsyms.h"
#include "harness/lib/kprobe.h"
#include "harness/lib/bad_address.h"

/* getpgid() of another task calls it once, and nothing else that a case does while it counts. */
#define FUNCTION "find_task_by_vpid"
#define COMMON_FIELDS_SIZE 8 /* struct trace_entry, at the start of all raw data */
/* More than x86's ENDBR, or the global entry of a POWER function. */
#define SKIPPED_ENTRY_MAX 16

FIXTURE(kprobe)
{
	const struct pmu *pmu;
	struct event event;
};

FIXTURE_SETUP(kprobe)
{
	self->pmu = require_pmu("kprobe", "CONFIG_KPROBE_EVENTS");
	REQUIRE_CAPABILITY(CAP_PERFMON);
	require_no_lockdown();
	self->event = typed_event(self->pmu->type, 0);
	self->event.attr.exclude_kernel = 0;
	self->event.attr.kprobe_func = (uintptr_t)FUNCTION;
}

FIXTURE_TEARDOWN(kprobe)
{
}

/* The last two calls are controls: getpgid(0) looks up no task, and the other comes too late. */
static u64 count_calls(const struct event *event, int calls)
{
	long pid = getpid();

	ENABLE(event);
	while (calls--)
		syscall(SYS_getpgid, pid);
	syscall(SYS_getpgid, 0L);
	DISABLE(event);
	syscall(SYS_getpgid, pid);
	return COUNT(event);
}

TEST_F(kprobe, by_name)
{
	struct event event = sampling(self->event, PERF_SAMPLE_TID);
	struct record record;
	struct ring ring;

	assert_entry_can_be_probed(self->event);
	ASSERT_RECORDING(&event, &ring, 1);
	EXPECT_EQ(5, count_calls(&event, 5));
	record = NEXT_RECORD(&ring, SAMPLE);
	EXPECT_EQ(getpid(), record.sample.tid);
	EXPECT_EQ(PERF_RECORD_MISC_KERNEL, record.header.misc & PERF_RECORD_MISC_CPUMODE_MASK);
	EXPECT_RECORDS(4, &ring, SAMPLE);
}

/*
 * A symbol may start with code that direct calls skip. The raw data tells where the probe went
 * instead.
 */
static u64 sample_probed_address(struct event event)
{
	u64 symbol = kernel_symbol_address(FUNCTION), address;
	struct ring ring;

	event = sampling(event, PERF_SAMPLE_RAW);
	ASSERT_RECORDING(&event, &ring, 1);
	count_calls(&event, 1);
	memcpy(&address, NEXT_SAMPLE(&ring).raw.data + COMMON_FIELDS_SIZE, sizeof(address));
	EXPECT_BETWEEN(symbol, symbol + SKIPPED_ENTRY_MAX, address);
	return address;
}

/* Without a name, the field that would be the offset is the address. */
TEST_F(kprobe, by_address_or_by_offset)
{
	struct event by_address = self->event, by_offset = self->event;

	assert_entry_can_be_probed(self->event);
	by_address.attr.kprobe_func = 0;
	by_address.attr.kprobe_addr = sample_probed_address(self->event);
	by_offset.attr.kprobe_func = (uintptr_t) "_stext";
	by_offset.attr.probe_offset = by_address.attr.kprobe_addr - kernel_symbol_address("_stext");
	ASSERT_OPEN(&by_address, NO_GROUP);
	ASSERT_OPEN(&by_offset, NO_GROUP);
	EXPECT_EQ(3, count_calls(&by_address, 3));
	EXPECT_EQ(4, count_calls(&by_offset, 4));
}

/* A return's raw data has two addresses, the function and its caller, where a call's has one. */
TEST_F(kprobe, on_return)
{
	struct event call = sampling(self->event, PERF_SAMPLE_RAW), back = call;
	struct ring calls, returns;

	assert_entry_can_be_probed(self->event);
	ASSERT_OK(pmu_set_term(self->pmu, &back, "retprobe", 1));
	ASSERT_RECORDING(&call, &calls, 1);
	ASSERT_RECORDING(&back, &returns, 1);
	EXPECT_EQ(3, count_calls(&call, 3));
	EXPECT_EQ(3, count_calls(&back, 3));
	EXPECT_EQ(NEXT_SAMPLE(&calls).raw.size + sizeof(u64), NEXT_SAMPLE(&returns).raw.size);
}

TEST_F(kprobe, refusals)
{
	struct event event = self->event;

	assert_entry_can_be_probed(self->event);
	EXPECT_ACCEPTED(event, NO_GROUP);
	event.attr.branch_sample_type = PERF_SAMPLE_BRANCH_ANY;
	EXPECT_REFUSED(EOPNOTSUPP, sampling(event, PERF_SAMPLE_BRANCH_STACK), NO_GROUP);
	event.attr.kprobe_func = (uintptr_t) "no_such_function_anywhere";
	EXPECT_REFUSED(ENOENT, event, NO_GROUP);
	event.attr.kprobe_func = bad_address();
	EXPECT_REFUSED(EFAULT, event, NO_GROUP);
}

/*
 * The probe changes the kernel's code for all tasks, so exclude_kernel does not make it harmless.
 */
TEST_F(kprobe, needs_cap_perfmon)
{
	assert_entry_can_be_probed(self->event);
	require_unprivileged_access();
	self->event.attr.exclude_kernel = 1;
	drop_privilege(1ULL << CAP_PERFMON);
	EXPECT_ACCEPTED(self->event, NO_GROUP);
	drop_privilege(0);
	EXPECT_REFUSED(EACCES, self->event, NO_GROUP);
}

/* A kprobe runs with preemption off. The accepted program returns 0, which drops the later hits. */
TEST_F(kprobe, takes_a_program_for_probes_that_cannot_sleep)
{
	assert_entry_can_be_probed(self->event);
	ASSERT_OPEN(&self->event, NO_GROUP);
	EXPECT_ERROR(EINVAL,
		     event_set_bpf(&self->event, bpf_load_constant(BPF_PROG_TYPE_TRACEPOINT, 0)));
	EXPECT_ERROR(EINVAL, event_set_bpf(&self->event, bpf_load_sleepable_probe(0)));
	EXPECT_EQ(2, count_calls(&self->event, 2));
	ASSERT_OK(event_set_bpf(&self->event, bpf_load_constant(BPF_PROG_TYPE_KPROBE, 0)));
	EXPECT_EQ(2, count_calls(&self->event, 2));
}

TEST_HARNESS_MAIN
