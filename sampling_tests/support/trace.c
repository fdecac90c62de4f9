// SPDX-License-Identifier: GPL-2.0-only
#include <stdlib.h>

#include "harness/require.h"
#include "sampling_tests/support/trace.h"

#define RING_PAGES 4

struct event require_test_tracer(void)
{
	return require_test_event(TEST_PMU_TRACE);
}

/* Of the real ones, only Intel PT traces a task with no further settings. */
struct event require_any_tracer(void)
{
	const struct pmu *real = machine_pmu("intel_pt");

	if (!real || test_pmu_exists())
		return require_test_tracer();
	assert_pmu_readable(real);
	return pmu_event(real);
}

void open_trace(struct trace *trace, struct event event, size_t pages, enum ring_mode mode)
{
	trace->event = event;
	ASSERT_RECORDING(&trace->event, &trace->ring, RING_PAGES);
	ASSERT_OK(aux_map(&trace->area, &trace->ring, &trace->event, pages, mode));
}

void enable_trace(struct trace *trace)
{
	struct record record;

	ENABLE(&trace->event);
	MUST_HOLD(MUST(ring_next(&trace->ring, &record)) &&
			  record.header.type == PERF_RECORD_ITRACE_START,
		  "the trace did not begin with an ITRACE_START record");
}

void start_trace(struct trace *trace, struct event event, size_t pages, enum ring_mode mode)
{
	open_trace(trace, event, pages, mode);
	enable_trace(trace);
}

int run_code_step(void *code)
{
	return test_pmu_ioctl(TEST_PMU_IOC_RUN_CODE, code);
}

u64 flush_trace(const struct trace *trace)
{
	DISABLE(&trace->event);
	ENABLE(&trace->event);
	return aux_head(&trace->area);
}

void check_aux_record(struct place place, struct trace *trace, u64 offset, u64 size, u64 flags)
{
	struct record record = next_record_at(place, &trace->ring, PERF_RECORD_AUX);

	check_at(
		place,
		record.aux.offset == offset && record.aux.size == size && record.aux.flags == flags,
		"AUX record: expected %llu bytes at %llu with flags %#llx, got %llu at %llu with %#llx",
		size, offset, flags, record.aux.size, record.aux.offset, record.aux.flags);
}

void check_trace_bytes(struct place place, const u8 *bytes, u64 first, size_t size)
{
	size_t same = 0;

	while (same < size && bytes[same] == test_pmu_trace_byte(first + same))
		same++;
	check_at(place, same == size, "trace: of %zu bytes, only the first %zu are right", size,
		 same);
}

void check_trace(struct place place, const struct trace *trace, u64 position, u64 first,
		 size_t size)
{
	u8 *bytes = malloc(size);

	if (!bytes)
		FAIL("out of memory");
	ASSERT_OK(aux_copy(&trace->area, position, bytes, size));
	check_trace_bytes(place, bytes, first, size);
	free(bytes);
}
