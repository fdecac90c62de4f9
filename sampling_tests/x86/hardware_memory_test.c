// SPDX-License-Identifier: GPL-2.0-only
/*
 * A sample of a load or store has the instruction's operand, and says which of the two it was.
 *
 * Intel's events for that are mem-loads and mem-stores. AMD's IBS samples any op, and so both.
 */
#include <sys/mman.h>

#include "harness/lib/core_kinds.h"
#include "harness/lib/test.h"
#include "sampling_tests/support/x86/pebs.h"

RUN_ALONE;
ALL_CORE_KINDS;

#define PEBS_PERIOD 211
#define IBS_PERIOD 4096
#define SAMPLES 12
#define PAGE 4096UL
#define ALL_FIELDS                                                         \
	(PERF_SAMPLE_ADDR | PERF_SAMPLE_DATA_SRC | PERF_SAMPLE_PHYS_ADDR | \
	 PERF_SAMPLE_DATA_PAGE_SIZE)
#define RETIRED_LOADS \
	0x81d0 /* MEM_INST_RETIRED.ALL_LOADS. Its records name no level of the cache */
#define RETIRED_STORES 0x82d0
#define LOAD_LATENCY 0x01cd /* what mem-loads is on a big core */
#define SLOW 1024 /* cycles. A load that hits L1 takes 4 or 5 */

/* Each access has a page and an offset of its own, so no store is forwarded to a load. */
#define ACCESSES 4
#define OFFSET(access) ((access) * (PAGE + 256) + 256)
#define ACCESS_LENGTH 6

static char *pages;
static unsigned long rounds;
static u64 first_access;

/* Two loads, then two stores, in a round of 7 instructions. The NOP keeps the last two from fusing. */
static CODE_SECTION(access_loop) void run_accesses(void)
{
	unsigned long left = rounds;

	__asm__ volatile("1: movl %c2(%1), %%eax; movl %c3(%1), %%edx\n"
			 "movl %%eax, %c4(%1); movl %%edx, %c5(%1)\n"
			 "dec %0; nop; jnz 1b\n"
			 : "+c"(left)
			 : "S"(pages), "i"(OFFSET(0)), "i"(OFFSET(1)), "i"(OFFSET(2)),
			   "i"(OFFSET(3))
			 : "eax", "edx", "cc", "memory");
}

/* The compiler puts its own code before the loop, which starts with mov disp32(%rsi), %eax. */
static void prepare_accesses(unsigned long rounds_of_a_run)
{
	extern const char __start_access_loop[], __stop_access_loop[];
	const s32 displacement = OFFSET(0);
	u8 first[ACCESS_LENGTH] = { 0x8b, 0x86 };

	memcpy(first + 2, &displacement, sizeof(displacement));
	first_access = (uintptr_t)memmem(
		__start_access_loop, (uintptr_t)__stop_access_loop - (uintptr_t)__start_access_loop,
		first, sizeof(first));
	MUST_HOLD(first_access, "the loop does not start with its first load");
	rounds = rounds_of_a_run;
	pages = mmap(NULL, ACCESSES * PAGE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1,
		     0);
	MUST_HOLD(pages != MAP_FAILED, "mmap: %s", errno_name(errno));
	madvise(pages, ACCESSES * PAGE, MADV_NOHUGEPAGE); /* a kernel without THP refuses it */
	memset(pages, 1, ACCESSES * PAGE);
}

static bool is_access(u64 ip)
{
	return ip - first_access < (u64)ACCESSES * ACCESS_LENGTH;
}

/* The JNZ starts 2 bytes after the accesses, or 4 in a 64-bit program. */
static bool is_in_a_round(u64 ip)
{
	return ip - first_access <= (u64)ACCESSES * ACCESS_LENGTH + sizeof(long) / 2;
}

static int access_at(u64 ip)
{
	return (int)((ip - first_access) / ACCESS_LENGTH);
}

static u64 operation_of(int access)
{
	return access < ACCESSES / 2 ? PERF_MEM_OP_LOAD : PERF_MEM_OP_STORE;
}

