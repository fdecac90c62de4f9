// SPDX-License-Identifier: GPL-2.0-only
/*
 * A PMU that writes a trace into an AUX area, for one event at a time on a CPU.
 *
 * As real ones do, it tells the core of its bytes only when it is stopped, or interrupts: at the
 * place where the core wants a wake-up, and when it has no room left.
 */
#include <linux/percpu.h>
#include <linux/slab.h>

#include "lab/test-pmu/driver.h"

/* Pausing came with Linux 6.13, and was then added to 6.12. */
#ifdef PERF_PMU_CAP_AUX_PAUSE
#define is_paused(event) ((event)->hw.aux_paused)
#else
#define PERF_PMU_CAP_AUX_PAUSE 0
#define PERF_EF_PAUSE 0
#define PERF_EF_RESUME 0
#define is_paused(event) false
#endif

struct trace_area {
	void **pages;
	unsigned long size;
	bool overwrite;
};

/* An event's address filters, as of the last time that the core had them loaded. */
struct trace_filters {
	unsigned int nr;
	struct perf_addr_filter_range ranges[TEST_PMU_NR_FILTERS];
};

struct tracer {
	struct perf_event *event;
	struct perf_output_handle handle;
	struct trace_area *area; /* NULL unless it has room to write to */
	unsigned long written; /* since handle.head */
	bool paused;
};

static struct pmu trace_pmu;
static DEFINE_PER_CPU(struct tracer, test_pmu_tracer);

bool test_pmu_is_trace(const struct perf_event *event)
{
	return event->pmu == &trace_pmu;
}

static void begin_output(struct tracer *tracer)
{
	tracer->written = 0;
	tracer->area = perf_aux_output_begin(&tracer->handle, tracer->event);
}

static void end_output(struct tracer *tracer)
{
	if (!tracer->area)
		return;
	/* In an area that is written over, the core takes the new head from the driver. */
	if (tracer->area->overwrite)
		tracer->handle.head += tracer->written;
	tracer->area = NULL;
	perf_aux_output_end(&tracer->handle, tracer->written);
}

static void interrupt(struct tracer *tracer)
{
	end_output(tracer);
	begin_output(tracer);
}

static void write_byte(struct tracer *tracer, u8 byte)
{
	struct perf_output_handle *handle = &tracer->handle;
	struct trace_area *area = tracer->area;
	unsigned long offset = (handle->head + tracer->written++) & (area->size - 1);

	((u8 *)area->pages[offset >> PAGE_SHIFT])[offset_in_page(offset)] = byte;
	if (area->overwrite)
		return;
	if (tracer->written == handle->size) {
		perf_aux_output_flag(handle, PERF_AUX_FLAG_TRUNCATED);
		end_output(tracer);
	} else if (handle->head + tracer->written == handle->wakeup) {
		interrupt(tracer);
	}
}

static void write_trace(struct tracer *tracer, u32 first, u32 size)
{
	for (u32 i = 0; i < size && tracer->area; i++)
		write_byte(tracer, test_pmu_trace_byte(first + i));
}

/* The core can skip only from its own head, so it must first learn of what was written. */
static void leave_gap(struct tracer *tracer, u32 size)
{
	interrupt(tracer);
	if (tracer->area && (perf_aux_output_skip(&tracer->handle, size) || !tracer->handle.size)) {
		perf_aux_output_flag(&tracer->handle, PERF_AUX_FLAG_TRUNCATED);
		end_output(tracer);
	}
}

static bool passes_filters(const struct trace_filters *filters, u64 ip)
{
	for (unsigned int i = 0; i < filters->nr; i++) {
		if (ip - filters->ranges[i].start < filters->ranges[i].size)
			return true;
	}
	return !filters->nr;
}

void test_pmu_run_code(const struct test_pmu_code *code)
{
	struct tracer *tracer = this_cpu_ptr(&test_pmu_tracer);

	if (!tracer->area || tracer->paused ||
	    !passes_filters(tracer->event->hw.addr_filters, code->ip))
		return;
	perf_aux_output_flag(&tracer->handle, code->flags);
	if (code->gap && !tracer->area->overwrite)
		leave_gap(tracer, code->gap);
	write_trace(tracer, code->first, code->size);
}

void test_pmu_trace_sample(const struct perf_event *event)
{
	struct tracer *tracer = this_cpu_ptr(&test_pmu_tracer);

	if (tracer->event == event && !tracer->paused)
		write_trace(tracer, 0, TEST_PMU_TRACED_SAMPLE_SIZE);
}

