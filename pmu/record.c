// SPDX-License-Identifier: GPL-2.0-only
/* Decoding each type of record. */
#include <errno.h>

#include "pmu/record.h"

#define TAKE(field) cursor_take(cursor, record->field)

/* A string is its record's last field: terminated, then padded to 8 bytes and no further. */
static const char *take_string(struct cursor *cursor)
{
	size_t length = cursor->bad ? 0 : strnlen((const char *)cursor->at, cursor->left);

	return cursor_array(cursor, length / 8 + 1, 8);
}

static void decode_mmap(struct record *record, struct cursor *cursor)
{
	TAKE(mmap.pid);
	TAKE(mmap.tid);
	TAKE(mmap.addr);
	TAKE(mmap.len);
	TAKE(mmap.pgoff);
	if (record->header.type == PERF_RECORD_MMAP2) {
		if (record->header.misc & PERF_RECORD_MISC_MMAP_BUILD_ID) {
			TAKE(mmap.build_id_size);
			cursor_array(cursor, 3, 1);
			TAKE(mmap.build_id);
			cursor->bad |= record->mmap.build_id_size > sizeof(record->mmap.build_id);
		} else {
			TAKE(mmap.maj);
			TAKE(mmap.min);
			TAKE(mmap.ino);
			TAKE(mmap.ino_generation);
		}
		TAKE(mmap.prot);
		TAKE(mmap.flags);
	}
	record->mmap.filename = take_string(cursor);
}

static void decode_text_poke(struct record *record, struct cursor *cursor)
{
	TAKE(text_poke.addr);
	TAKE(text_poke.old_len);
	TAKE(text_poke.new_len);
	record->text_poke.old_bytes = cursor_array(cursor, record->text_poke.old_len, 1);
	record->text_poke.new_bytes = cursor_array(cursor, record->text_poke.new_len, 1);
	cursor_array(cursor, cursor->left % 8, 1);
}

static int decode_body(struct record *record, const struct perf_event_attr *attr,
		       struct cursor *cursor)
{
	switch (record->header.type) {
	case PERF_RECORD_SAMPLE:
		return sample_decode(&record->sample, attr, cursor);
	case PERF_RECORD_MMAP:
	case PERF_RECORD_MMAP2:
		decode_mmap(record, cursor);
		return 0;
	case PERF_RECORD_LOST:
		TAKE(lost);
		return 0;
	case PERF_RECORD_LOST_SAMPLES:
		TAKE(lost.lost);
		return 0;
	case PERF_RECORD_COMM:
		TAKE(comm.pid);
		TAKE(comm.tid);
		record->comm.name = take_string(cursor);
		return 0;
	case PERF_RECORD_FORK:
	case PERF_RECORD_EXIT:
		TAKE(task);
		return 0;
	case PERF_RECORD_THROTTLE:
	case PERF_RECORD_UNTHROTTLE:
		TAKE(throttle);
		return 0;
	case PERF_RECORD_READ:
		TAKE(read.pid);
		TAKE(read.tid);
		return counts_decode(&record->read.counts, attr->read_format, cursor);
	case PERF_RECORD_AUX:
		TAKE(aux);
		return 0;
	case PERF_RECORD_ITRACE_START:
		TAKE(itrace_start);
		return 0;
	case PERF_RECORD_SWITCH:
		return 0;
	case PERF_RECORD_SWITCH_CPU_WIDE:
		TAKE(switch_cpu_wide);
		return 0;
	case PERF_RECORD_NAMESPACES:
		TAKE(namespaces.pid);
		TAKE(namespaces.tid);
		TAKE(namespaces.nr);
		record->namespaces.links = cursor_array(cursor, record->namespaces.nr,
							sizeof(struct perf_ns_link_info));
		return 0;
	case PERF_RECORD_KSYMBOL:
		TAKE(ksymbol.addr);
		TAKE(ksymbol.len);
		TAKE(ksymbol.type);
		TAKE(ksymbol.flags);
		record->ksymbol.name = take_string(cursor);
		return 0;
	case PERF_RECORD_BPF_EVENT:
		TAKE(bpf);
		return 0;
	case PERF_RECORD_CGROUP:
		TAKE(cgroup.id);
		record->cgroup.path = take_string(cursor);
		return 0;
	case PERF_RECORD_TEXT_POKE:
		decode_text_poke(record, cursor);
		return 0;
	case PERF_RECORD_AUX_OUTPUT_HW_ID:
		TAKE(aux_hw_id);
		return 0;
	case ABI_RECORD_CALLCHAIN_DEFERRED:
		TAKE(deferred.cookie);
		TAKE(deferred.callchain.nr);
		record->deferred.callchain.ips =
			cursor_array(cursor, record->deferred.callchain.nr, sizeof(u64));
		return 0;
	default:
		return -EOPNOTSUPP;
	}
}

int record_decode(struct record *record, const struct perf_event_attr *attr, const void *bytes,
		  size_t size)
{
	struct cursor body = { .at = bytes, .left = size }, trailer;
	size_t trailer_size = 0;
	int err;

	memset(record, 0, sizeof(*record));
	cursor_take(&body, record->header);
	if (attr->sample_id_all && record->header.type != PERF_RECORD_SAMPLE)
		trailer_size = sample_id_size(attr->sample_type);
	if (body.bad || record->header.size > size || record->header.size % 8 ||
	    record->header.size < sizeof(record->header) + trailer_size)
		return -EBADMSG;

	body.left = record->header.size - sizeof(record->header) - trailer_size;
	trailer = (struct cursor){ .at = body.at + body.left, .left = trailer_size };
	if (trailer_size)
		sample_id_decode(&record->sample, attr->sample_type, &trailer);

	err = decode_body(record, attr, &body);
	record->surplus = err || body.bad ? 0 : body.left;
	return !err && (body.bad || body.left) ? -EBADMSG : err;
}

const char *record_type_name(u32 type)
{
#define NAME(type) [PERF_RECORD_##type] = #type
	static const char *const names[] = {
		NAME(MMAP),
		NAME(LOST),
		NAME(COMM),
		NAME(EXIT),
		NAME(THROTTLE),
		NAME(UNTHROTTLE),
		NAME(FORK),
		NAME(READ),
		NAME(SAMPLE),
		NAME(MMAP2),
		NAME(AUX),
		NAME(ITRACE_START),
		NAME(LOST_SAMPLES),
		NAME(SWITCH),
		NAME(SWITCH_CPU_WIDE),
		NAME(NAMESPACES),
		NAME(KSYMBOL),
		NAME(BPF_EVENT),
		NAME(CGROUP),
		NAME(TEXT_POKE),
		NAME(AUX_OUTPUT_HW_ID),
		[ABI_RECORD_CALLCHAIN_DEFERRED] = "CALLCHAIN_DEFERRED",
	};

	return type < ARRAY_SIZE(names) && names[type] ? names[type] : "unknown";
}
