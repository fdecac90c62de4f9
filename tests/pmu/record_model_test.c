// SPDX-License-Identifier: GPL-2.0-only
/* The decoder, on records written out by hand from the layouts in <linux/perf_event.h>. */
#include "harness/lib/test.h"

#if __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
#define PAIR(first, second) ((u64)(second) << 32 | (first))
#define SHORTS(first, second) ((u32)(second) << 16 | (first))
#else
#define PAIR(first, second) ((u64)(first) << 32 | (second))
#define SHORTS(first, second) ((u32)(first) << 16 | (second))
#endif

#define TEXT 0x0061616161616100ULL /* an empty string in either byte order */
#define LETTERS 0x6161616161616161ULL
#define WORDS(...) (const u64[]){ __VA_ARGS__ }, sizeof((const u64[]){ __VA_ARGS__ })

static struct perf_event_attr attr;
static struct record r;

/* The record ends at a guard page, so that reading past it crashes. */
static int decode(u32 type, u16 misc, const u64 *body, size_t size)
{
	struct perf_event_header header = { type, misc, sizeof(header) + size };
	size_t page = getpagesize();
	u8 *start = (u8 *)shared_memory(2 * page) + page - header.size;

	mprotect(start + header.size, page, PROT_NONE);
	memcpy(start, &header, sizeof(header));
	memcpy(start + sizeof(header), body, size);
	return record_decode(&r, &attr, start, header.size);
}

/* The body decodes at its own size, and at no other. */
static void decode_exactly(u32 type, u16 misc, const u64 *body, size_t size)
{
	u64 longer[128] = {};

	memcpy(longer, body, size);
	for (size_t cut = 0; cut <= size + 8; cut += 4) {
		if (cut != size)
			EXPECT_ERROR(EBADMSG, decode(type, misc, longer, cut))
		TH_LOG("at %zu bytes of %zu", cut, size);
	}
	ASSERT_OK(decode(type, misc, body, size));
}

#define DECODE(type, ...) decode_exactly(PERF_RECORD_##type, 0, WORDS(__VA_ARGS__))

TEST(every_sample_field)
{
	const struct sample *s = &r.sample;
	u64 value;

	attr.sample_type = PERF_SAMPLE_WEIGHT_STRUCT - 1;
	attr.read_format = 31;
	attr.branch_sample_type = PERF_SAMPLE_BRANCH_HW_INDEX | ABI_SAMPLE_BRANCH_COUNTERS;
	attr.sample_regs_user = 0x22;
	attr.sample_regs_intr = 1ULL << 63;
	/* clang-format off */
	DECODE(SAMPLE, 1, 2, PAIR(3, 4), 5, 6, 7, 8, PAIR(9, 0), 10,
	       2, 11, 12, 13, 14, 15, 16, 17, 18,	/* read */
	       2, 19, 20,				/* callchain */
	       PAIR(12, 0), LETTERS,			/* raw */
	       1, 21, 22, 23, 0, 24,			/* branches */
	       2, 25, 26,				/* user registers */
	       16, LETTERS, LETTERS, 9,			/* stack */
	       27, 28, 29,
	       6, 30, 1, 2, 1, 1, 31, 32, 33,		/* registers, with SIMD */
	       34, 35, 36, 37, 8, LETTERS);
	/* clang-format on */

	const u64 numbered[] = {
		s->identifier,
		s->ip,
		s->pid,
		s->tid,
		s->time,
		s->addr,
		s->id,
		s->stream_id,
		s->cpu,
		s->period,
		s->read.time_enabled,
		s->read.time_running,
		s->read.member[0].value,
		s->read.member[0].id,
		s->read.member[0].lost,
		s->read.member[1].value,
		s->read.member[1].id,
		s->read.member[1].lost,
		s->callchain.ips[0],
		s->callchain.ips[1],
		s->branches.hw_idx,
		s->branches.entries[0].from,
		s->branches.entries[0].to,
		s->branches.counters[0],
		s->regs_user.values[0],
		s->regs_user.values[1],
		s->weight.full,
		s->data_src,
		s->transaction,
		s->regs_intr.values[0],
		s->regs_intr.simd.vectors[0],
		s->regs_intr.simd.vectors[1],
		s->regs_intr.simd.predicates[0],
		s->phys_addr,
		s->cgroup,
		s->data_page_size,
		s->code_page_size,
	};
	for (size_t i = 0; i < ARRAY_SIZE(numbered); i++)
		EXPECT_EQ(i + 1, numbered[i]);
	EXPECT_TRUE(s->raw.size == 12 && s->raw.data[4] == 'a');
	EXPECT_TRUE(s->stack.size == 16 && s->stack.dyn_size == 9 && s->stack.data[15] == 'a');
	EXPECT_TRUE(s->aux.size == 8 && s->aux.data[7] == 'a');
	EXPECT_OK(sample_reg(&s->regs_user, 5, &value));
	EXPECT_EQ(26, value);
	EXPECT_ERROR(ENOENT, sample_reg(&s->regs_user, 4, &value));
}

