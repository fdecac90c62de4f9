// SPDX-License-Identifier: GPL-2.0-only
/*
 * The data_src of a PEBS sample says whether the access was locked, and whether it missed the TLB.
 *
 * perf_event_open(2): each field has a value for "not available", so one that is 0 was never filled in.
 * "perf c2c" and "perf mem" sort by them.
 */
#include <sys/mman.h>

#include "harness/lib/core_kinds.h"
#include "harness/lib/test.h"
#include "sampling_tests/support/x86/pebs.h"

RUN_ALONE;
ALL_CORE_KINDS;

#define PERIOD 211
#define SAMPLES 12
#define ROUNDS (SAMPLES * PERIOD)
#define FIELDS (PERF_SAMPLE_IP | PERF_SAMPLE_ADDR | PERF_SAMPLE_DATA_SRC)
#define PAGE 4096UL
/* The largest TLB has 4096 entries. The stride is odd, so it visits each page, and no prefetcher follows it. */
#define PAGES 16384
#define STRIDE 4099

/* Only the first page is ever written, so the others take no memory. */
static volatile char *area;

/* Each loop has one access in a round: it copies the pointer, which the compiler would load each time. */
static void load_one_word(void)
{
	volatile char *word = area;

	for (int i = 0; i < ROUNDS; i++)
		(void)*word;
}

static void store_one_word(void)
{
	volatile char *word = area;

	for (int i = 0; i < ROUNDS; i++)
		*word = 1;
}

static void add_atomically(void)
{
	volatile char *word = area;

	for (int i = 0; i < ROUNDS; i++)
		__atomic_fetch_add(word, 1, __ATOMIC_SEQ_CST);
}

static void load_from_many_pages(void)
{
	static unsigned long next;
	volatile char *first = area;
	unsigned long page = next;

	for (int i = 0; i < ROUNDS; i++) {
		page = (page + STRIDE) % PAGES;
		(void)first[page * PAGE];
	}
	next = page;
}

static bool is_anywhere(u64 ip)
{
	return true;
}

struct findings {
	int locked, tlb_misses;
};

static struct findings sample_sources(struct event event, int group_fd, void (*work)(void))
{
	struct findings findings = {};
	struct sampler sampler;

	area = mmap(NULL, PAGES * PAGE, PROT_READ | PROT_WRITE,
		    MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
	MUST_HOLD(area != MAP_FAILED, "mmap: %s", errno_name(errno));
	madvise((void *)area, PAGES * PAGE, MADV_NOHUGEPAGE); /* a kernel without THP refuses it */
	for (int i = 0; i <= PAGES / ROUNDS; i++)
		work(); /* takes the page faults */
	sampler_open(&sampler, event, group_fd);
	for (int found = 0, taken = 0; found < SAMPLES; taken++) {
		struct sample sample = sampler_await(&sampler, work, is_anywhere).sample;
		union perf_mem_data_src source = { .val = sample.data_src };

		ASSERT_THAT(taken < 100 * SAMPLES, "hardly a sample has an address of the loop's");
		if (sample.addr - (uintptr_t)area >= PAGES * PAGE)
			continue;
		found++;
		ASSERT_TRUE(source.mem_dtlb &
			    (PERF_MEM_TLB_NA | PERF_MEM_TLB_HIT | PERF_MEM_TLB_MISS));
		ASSERT_TRUE(source.mem_snoop || source.mem_snoopx);
		ASSERT_TRUE(source.mem_blk || !kernel_at_least(5, 12));
		findings.locked += !!(source.mem_lock & PERF_MEM_LOCK_LOCKED);
		findings.tlb_misses += !!(source.mem_dtlb & PERF_MEM_TLB_MISS);
	}
	return findings;
}

static struct findings sample_loads(const struct pmu *core, void (*work)(void))
{
	struct event event = require_pebs_alias(core, "mem-loads", PERIOD, FIELDS);

	/* Nehalem's records have neither bit. */
	REQUIRE(pmu_capability(core, "max_precise") == 3,
		"needs a CPU whose records tell of locks and the TLB: Ivy Bridge or newer");
	return sample_sources(event, open_auxiliary_leader(core), work);
}

/* The page stays in the TLB, but for the round after an interrupt. */
static void expect_plain_accesses(struct findings findings)
{
	EXPECT_EQ(0, findings.locked);
	EXPECT_BETWEEN(0, SAMPLES / 2, findings.tlb_misses);
}

TEST_F(core, plain_load)
{
	expect_plain_accesses(sample_loads(self->pmu, load_one_word));
}

TEST_F(core, locked_load)
{
	struct findings findings = sample_loads(self->pmu, add_atomically);

	EXPECT_EQ(SAMPLES, findings.locked);
	EXPECT_BETWEEN(0, SAMPLES / 2, findings.tlb_misses);
}

TEST_F(core, load_that_misses_the_tlb)
{
	struct findings findings = sample_loads(self->pmu, load_from_many_pages);

	EXPECT_EQ(0, findings.locked);
	EXPECT_BETWEEN(SAMPLES / 2, SAMPLES, findings.tlb_misses);
}

/* The source of the older event for stores has just the level. */
TEST_F(core, timed_store)
{
	struct event event = require_pebs_alias(self->pmu, "mem-stores", PERIOD, FIELDS);

	REQUIRE_FEATURE(FEATURE_STORE_LATENCY,
			pmu_find_alias(self->pmu, "mem-loads-aux") ||
				event.attr.config == ATOM_STORE_LATENCY,
			"needs a CPU that times its stores: Golden Cove, Gracemont or newer");
	expect_plain_accesses(sample_sources(event, NO_GROUP, store_one_word));
}

TEST_HARNESS_MAIN