static void check_access(const struct event *event, const struct sample *sample, u64 operations)
{
	u64 fields = event->attr.sample_type;
	union perf_mem_data_src source = { .val = sample->data_src };
	int access = access_at(sample->ip);

	ASSERT_TRUE(operation_of(access) & operations);
	if (fields & PERF_SAMPLE_ADDR)
		ASSERT_EQ((uintptr_t)pages + OFFSET(access), sample->addr);
	if (fields & PERF_SAMPLE_PHYS_ADDR) {
		ASSERT_GE(sample->phys_addr, PAGE);
		ASSERT_EQ(OFFSET(access) % PAGE, sample->phys_addr % PAGE);
	}
	if (fields & PERF_SAMPLE_DATA_PAGE_SIZE)
		ASSERT_EQ(PAGE, sample->data_page_size);
	if (fields & PERF_SAMPLE_DATA_SRC && event->attr.config == ATOM_STORE_LATENCY)
		EXPECT_EQ_OR_DEFECT(PERF_MEM_OP_STORE, (u64)source.mem_op,
				    DEFECT_ATOM_STORE_AS_LOAD, PERF_MEM_OP_LOAD);
	else if (fields & PERF_SAMPLE_DATA_SRC)
		ASSERT_EQ(operation_of(access), (u64)source.mem_op);
}

/* The loop's four lines stay in L1, but for the first round and the one after an interrupt. */
static bool missed_l1(const struct sample *sample)
{
	union perf_mem_data_src source = { .val = sample->data_src };

	return operation_of(access_at(sample->ip)) == PERF_MEM_OP_LOAD &&
	       !((source.mem_lvl & PERF_MEM_LVL_L1 && source.mem_lvl & PERF_MEM_LVL_HIT) ||
		 source.mem_lvl_num == PERF_MEM_LVLNUM_L1);
}

/* PEBS before Haswell may fail to find the instruction. IBS has a valid bit for each address. */
static bool is_complete(const struct record *record, u64 fields)
{
	return record->header.misc & PERF_RECORD_MISC_EXACT_IP &&
	       (record->sample.addr || !(fields & PERF_SAMPLE_ADDR)) &&
	       (record->sample.phys_addr || !(fields & PERF_SAMPLE_PHYS_ADDR));
}

static void expect_accesses(struct sampler *sampler, u64 operations)
{
	u64 fields = sampler->event.attr.sample_type;
	bool has_level =
		fields & PERF_SAMPLE_DATA_SRC && sampler->event.attr.config != RETIRED_LOADS;
	int complete = 0, misses = 0;

	for (int i = 0; i < SAMPLES; i++) {
		struct record record = sampler_await(sampler, run_accesses, is_access);

		if (!is_complete(&record, fields))
			continue;
		complete++;
		check_access(&sampler->event, &record.sample, operations);
		misses += has_level && missed_l1(&record.sample);
	}
	EXPECT_GE(complete, counts_exactly() ? SAMPLES : SAMPLES / 2);
	EXPECT_LE(misses, SAMPLES / 2);
}

static struct event require_memory_event(const struct pmu *core, const char *name, u64 fields)
{
	struct event event = require_pebs_alias(core, name, PEBS_PERIOD, PERF_SAMPLE_IP | fields);

	if (!pages)
		prepare_accesses(SAMPLES * PEBS_PERIOD / 2);
	return event;
}

/* Since Ice Lake a record has the operand only if some field needs it, so each is also tried alone. */
static void expect_each_field(struct event event, int group_fd, u64 operation, u64 known)
{
	static const u64 fields[] = { PERF_SAMPLE_ADDR, PERF_SAMPLE_DATA_SRC, PERF_SAMPLE_PHYS_ADDR,
				      PERF_SAMPLE_DATA_PAGE_SIZE,
				      PERF_SAMPLE_ADDR | PERF_SAMPLE_DATA_SRC };

	for_each_item(field, fields) {
		struct sampler sampler;

		if (*field & ~known ||
		    (*field == PERF_SAMPLE_DATA_PAGE_SIZE && !kernel_at_least(5, 11)))
			continue;
		event.attr.sample_type = PERF_SAMPLE_IP | *field;
		sampler_open(&sampler, event, group_fd);
		expect_accesses(&sampler, operation);
		sampler_close(&sampler);
	}
}

TEST_F(core, pebs_loads)
{
	struct event event = require_memory_event(self->pmu, "mem-loads", PERF_SAMPLE_PHYS_ADDR);

	expect_each_field(event, open_auxiliary_leader(self->pmu), PERF_MEM_OP_LOAD, ALL_FIELDS);
}

TEST_F(core, pebs_stores)
{
	expect_each_field(require_memory_event(self->pmu, "mem-stores", PERF_SAMPLE_PHYS_ADDR),
			  NO_GROUP, PERF_MEM_OP_STORE, ALL_FIELDS);
}

/*
 * SDM, "Data Address Profiling": from Haswell on, the ordinary events for retired loads and stores have
 * the operand too. Only a big core's driver knows that they are loads and stores.
 */
