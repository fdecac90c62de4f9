// SPDX-License-Identifier: GPL-2.0-only
/*
 * Each field has its size and its value whichever others are asked for. What a software event
 * cannot know, it fills with the ABI's "not available".
 *
 * A sample has no tags, so one field of the wrong size shifts all that follow. The sizes are those
 * of PERF_RECORD_SAMPLE in perf_event_open(2). The kernel's tools/perf/tests/sample-parsing.c takes
 * the fields apart and together in the same way, but for samples that perf makes up itself.
 */
/*
 * ABI: sample_type PERF_RECORD_SAMPLE PERF_SAMPLE_IP PERF_SAMPLE_TID PERF_SAMPLE_TIME
 * PERF_SAMPLE_ADDR PERF_SAMPLE_ID PERF_SAMPLE_STREAM_ID PERF_SAMPLE_IDENTIFIER PERF_SAMPLE_CPU
 * PERF_SAMPLE_PERIOD PERF_SAMPLE_RAW
 */
/* ABI refusal: PERF_SAMPLE_BRANCH_STACK */
/*
 * ABI default: PERF_SAMPLE_WEIGHT PERF_SAMPLE_WEIGHT_STRUCT PERF_SAMPLE_DATA_SRC
 * PERF_SAMPLE_TRANSACTION PERF_SAMPLE_AUX
 */
#include <sched.h>

#include "harness/lib/test.h"
#include "harness/lib/fault_sample.h"

#define STACK_BYTES 64
#define STACK_WORDS (2 + STACK_BYTES / 8) /* size, the dump, dyn_size */
#define CHAIN_WORDS 3 /* nr, the user marker, and the one frame that sample_max_stack allows */
#define REGS_WORDS 3 /* abi, and two registers */
#define ONE_WORD_FIELDS (__builtin_popcountll(ALL_FIELDS) - 4) /* all but those four */

/* WEIGHT_STRUCT is left out, since it takes the place of WEIGHT. */
#define ALL_FIELDS                                                                            \
	(IDENTITY_FIELDS | PERF_SAMPLE_IP | PERF_SAMPLE_ADDR | PERF_SAMPLE_PERIOD |           \
	 PERF_SAMPLE_READ | PERF_SAMPLE_CALLCHAIN | PERF_SAMPLE_RAW | PERF_SAMPLE_REGS_USER | \
	 PERF_SAMPLE_STACK_USER | PERF_SAMPLE_WEIGHT | PERF_SAMPLE_DATA_SRC |                 \
	 PERF_SAMPLE_TRANSACTION | PERF_SAMPLE_REGS_INTR | PERF_SAMPLE_DATA_PAGE_SIZE |       \
	 PERF_SAMPLE_CODE_PAGE_SIZE | PERF_SAMPLE_AUX)

TABLE_FIXTURE(layout, u64 fields; size_t words;);

/* @size is in 64-bit words, without the header. */
#define ALONE(name, field, size) VARIANT(layout, name, .fields = PERF_SAMPLE_##field, .words = size)

VARIANT(layout, nothing, .fields = 0, .words = 0);
ALONE(identifier, IDENTIFIER, 1);
ALONE(ip, IP, 1);
ALONE(tid, TID, 1);
ALONE(time, TIME, 1);
ALONE(addr, ADDR, 1);
ALONE(id, ID, 1);
ALONE(stream_id, STREAM_ID, 1);
ALONE(cpu, CPU, 1);
ALONE(period, PERIOD, 1);
ALONE(read, READ, 1);
ALONE(callchain, CALLCHAIN, CHAIN_WORDS);
ALONE(raw, RAW, 1);
ALONE(branch_stack, BRANCH_STACK, 1);
ALONE(regs_user, REGS_USER, REGS_WORDS);
ALONE(stack_user, STACK_USER, STACK_WORDS);
ALONE(weight, WEIGHT, 1);
ALONE(weight_struct, WEIGHT_STRUCT, 1);
ALONE(data_src, DATA_SRC, 1);
ALONE(transaction, TRANSACTION, 1);
ALONE(regs_intr, REGS_INTR, REGS_WORDS);
ALONE(data_page_size, DATA_PAGE_SIZE, 1);
ALONE(code_page_size, CODE_PAGE_SIZE, 1);
ALONE(aux, AUX, 1);
VARIANT(layout, all, .fields = ALL_FIELDS,
	.words = ONE_WORD_FIELDS + CHAIN_WORDS + 2 * REGS_WORDS + STACK_WORDS);

#define HAS(field) (variant->fields & PERF_SAMPLE_##field)
/* The decoder leaves a field that was not asked for at 0. */
#define EXPECT_FIELD(field, expected, actual) EXPECT_EQ(HAS(field) ? (u64)(expected) : 0, actual)

