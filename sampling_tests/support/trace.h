/* SPDX-License-Identifier: GPL-2.0-only */
/* A tracing event with its ring and its AUX area, and the test PMU's means to fill that. */
#ifndef SAMPLING_TESTS_SUPPORT_TRACE_H
#define SAMPLING_TESTS_SUPPORT_TRACE_H

#include "harness/lib/test_pmu.h"
#include "pmu/aux.h"

struct trace {
	struct event event;
	struct ring ring;
	struct aux_area area;
};

/* These return an event that is not yet opened, or skip. */
struct event require_test_tracer(void);
/* The test PMU's, or else that of a real PMU, which writes what and when it likes. */
struct event require_any_tracer(void);

/* Opens @event, and maps a ring and an area of @pages. */
void open_trace(struct trace *trace, struct event event, size_t pages, enum ring_mode mode);
/* Enables it, and takes the ITRACE_START record out of the ring. Open its siblings before. */
void enable_trace(struct trace *trace);
/* Both at once. */
void start_trace(struct trace *trace, struct event event, size_t pages, enum ring_mode mode);

/* With the fields of a struct test_pmu_code: RUN_CODE(.size = 100). */
#define RUN_CODE(...) \
	ASSERT_OK(test_pmu_ioctl(TEST_PMU_IOC_RUN_CODE, &(struct test_pmu_code){ __VA_ARGS__ }))
/* The same as a step for child_call(), which passes the struct. */
int run_code_step(void *code);

/* Stops the event for a moment, so that it hands over its bytes. Returns the area's head. */
u64 flush_trace(const struct trace *trace);

/* The ring's next record is this PERF_RECORD_AUX. */
#define EXPECT_AUX_RECORD(trace, offset, size, flags) \
	check_aux_record(HERE, trace, offset, size, flags)
/* From @position on, the area holds the test PMU's bytes @first to @first + @size - 1. */
#define EXPECT_TRACE(trace, position, first, size) check_trace(HERE, trace, position, first, size)
/* The same for bytes that were copied out of it. */
#define EXPECT_TRACE_BYTES(bytes, first, size) check_trace_bytes(HERE, bytes, first, size)

void check_aux_record(struct place place, struct trace *trace, u64 offset, u64 size, u64 flags);
void check_trace(struct place place, const struct trace *trace, u64 position, u64 first,
		 size_t size);
void check_trace_bytes(struct place place, const u8 *bytes, u64 first, size_t size);

#endif
