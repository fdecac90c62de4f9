/* SPDX-License-Identifier: GPL-2.0-only */
/* Ring buffer records, decoded. Pointers lead into the bytes that were given to the decoder. */
#ifndef PMU_RECORD_H
#define PMU_RECORD_H

#include "pmu/abi.h"
#include "pmu/counts.h"

struct callchain {
	u64 nr;
	const u64 *ips;
};

struct sample_regs {
	u64 abi; /* PERF_SAMPLE_REGS_ABI_NONE: there are no values */
	u64 mask;
	const u64 *values; /* one for each bit of the mask */
	struct {
		u64 nr_vectors, vector_qwords, nr_predicates, predicate_qwords;
		const u64 *vectors, *predicates;
	} simd;
};

/* Fields that sample_type leaves out are 0. */
struct sample {
	u64 identifier, ip;
	u32 pid, tid;
	u64 time, addr, id, stream_id;
	u32 cpu, cpu_reserved;
	u64 period;
	struct counts read;
	struct callchain callchain;
	struct {
		u32 size;
		const u8 *data;
	} raw;
	struct {
		u64 nr, hw_idx;
		const struct perf_branch_entry *entries;
		const u64 *counters;
	} branches;
	struct sample_regs regs_user;
	struct {
		u64 size, dyn_size;
		const u8 *data;
	} stack;
	union perf_sample_weight weight;
	u64 data_src, transaction;
	struct sample_regs regs_intr;
	u64 phys_addr, cgroup, data_page_size, code_page_size;
	struct {
		u64 size;
		const u8 *data;
	} aux;
};

struct record_mmap {
	u32 pid, tid;
	u64 addr, len, pgoff;
	/* MMAP2 alone has the rest, and a build id in place of the inode if header.misc says so. */
	u32 maj, min;
	u64 ino, ino_generation;
	u8 build_id_size, build_id[20];
	u32 prot, flags;
	const char *filename;
};

struct record {
	struct perf_event_header header;
	size_t surplus; /* bytes after its last field */
	/* A SAMPLE's fields; for other types, those that sample_id_all appends. */
	struct sample sample;
	union {
		struct record_mmap mmap; /* MMAP, MMAP2 */
		struct {
			u64 id, lost;
		} lost; /* LOST; LOST_SAMPLES has no id */
		struct {
			u32 pid, tid;
			const char *name;
		} comm;
		struct {
			u32 pid, ppid, tid, ptid;
			u64 time;
		} task; /* FORK, EXIT */
		struct {
			u64 time, id, stream_id;
		} throttle; /* THROTTLE, UNTHROTTLE */
		struct {
			u32 pid, tid;
			struct counts counts;
		} read;
		struct {
			u64 offset, size, flags;
		} aux;
		struct {
			u32 pid, tid;
		} itrace_start, switch_cpu_wide;
		struct {
			u32 pid, tid;
			u64 nr;
			const struct perf_ns_link_info *links;
		} namespaces;
		struct {
			u64 addr;
			u32 len;
			u16 type, flags;
			const char *name;
		} ksymbol;
		struct {
			u16 type, flags;
			u32 id;
			u8 tag[8];
		} bpf;
		struct {
			u64 id;
			const char *path;
		} cgroup;
		struct {
			u64 addr;
			u16 old_len, new_len;
			const u8 *old_bytes, *new_bytes;
		} text_poke;
		u64 aux_hw_id;
		struct {
			u64 cookie;
			struct callchain callchain;
		} deferred;
	};
};

/*
 * Decodes the record at @bytes, which are 8-byte aligned, for an event opened with @attr.
 * -EBADMSG: it is shorter or longer than its fields. -EOPNOTSUPP: its type or a sample_type bit is
 * unknown. The header is filled in either way.
 */
int record_decode(struct record *record, const struct perf_event_attr *attr, const void *bytes,
		  size_t size);

/* "SAMPLE" for PERF_RECORD_SAMPLE. */
const char *record_type_name(u32 type);

/* One register by its PERF_REG_ number. -ENOENT if it was not sampled. */
int sample_reg(const struct sample_regs *regs, unsigned int number, u64 *value);

/* The parts of record_decode() that sample_type governs. */
int sample_decode(struct sample *sample, const struct perf_event_attr *attr, struct cursor *cursor);
void sample_id_decode(struct sample *sample, u64 sample_type, struct cursor *cursor);
size_t sample_id_size(u64 sample_type);

#endif
