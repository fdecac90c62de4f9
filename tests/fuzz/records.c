// SPDX-License-Identifier: GPL-2.0-only
/* libFuzzer target: the record decoder. The input is some attr fields, then the record. */
#include <stdlib.h>

#include "pmu/record.h"

int LLVMFuzzerTestOneInput(const u8 *data, size_t size);

/* Reads all that a decoded field points to, so that the sanitizer checks the bounds. */
static void touch(const void *items, u64 nr, size_t size)
{
	for (u64 i = 0; i < nr * size; i++)
		(void)((const volatile u8 *)items)[i];
}

static void touch_string(const char *text)
{
	touch(text, strlen(text) + 1, 1);
}

static void touch_regs(const struct sample_regs *regs)
{
	touch(regs->values, __builtin_popcountll(regs->mask), 8);
	touch(regs->simd.vectors, regs->simd.nr_vectors * regs->simd.vector_qwords, 8);
	touch(regs->simd.predicates, regs->simd.nr_predicates * regs->simd.predicate_qwords, 8);
}

static void touch_record(const struct record *record)
{
	const struct sample *sample = &record->sample;

	touch(sample->callchain.ips, sample->callchain.nr, 8);
	touch(sample->raw.data, sample->raw.size, 1);
	touch(sample->branches.entries, sample->branches.nr, sizeof(struct perf_branch_entry));
	touch(sample->branches.counters, sample->branches.counters ? sample->branches.nr : 0, 8);
	touch(sample->stack.data, sample->stack.size, 1);
	touch(sample->aux.data, sample->aux.size, 1);
	touch_regs(&sample->regs_user);
	touch_regs(&sample->regs_intr);

	switch (record->header.type) {
	case PERF_RECORD_MMAP:
	case PERF_RECORD_MMAP2:
		return touch_string(record->mmap.filename);
	case PERF_RECORD_COMM:
		return touch_string(record->comm.name);
	case PERF_RECORD_KSYMBOL:
		return touch_string(record->ksymbol.name);
	case PERF_RECORD_CGROUP:
		return touch_string(record->cgroup.path);
	case PERF_RECORD_NAMESPACES:
		return touch(record->namespaces.links, record->namespaces.nr, 16);
	case PERF_RECORD_TEXT_POKE:
		return touch(record->text_poke.new_bytes, record->text_poke.new_len, 1);
	case ABI_RECORD_CALLCHAIN_DEFERRED:
		return touch(record->deferred.callchain.ips, record->deferred.callchain.nr, 8);
	}
}

int LLVMFuzzerTestOneInput(const u8 *data, size_t size)
{
	struct cursor cursor = { .at = data, .left = size };
	struct perf_event_attr attr = {};
	struct record record;
	u32 fields[6];
	void *bytes;

	cursor_take(&cursor, fields);
	attr.sample_type = fields[0];
	attr.read_format = fields[1];
	attr.branch_sample_type = fields[2];
	attr.sample_regs_user = fields[3];
	attr.sample_regs_intr = (u64)fields[4] << 32;
	attr.sample_id_all = fields[5] & 1;

	/* A copy of its own is aligned, and ends where the sanitizer notices. */
	bytes = malloc(cursor.left ?: 1);
	memcpy(bytes, cursor.at, cursor.left);
	if (!record_decode(&record, &attr, bytes, cursor.left))
		touch_record(&record);
	free(bytes);
	return 0;
}
