/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * What the test PMU's driver, in lab/test-pmu/, and the tests agree on. Its "hardware" does nothing
 * but what an ioctl of its device tells it to, on the caller's CPU and before the call returns.
 */
#ifndef PMU_TEST_PMU_ABI_H
#define PMU_TEST_PMU_ABI_H

#include <linux/ioctl.h>
#include <linux/types.h>

#define TEST_PMU_DEVICE "perf-test-pmu"

/* The PMUs, by their names in sysfs. */
#define TEST_PMU_COUNTERS "test_counters" /* on every CPU */
#define TEST_PMU_ODD "test_odd" /* a second set of counters, on the CPUs with odd numbers */
#define TEST_PMU_TRACE "test_trace"
#define TEST_PMU_PACKAGE "test_package"

#define TEST_PMU_NR_COUNTERS 4 /* of each kind, on each CPU */
#define TEST_PMU_NR_BRANCHES 4
#define TEST_PMU_NR_FILTERS 2
#define TEST_PMU_STEPS_MAX (1 << 20) /* in one call, since interrupts are off meanwhile */
#define TEST_PMU_BAD_PERIOD 13 /* the one that the counters refuse */

/* The bits of a counter's config. */
#define TEST_PMU_THROTTLED 1 /* without it no sample is ever too fast, so counts are exact */
#define TEST_PMU_RECORDS_BRANCHES 2
#define TEST_PMU_NEEDS_LEADER 4 /* as a topdown metric does */

/* As PERF_TYPE_HARDWARE, the counters answer to this number alone. No real PMU knows it. */
#define TEST_PMU_GENERIC_EVENT 0x7e50

struct test_pmu_branch {
	__u64 from, to;
	__u64 mode; /* PERF_SAMPLE_BRANCH_USER, _KERNEL or _HV */
	__u64 counters; /* for PERF_SAMPLE_BRANCH_COUNTERS */
};

/* The CPU takes the branches, and then each running counter goes up by one for each step. */
struct test_pmu_work {
	__u32 steps;
	__u32 nr_branches;
	struct test_pmu_branch branches[TEST_PMU_NR_BRANCHES];
	/* What the hardware knows about a step that overflows. With 0, it knows nothing. */
	__u64 addr, weight, data_src, transaction;
	/* It first had to drop so many samples. */
	__u64 dropped;
	/* The driver tells the core that each interrupt took so long. */
	__u64 interrupt_ns;
};

/* The code at @ip runs, and yields the bytes @first to @first + @size - 1 of an endless trace. */
struct test_pmu_code {
	__u64 ip;
	__u32 first, size;
	__u32 gap; /* the hardware first passes over so many bytes of the area, as to align a block */
	__u32 flags; /* PERF_AUX_FLAG_ bits that it raises */
};

/* The trace repeats after a prime number of bytes, so no page or area looks like the next. */
static inline __u8 test_pmu_trace_byte(__u64 number)
{
	return 1 + (__u32)number % 251;
}

/* In the trace, an aux_output sample is so many bytes from number 0. */
#define TEST_PMU_TRACED_SAMPLE_SIZE 24

struct test_pmu_register {
	__u64 index; /* in: as the control page of a test_counters event has it */
	__u64 value; /* out */
};

/* What a user inside the kernel can do with a counter. */
enum test_pmu_call {
	TEST_PMU_CREATE, /* in: the period, or 0 */
	TEST_PMU_READ, /* out: the count */
	TEST_PMU_READ_OVERFLOWS, /* out: how often the core has called the handler */
	TEST_PMU_PAUSE, /* in: whether to reset it; out: the count */
	TEST_PMU_ENABLE,
	TEST_PMU_SET_PERIOD, /* in: the period */
};

struct test_pmu_use {
	__u64 call, value;
};

#define TEST_PMU_IOC_WORK _IOW('$', 0xe0, struct test_pmu_work)
#define TEST_PMU_IOC_RUN_CODE _IOW('$', 0xe1, struct test_pmu_code)
/* In place of an instruction such as RDPMC. */
#define TEST_PMU_IOC_READ_REGISTER _IOWR('$', 0xe2, struct test_pmu_register)
/* Returns 1 if the kernel knows aux_action, and else 0. */
#define TEST_PMU_IOC_CAN_PAUSE _IO('$', 0xe3)
/* Remove the package PMU, and bring it back. They need CAP_SYS_ADMIN, and Linux 6.16 if it has events. */
#define TEST_PMU_IOC_UNPLUG _IO('$', 0xe4)
#define TEST_PMU_IOC_PLUG _IO('$', 0xe5)
/* The counter lasts until the device's file is closed. */
#define TEST_PMU_IOC_USE _IOWR('$', 0xe6, struct test_pmu_use)

#endif
