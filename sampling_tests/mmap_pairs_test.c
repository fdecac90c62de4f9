// SPDX-License-Identifier: GPL-2.0-only
/*
 * Two events that record one mapping each get it in the form that they asked for.
 *
 * The kernel builds the record once, and adapts it to each event in turn. Whichever comes first,
 * nothing of its form may stay.
 */
/* ABI: mmap mmap2 build_id PERF_RECORD_MMAP PERF_RECORD_MMAP2 */
#include <sys/mman.h>

#include "harness/lib/recording.h"
#include "harness/lib/test.h"

enum form {
	FORM_MMAP,
	FORM_MMAP2,
	FORM_BUILD_ID,
};

TABLE_FIXTURE(pair, enum form own; enum form other;);
VARIANT(pair, mmap_beside_mmap2, .own = FORM_MMAP, .other = FORM_MMAP2);
VARIANT(pair, mmap_beside_build_id, .own = FORM_MMAP, .other = FORM_BUILD_ID);
VARIANT(pair, mmap2_beside_mmap, .own = FORM_MMAP2, .other = FORM_MMAP);
VARIANT(pair, mmap2_beside_build_id, .own = FORM_MMAP2, .other = FORM_BUILD_ID);

static struct event asking_for(enum form form)
{
	struct event event = software_event(PERF_COUNT_SW_DUMMY);

	event.attr.mmap = 1;
	event.attr.mmap2 = form != FORM_MMAP;
	event.attr.build_id = form == FORM_BUILD_ID;
	return event;
}

static void expect_form(struct recording *recording, const FIXTURE_VARIANT(pair) * pair,
			const void *address)
{
	const struct perf_event_header *header = (const void *)recording->ring.data;
	u32 type = pair->own == FORM_MMAP ? PERF_RECORD_MMAP : PERF_RECORD_MMAP2;
	struct record record;

	ASSERT_NE(0, ring_head(&recording->ring));
	EXPECT_EQ_OR_DEFECT(type, header->type, DEFECT_MMAP_TYPE_LEAKS, PERF_RECORD_MMAP2);
	EXPECT_EQ_OR_DEFECT(PERF_RECORD_MISC_USER, header->misc,
			    pair->other == FORM_BUILD_ID ? DEFECT_BUILD_ID_FLAG_LEAKS : NO_DEFECT,
			    PERF_RECORD_MISC_USER | PERF_RECORD_MISC_MMAP_BUILD_ID);
	if (header->type != type || header->misc != PERF_RECORD_MISC_USER)
		return;
	ASSERT_TRUE(take_any(recording, &record));
	EXPECT_EQ((uintptr_t)address, record.mmap.addr);
}

TEST_F(pair, keeps_its_own_form)
{
	int program = MUST(ERRNO(open("/proc/self/exe", O_RDONLY)));
	struct recording older, other, newer;
	void *address;

	start_recording(&older, asking_for(variant->own));
	start_recording(&other, asking_for(variant->other));
	start_recording(&newer, asking_for(variant->own));
	address = mmap(NULL, 1, PROT_READ | PROT_EXEC, MAP_PRIVATE, program, 0);
	ASSERT_OK(ERRNO(address));
	EXPECT_NE(0, ring_head(&other.ring));
	expect_form(&older, variant, address);
	expect_form(&newer, variant, address);
}

TEST_HARNESS_MAIN