static void trace_start(struct perf_event *event, int flags)
{
	struct tracer *tracer = this_cpu_ptr(&test_pmu_tracer);

	if (flags & PERF_EF_RESUME) {
		tracer->paused = false;
		return;
	}
	tracer->paused = is_paused(event);
	event->hw.state = 0;
	perf_event_addr_filters_sync(event);
	if (!tracer->area)
		begin_output(tracer);
	if (tracer->area)
		perf_event_itrace_started(event);
}

static void trace_stop(struct perf_event *event, int flags)
{
	struct tracer *tracer = this_cpu_ptr(&test_pmu_tracer);

	if (flags & PERF_EF_PAUSE) {
		tracer->paused = true;
		return;
	}
	end_output(tracer);
	event->hw.state = PERF_HES_STOPPED;
}

static int trace_add(struct perf_event *event, int flags)
{
	struct tracer *tracer = this_cpu_ptr(&test_pmu_tracer);

	if (tracer->event)
		return -EBUSY;
	tracer->event = event;
	event->hw.state = PERF_HES_STOPPED;
	if (flags & PERF_EF_START)
		trace_start(event, 0);
	return 0;
}

static void trace_del(struct perf_event *event, int flags)
{
	trace_stop(event, PERF_EF_UPDATE);
	this_cpu_ptr(&test_pmu_tracer)->event = NULL;
}

/* A trace has no count. */
static void trace_read(struct perf_event *event)
{
}

/* Copies the latest @size bytes into a sample. */
static long trace_snapshot(struct perf_event *event, struct perf_output_handle *sample,
			   unsigned long size)
{
	struct tracer *tracer = this_cpu_ptr(&test_pmu_tracer);
	unsigned long head = tracer->handle.head + tracer->written;

	if (!tracer->area)
		return 0;
	return perf_output_copy_aux(&tracer->handle, sample, head - size, head);
}

static void *trace_setup_area(struct perf_event *event, void **pages, int nr_pages, bool overwrite)
{
	struct trace_area *area = kmalloc(sizeof(*area), GFP_KERNEL);

	if (area)
		*area = (struct trace_area){ pages, nr_pages * PAGE_SIZE, overwrite };
	return area;
}

static void trace_free_area(void *area)
{
	kfree(area);
}

/* It has ranges, but cannot start or stop at an address. */
static int trace_validate_filters(struct list_head *filters)
{
	struct perf_addr_filter *filter;
	unsigned int nr = 0;

	list_for_each_entry(filter, filters, entry) {
		if (filter->action != PERF_ADDR_FILTER_ACTION_FILTER || ++nr > TEST_PMU_NR_FILTERS)
			return -EOPNOTSUPP;
	}
	return 0;
}

static void trace_load_filters(struct perf_event *event)
{
	struct trace_filters *filters = event->hw.addr_filters;

	filters->nr = list_count_nodes(&perf_event_addr_filters(event)->list);
	memcpy(filters->ranges, event->addr_filter_ranges, sizeof(filters->ranges));
}

static void trace_event_destroy(struct perf_event *event)
{
	kfree(event->hw.addr_filters);
}

static int trace_event_init(struct perf_event *event)
{
	if (event->attr.type != trace_pmu.type)
		return -ENOENT;
	event->hw.addr_filters = kzalloc(sizeof(struct trace_filters), GFP_KERNEL);
	if (!event->hw.addr_filters)
		return -ENOMEM;
	event->destroy = trace_event_destroy;
	return 0;
}

static struct pmu trace_pmu = {
	/* As a software PMU it may lead a group of counters, which then sample or pause it. */
	.task_ctx_nr = perf_sw_context,
	.capabilities = PERF_PMU_CAP_EXCLUSIVE | PERF_PMU_CAP_ITRACE | PERF_PMU_CAP_AUX_PAUSE,
	.event_init = trace_event_init,
	.add = trace_add,
	.del = trace_del,
	.start = trace_start,
	.stop = trace_stop,
	.read = trace_read,
	.setup_aux = trace_setup_area,
	.free_aux = trace_free_area,
	.snapshot_aux = trace_snapshot,
	.nr_addr_filters = TEST_PMU_NR_FILTERS,
	.addr_filters_validate = trace_validate_filters,
	.addr_filters_sync = trace_load_filters,
};

int __init test_pmu_register_trace(void)
{
	return perf_pmu_register(&trace_pmu, TEST_PMU_TRACE, -1);
}