TEST(absent_registers_and_stack_are_one_word_each)
{
	attr.sample_type =
		PERF_SAMPLE_REGS_USER | PERF_SAMPLE_STACK_USER | PERF_SAMPLE_WEIGHT_STRUCT;
	attr.sample_regs_user = 0xff;
	DECODE(SAMPLE, 0, 0, 7);
	EXPECT_EQ(7, r.sample.weight.var1_dw);
}

TEST(lengths_that_lie)
{
	attr.sample_type = PERF_SAMPLE_CALLCHAIN;
	EXPECT_ERROR(EBADMSG, decode(PERF_RECORD_SAMPLE, 0, WORDS((1ULL << 61) + 1, 0)));
	attr.sample_type = PERF_SAMPLE_STACK_USER;
	EXPECT_ERROR(EBADMSG, decode(PERF_RECORD_SAMPLE, 0, WORDS(8, 0, 9)));
	attr.sample_type = PERF_SAMPLE_REGS_INTR;
	EXPECT_ERROR(EBADMSG,
		     decode(PERF_RECORD_SAMPLE, 0, WORDS(6, 1ULL << 32, 1ULL << 32, 0, 0)));
	attr.sample_type = PERF_SAMPLE_READ;
	attr.read_format = PERF_FORMAT_GROUP;
	EXPECT_ERROR(EBADMSG, decode(PERF_RECORD_SAMPLE, 0, WORDS(~0ULL, 0)));
	EXPECT_ERROR(EBADMSG, decode(PERF_RECORD_COMM, 0, WORDS(0, LETTERS)));
}

TEST(unknown_is_not_guessed)
{
	EXPECT_ERROR(EOPNOTSUPP, decode(200, 0, WORDS(0)));
	EXPECT_EQ(200, r.header.type);
	attr.sample_type = 1ULL << 40;
	EXPECT_ERROR(EOPNOTSUPP, decode(PERF_RECORD_SAMPLE, 0, WORDS(0)));
}

TEST(sample_id_follows_the_body)
{
	attr.sample_type = PERF_SAMPLE_WEIGHT_STRUCT - 1;
	attr.sample_id_all = 1;
	DECODE(SWITCH, PAIR(1, 2), 3, 4, 5, PAIR(6, 0), 7);
	EXPECT_TRUE(r.sample.pid == 1 && r.sample.tid == 2 && r.sample.time == 3 &&
		    r.sample.id == 4);
	EXPECT_TRUE(r.sample.stream_id == 5 && r.sample.cpu == 6 && r.sample.identifier == 7);
}

TEST(mappings)
{
	DECODE(MMAP, PAIR(1, 2), 3, 4, 5, LETTERS, TEXT);
	EXPECT_TRUE(r.mmap.pid == 1 && r.mmap.tid == 2 && r.mmap.addr == 3 && r.mmap.len == 4 &&
		    r.mmap.pgoff == 5);
	EXPECT_STREQ("aaaaaaaa", r.mmap.filename);
	DECODE(MMAP2, PAIR(1, 2), 3, 4, 5, PAIR(6, 7), 8, 9, PAIR(10, 11), TEXT);
	EXPECT_TRUE(r.mmap.maj == 6 && r.mmap.min == 7 && r.mmap.ino == 8 &&
		    r.mmap.ino_generation == 9);
	EXPECT_TRUE(r.mmap.prot == 10 && r.mmap.flags == 11);
	decode_exactly(PERF_RECORD_MMAP2, PERF_RECORD_MISC_MMAP_BUILD_ID,
		       WORDS(0, 0, 0, 0, 0x1414141414141414, LETTERS, LETTERS, PAIR(10, 11), TEXT));
	EXPECT_TRUE(r.mmap.build_id_size == 20 && r.mmap.build_id[19] == 'a' && !r.mmap.ino);
}

