// SPDX-License-Identifier: GPL-2.0-only
#include "harness/newer_fields.h"
#include "harness/require.h"

void require_fields_of(const struct perf_event_attr *attr)
{
	const struct {
		bool used;
		int major, minor;
		const char *name;
	} fields[] = {
		{ attr->sample_type & PERF_SAMPLE_DATA_PAGE_SIZE, 5, 11,
		  "PERF_SAMPLE_DATA_PAGE_SIZE" },
		{ attr->sample_type & PERF_SAMPLE_CODE_PAGE_SIZE, 5, 11,
		  "PERF_SAMPLE_CODE_PAGE_SIZE" },
		{ attr->sample_type & PERF_SAMPLE_WEIGHT_STRUCT, 5, 12,
		  "PERF_SAMPLE_WEIGHT_STRUCT" },
		{ attr->build_id, 5, 12, "build_id" },
		{ attr->sigtrap, 5, 13, "sigtrap" },
		{ attr->inherit_thread, 5, 13, "inherit_thread" },
		{ attr->remove_on_exec, 5, 13, "remove_on_exec" },
		{ attr->type == PERF_TYPE_SOFTWARE && attr->config == PERF_COUNT_SW_CGROUP_SWITCHES,
		  5, 13, "PERF_COUNT_SW_CGROUP_SWITCHES" },
		{ attr->read_format & PERF_FORMAT_LOST, 6, 0, "PERF_FORMAT_LOST" },
	};

	for_each_item(field, fields)
		if (field->used)
			require_kernel(field->major, field->minor, field->name);
}