TEST_F(core, pebs_retired_loads_and_stores)
{
	struct event event = require_memory_event(self->pmu, "mem-loads", PERF_SAMPLE_PHYS_ADDR);
	u64 known =
		event.attr.config == LOAD_LATENCY ? ALL_FIELDS : ALL_FIELDS & ~PERF_SAMPLE_DATA_SRC;

	REQUIRE(has_adaptive_pebs(self->pmu) ||
			require_memory_event(self->pmu, "mem-stores", 0).attr.config ==
				RETIRED_STORES,
		"needs a CPU whose PEBS records have the operand of any load: Haswell or newer");
	event.attr.config1 = 0;
	event.attr.config = RETIRED_LOADS;
	expect_each_field(event, NO_GROUP, PERF_MEM_OP_LOAD, known);
	event.attr.config = RETIRED_STORES;
	expect_each_field(event, NO_GROUP, PERF_MEM_OP_STORE, known);
}

/* Golden Cove has two latencies, of the cache access and of the whole instruction. */
static u64 latency_of(const struct sample *sample)
{
	return sample->weight.var1_dw > sample->weight.var2_w ? sample->weight.var1_dw :
								sample->weight.var2_w;
}

static struct event require_latency_event(const struct pmu *core, u64 threshold)
{
	struct event event = require_memory_event(
		core, "mem-loads",
		kernel_at_least(5, 12) ? PERF_SAMPLE_WEIGHT_STRUCT : PERF_SAMPLE_WEIGHT);

	ASSERT_OK(pmu_set_term(core, &event, "ldlat", threshold));
	return event;
}

/* SDM, "Load Latency Performance Monitoring Facility": a load counts if it is slower than ldlat. */
TEST_F(core, pebs_load_latency)
{
	const u64 least = 3;
	struct event event = require_latency_event(self->pmu, least);
	struct sampler sampler;
	struct record record;
	int slow = 0;

	sampler_open(&sampler, event, open_auxiliary_leader(self->pmu));
	for (int i = 0; i < SAMPLES; i++) {
		record = sampler_await(&sampler, run_accesses, is_access);
		ASSERT_GE(latency_of(&record.sample), least);
		slow += latency_of(&record.sample) >= SLOW;
	}
	EXPECT_LE(slow, SAMPLES / 2);
	sampler_close(&sampler);

	sampler_open(&sampler, require_latency_event(self->pmu, SLOW),
		     open_auxiliary_leader(self->pmu));
	sampler_run(&sampler, run_accesses);
	while (sampler_take(&sampler, &record))
		ASSERT_GE(latency_of(&record.sample), SLOW);
}

static void open_ibs(struct sampler *sampler, const struct pmu *core, u64 fields)
{
	struct event event = require_sampling_by(core, IBS_OP, IBS_PERIOD, PERF_SAMPLE_IP | fields);

	if (!pages)
		prepare_accesses(SAMPLES * IBS_PERIOD / 4);
	sampler_open(sampler, event, NO_GROUP);
}

/* The driver reads the registers with the operand only if some field needs them. */
TEST_F(core, ibs_loads_and_stores)
{
	static const u64 fields[] = { PERF_SAMPLE_ADDR, PERF_SAMPLE_DATA_SRC, PERF_SAMPLE_PHYS_ADDR,
				      PERF_SAMPLE_ADDR | PERF_SAMPLE_DATA_PAGE_SIZE };

	for_each_item(field, fields) {
		struct sampler sampler;

		open_ibs(&sampler, self->pmu, *field);
		expect_accesses(&sampler, PERF_MEM_OP_LOAD | PERF_MEM_OP_STORE);
		sampler_close(&sampler);
	}
}

static bool is_no_access(u64 ip)
{
	return is_in_a_round(ip) && !is_access(ip);
}

/* The CPU's registers still hold the operand of an earlier sample. */
TEST_F(core, other_ibs_ops_have_no_operand)
{
	struct sampler sampler;

	open_ibs(&sampler, self->pmu, PERF_SAMPLE_ADDR | PERF_SAMPLE_DATA_SRC);
	for (int i = 0; i < SAMPLES / 2; i++) {
		struct record record;

		sampler_await(&sampler, run_accesses, is_access);
		record = sampler_await(&sampler, run_accesses, is_no_access);
		if (!(record.header.misc & PERF_RECORD_MISC_EXACT_IP))
			continue;
		EXPECT_EQ(0, record.sample.addr);
		EXPECT_FALSE(record.sample.data_src & (PERF_MEM_OP_LOAD | PERF_MEM_OP_STORE));
	}
}

TEST_HARNESS_MAIN