static bool is_own_code(u64 address)
{
	extern const char __executable_start[], etext[]; /* NOLINT: the linker's names */

	return address >= (uintptr_t)__executable_start && address < (uintptr_t)etext;
}

/* 0 is no valid source: each part has a bit of its own for "not available". */
static bool is_not_available(u64 data_src)
{
	union perf_mem_data_src source = { .val = data_src };

	/* Only later kernels mark the level's number too. */
	if (source.mem_lvl_num == PERF_MEM_LVLNUM_NA)
		source.mem_lvl_num = 0;
	return source.val == (PERF_MEM_S(OP, NA) | PERF_MEM_S(LVL, NA) | PERF_MEM_S(SNOOP, NA) |
			      PERF_MEM_S(LOCK, NA) | PERF_MEM_S(TLB, NA));
}

TEST_F(layout, size_and_values)
{
	struct event event = identified(user_faults(0));
	int cpu = stay_on_cpu();
	struct recording recording;
	struct record record;
	struct sample *sample = &record.sample;

	if (HAS(REGS_INTR))
		require_no_lockdown();
	if (HAS(REGS_USER) || HAS(REGS_INTR))
		event = with_ip_and_sp(event);
	event.attr.sample_type = variant->fields;
	event.attr.sample_stack_user = STACK_BYTES;
	event.attr.sample_max_stack = 1;
	event.attr.exclude_callchain_kernel = 1;
	if (HAS(BRANCH_STACK)) {
		/* A software event has no branches to give. */
		event.attr.branch_sample_type = PERF_SAMPLE_BRANCH_ANY | PERF_SAMPLE_BRANCH_USER;
		EXPECT_REFUSED(EOPNOTSUPP, event, NO_GROUP);
		event.attr.sample_type = 0;
		EXPECT_ACCEPTED(event, NO_GROUP);
		return;
	}
	start_recording(&recording, event);
	ASSERT_OK(workload_run(WORKLOAD_FAULT, 1));
	record = NEXT_RECORD(&recording.ring, SAMPLE);

	EXPECT_EQ(PERF_RECORD_MISC_USER, record.header.misc);
	EXPECT_EQ(sizeof(record.header) + variant->words * sizeof(u64), record.header.size);
	EXPECT_EQ(record.header.size, ring_head(&recording.ring));
	EXPECT_FIELD(IDENTIFIER, recording.id, sample->identifier);
	EXPECT_FIELD(IP, true, is_own_code(sample->ip));
	EXPECT_FIELD(TID, getpid(), sample->pid);
	EXPECT_FIELD(TID, getpid(), sample->tid);
	if (HAS(TIME))
		EXPECT_BETWEEN(recording.since, record_clock(), sample->time);
	EXPECT_FIELD(ADDR, workload_address(WORKLOAD_FAULT), sample->addr);
	EXPECT_FIELD(ID, recording.id, sample->id);
	EXPECT_FIELD(STREAM_ID, recording.id, sample->stream_id);
	EXPECT_FIELD(CPU, cpu, sample->cpu);
	EXPECT_FIELD(PERIOD, 1, sample->period);
	EXPECT_FIELD(READ, 1, sample->read.member[0].value);
	EXPECT_FIELD(CALLCHAIN, true,
		     sample->callchain.nr == 2 && is_own_code(sample->callchain.ips[1]));
	/* Without raw data, the kernel pads the 32-bit size to a word with zeros. */
	EXPECT_FIELD(RAW, true, sample->raw.size == 4 && !memcmp(sample->raw.data, "\0\0\0", 4));
	EXPECT_FIELD(REGS_USER, true,
		     sample->regs_user.abi &&
			     is_own_code(sampled_reg(&sample->regs_user, arch_reg_ip)));
	EXPECT_FIELD(REGS_INTR, true,
		     sample->regs_intr.abi &&
			     is_own_code(sampled_reg(&sample->regs_intr, arch_reg_ip)));
	EXPECT_FIELD(STACK_USER, STACK_BYTES, sample->stack.dyn_size);
	EXPECT_FIELD(DATA_SRC, true, is_not_available(sample->data_src));
	EXPECT_FIELD(CODE_PAGE_SIZE, kernel_looks_up_pages(),
		     sample->code_page_size && sample->code_page_size % getpagesize() == 0);
	EXPECT_EQ(0, sample->data_page_size); /* the page is not there yet */
	EXPECT_EQ(0, sample->weight.full);
	EXPECT_EQ(0, sample->transaction);
	EXPECT_EQ(0, sample->aux.size);
}

TEST_HARNESS_MAIN