TEST(tasks)
{
	DECODE(COMM, PAIR(1, 2), LETTERS, TEXT);
	EXPECT_TRUE(r.comm.pid == 1 && r.comm.tid == 2 && strlen(r.comm.name) == 8);
	DECODE(FORK, PAIR(1, 2), PAIR(3, 4), 5);
	EXPECT_TRUE(r.task.pid == 1 && r.task.ppid == 2 && r.task.tid == 3 && r.task.ptid == 4);
	DECODE(EXIT, 0, 0, 5);
	EXPECT_EQ(5, r.task.time);
	DECODE(SWITCH_CPU_WIDE, PAIR(1, 2));
	EXPECT_TRUE(r.switch_cpu_wide.pid == 1 && r.switch_cpu_wide.tid == 2);
	DECODE(NAMESPACES, PAIR(1, 2), 2, 3, 4, 5, 6);
	EXPECT_TRUE(r.namespaces.tid == 2 && r.namespaces.nr == 2 &&
		    r.namespaces.links[1].ino == 6);
	DECODE(CGROUP, 1, LETTERS, TEXT);
	EXPECT_TRUE(r.cgroup.id == 1 && strlen(r.cgroup.path) == 8);
	attr.read_format = PERF_FORMAT_TOTAL_TIME_RUNNING | PERF_FORMAT_ID;
	DECODE(READ, PAIR(1, 2), 3, 4, 5);
	EXPECT_TRUE(r.read.tid == 2 && r.read.counts.member[0].value == 3 &&
		    r.read.counts.time_running == 4 && r.read.counts.member[0].id == 5);
}

TEST(the_events_own_state)
{
	DECODE(LOST, 1, 2);
	EXPECT_TRUE(r.lost.id == 1 && r.lost.lost == 2);
	DECODE(LOST_SAMPLES, 3);
	EXPECT_EQ(3, r.lost.lost);
	DECODE(THROTTLE, 1, 2, 3);
	EXPECT_TRUE(r.throttle.time == 1 && r.throttle.id == 2);
	DECODE(UNTHROTTLE, 1, 2, 3);
	EXPECT_EQ(3, r.throttle.stream_id);
	DECODE(AUX, 1, 2, 3);
	EXPECT_TRUE(r.aux.offset == 1 && r.aux.size == 2 && r.aux.flags == 3);
	DECODE(ITRACE_START, PAIR(1, 2));
	EXPECT_TRUE(r.itrace_start.pid == 1 && r.itrace_start.tid == 2);
	DECODE(AUX_OUTPUT_HW_ID, 4);
	EXPECT_EQ(4, r.aux_hw_id);
	decode_exactly(22, 0, WORDS(1, 2, 3, 4));
	EXPECT_TRUE(r.deferred.cookie == 1 && r.deferred.callchain.nr == 2 &&
		    r.deferred.callchain.ips[1] == 4);
}

TEST(kernel_text)
{
	DECODE(KSYMBOL, 1, PAIR(2, SHORTS(3, 4)), LETTERS, TEXT);
	EXPECT_TRUE(r.ksymbol.addr == 1 && r.ksymbol.len == 2 && r.ksymbol.type == 3 &&
		    r.ksymbol.flags == 4 && strlen(r.ksymbol.name) == 8);
	DECODE(BPF_EVENT, PAIR(SHORTS(1, 2), 3), LETTERS);
	EXPECT_TRUE(r.bpf.type == 1 && r.bpf.flags == 2 && r.bpf.id == 3 && r.bpf.tag[7] == 'a');
	DECODE(TEXT_POKE, 1, PAIR(SHORTS(4, 5), 0), LETTERS);
	EXPECT_TRUE(r.text_poke.addr == 1 && r.text_poke.old_len == 4 && r.text_poke.new_len == 5);
	EXPECT_TRUE(r.text_poke.old_bytes[3] == 0 && r.text_poke.new_bytes[0] == 'a');
}

TEST_HARNESS_MAIN
