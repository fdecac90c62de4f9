// SPDX-License-Identifier: GPL-2.0-only
/* Decoding the fields that sample_type selects, in the order that the kernel writes them. */
#include <errno.h>

#include "pmu/record.h"

#define KNOWN_FIELDS (((u64)PERF_SAMPLE_WEIGHT_STRUCT << 1) - 1)
#define ID_FIELDS                                                                      \
	(PERF_SAMPLE_TID | PERF_SAMPLE_TIME | PERF_SAMPLE_ID | PERF_SAMPLE_STREAM_ID | \
	 PERF_SAMPLE_CPU | PERF_SAMPLE_IDENTIFIER)

#define FIELD(bit, field) cursor_take_if(cursor, sample_type &(PERF_SAMPLE_##bit), sample->field)

/* Whatever follows a byte string must be 8-byte aligned again. */
static const u8 *padded_bytes(struct cursor *cursor, u64 size, size_t size_of_size)
{
	if ((size + size_of_size) % sizeof(u64))
		cursor->bad = true;
	return cursor_array(cursor, size, 1);
}

static const u64 *matrix(struct cursor *cursor, u64 rows, u64 columns)
{
	u64 words;

	if (__builtin_mul_overflow(rows, columns, &words))
		cursor->bad = true;
	return cursor_array(cursor, words, sizeof(u64));
}

static void decode_regs(struct sample_regs *regs, u64 mask, struct cursor *cursor)
{
	cursor_take(cursor, regs->abi);
	if (regs->abi == PERF_SAMPLE_REGS_ABI_NONE)
		return;
	regs->mask = mask;
	regs->values = cursor_array(cursor, __builtin_popcountll(mask), sizeof(u64));
	if (!(regs->abi & ABI_SAMPLE_REGS_SIMD))
		return;

	cursor_take(cursor, regs->simd.nr_vectors);
	cursor_take(cursor, regs->simd.vector_qwords);
	cursor_take(cursor, regs->simd.nr_predicates);
	cursor_take(cursor, regs->simd.predicate_qwords);
	regs->simd.vectors = matrix(cursor, regs->simd.nr_vectors, regs->simd.vector_qwords);
	regs->simd.predicates =
		matrix(cursor, regs->simd.nr_predicates, regs->simd.predicate_qwords);
}

static void decode_branches(struct sample *sample, u64 branch_type, struct cursor *cursor)
{
	cursor_take(cursor, sample->branches.nr);
	cursor_take_if(cursor, branch_type & PERF_SAMPLE_BRANCH_HW_INDEX, sample->branches.hw_idx);
	sample->branches.entries =
		cursor_array(cursor, sample->branches.nr, sizeof(struct perf_branch_entry));
	if (branch_type & ABI_SAMPLE_BRANCH_COUNTERS)
		sample->branches.counters = cursor_array(cursor, sample->branches.nr, sizeof(u64));
}

static void decode_stack(struct sample *sample, struct cursor *cursor)
{
	cursor_take(cursor, sample->stack.size);
	sample->stack.data = padded_bytes(cursor, sample->stack.size, sizeof(u64));
	cursor_take_if(cursor, sample->stack.size, sample->stack.dyn_size);
	if (sample->stack.dyn_size > sample->stack.size)
		cursor->bad = true;
}

int sample_decode(struct sample *sample, const struct perf_event_attr *attr, struct cursor *cursor)
{
	u64 sample_type = attr->sample_type;

	if (sample_type & ~KNOWN_FIELDS)
		return -EOPNOTSUPP;

	FIELD(IDENTIFIER, identifier);
	FIELD(IP, ip);
	FIELD(TID, pid);
	FIELD(TID, tid);
	FIELD(TIME, time);
	FIELD(ADDR, addr);
	FIELD(ID, id);
	FIELD(STREAM_ID, stream_id);
	FIELD(CPU, cpu);
	FIELD(CPU, cpu_reserved);
	FIELD(PERIOD, period);
	if (sample_type & PERF_SAMPLE_READ) {
		int err = counts_decode(&sample->read, attr->read_format, cursor);

		if (err)
			return err;
	}
	if (sample_type & PERF_SAMPLE_CALLCHAIN) {
		cursor_take(cursor, sample->callchain.nr);
		sample->callchain.ips = cursor_array(cursor, sample->callchain.nr, sizeof(u64));
	}
	if (sample_type & PERF_SAMPLE_RAW) {
		cursor_take(cursor, sample->raw.size);
		sample->raw.data = padded_bytes(cursor, sample->raw.size, sizeof(u32));
	}
	if (sample_type & PERF_SAMPLE_BRANCH_STACK)
		decode_branches(sample, attr->branch_sample_type, cursor);
	if (sample_type & PERF_SAMPLE_REGS_USER)
		decode_regs(&sample->regs_user, attr->sample_regs_user, cursor);
	if (sample_type & PERF_SAMPLE_STACK_USER)
		decode_stack(sample, cursor);
	FIELD(WEIGHT_TYPE, weight.full);
	FIELD(DATA_SRC, data_src);
	FIELD(TRANSACTION, transaction);
	if (sample_type & PERF_SAMPLE_REGS_INTR)
		decode_regs(&sample->regs_intr, attr->sample_regs_intr, cursor);
	FIELD(PHYS_ADDR, phys_addr);
	FIELD(CGROUP, cgroup);
	FIELD(DATA_PAGE_SIZE, data_page_size);
	FIELD(CODE_PAGE_SIZE, code_page_size);
	if (sample_type & PERF_SAMPLE_AUX) {
		cursor_take(cursor, sample->aux.size);
		sample->aux.data = padded_bytes(cursor, sample->aux.size, sizeof(u64));
	}
	return cursor->bad ? -EBADMSG : 0;
}

size_t sample_id_size(u64 sample_type)
{
	return sizeof(u64) * __builtin_popcountll(sample_type & ID_FIELDS);
}

void sample_id_decode(struct sample *sample, u64 sample_type, struct cursor *cursor)
{
	FIELD(TID, pid);
	FIELD(TID, tid);
	FIELD(TIME, time);
	FIELD(ID, id);
	FIELD(STREAM_ID, stream_id);
	FIELD(CPU, cpu);
	FIELD(CPU, cpu_reserved);
	FIELD(IDENTIFIER, identifier);
}

int sample_reg(const struct sample_regs *regs, unsigned int number, u64 *value)
{
	if (number >= 64 || !(regs->mask >> number & 1))
		return -ENOENT;
	*value = regs->values[__builtin_popcountll(regs->mask & ((1ULL << number) - 1))];
	return 0;
}
