// SPDX-License-Identifier: GPL-2.0-only
/*
 * A profiler learns from MMAP2 records alone which file lies at an address. So the kernel must
 * write one for each mapping that it makes or changes, and together they must say what
 * /proc/PID/maps does.
 *
 * Sizes and file offsets are arbitrary. They differ from each other, so that a wrong one shows.
 */
#include <sys/syscall.h>

#include "maps/support/fixture.h"

#define EXPECT_OWN(start, pages) EXPECT_PAGES(self->pid, self->pid, start, pages)

/* Without PROT_EXEC, a mapping is recorded only because of mmap_data. */
TEST_F(recorded, every_protection)
{
	static const int protections[] = { PROT_NONE, PROT_READ, PROT_WRITE,
					   PROT_READ | PROT_WRITE };

	for_each_item(prot, protections) {
		EXPECT_OWN(MAP(.pages = 2, .prot = *prot, .fd = NO_FILE), 2);
		EXPECT_OWN(MAP(.pages = 2, .prot = *prot, .fd = self->file, .first_page = 3), 2);
	}
}

/* The program's own file is one that may surely be executed. */
TEST_F(recorded, code)
{
	int program = MUST(ERRNO(open("/proc/self/exe", O_RDONLY)));

	EXPECT_OWN(MAP(.pages = 1, .prot = PROT_READ | PROT_EXEC, .fd = program), 1);
}

/* The kernel backs it with a shmem file, which both must call "/dev/zero (deleted)". */
TEST_F(recorded, shared_memory)
{
	EXPECT_OWN(shared_memory(3 * self->page), 3);
}

/* Only the new mapping gets a record. The two ends of the old one keep their file offsets. */
TEST_F(recorded, mapping_in_the_middle_of_another)
{
	char *outer = MAP(.pages = 9, .prot = PROT_READ, .fd = self->file, .first_page = 2);

	MAP(.address = outer + 3 * self->page, .pages = 2, .prot = PROT_WRITE | PROT_READ,
	    .fd = memory_file("inner", 4), .first_page = 1);
	EXPECT_OWN(outer, 9);
}

/* The offsets descend, so that the kernel cannot merge the three into one. */
TEST_F(recorded, mapping_across_several)
{
	char *start = MAP(.pages = 9, .prot = PROT_NONE, .fd = NO_FILE);

	for (size_t page = 0; page < 9; page += 3)
		MAP(.address = start + page * self->page, .pages = 3, .prot = PROT_READ,
		    .fd = self->file, .first_page = 10 - page);
	MAP(.address = start + self->page, .pages = 7, .prot = PROT_READ | PROT_WRITE,
	    .fd = NO_FILE);
	EXPECT_OWN(start, 9);
}

/* mprotect_fixup() records the changed range as it is after splitting and merging. */
TEST_F(recorded, mprotect_splits_and_joins)
{
	char *start = MAP(.pages = 6, .prot = PROT_READ, .fd = self->file, .first_page = 4);

	ASSERT_OK(ERRNO(mprotect(start + 2 * self->page, 2 * self->page, PROT_NONE)));
	EXPECT_OWN(start, 6);
	ASSERT_OK(ERRNO(mprotect(start + 3 * self->page, 2 * self->page, PROT_READ)));
	EXPECT_OWN(start, 6);
}

/* The heap grows without mmap(), so do_brk_flags() must record it by itself. */
TEST_F(recorded, heap_grows)
{
	long end = syscall(SYS_brk, 0), further = end + 4 * (long)self->page;

	ASSERT_EQ(further, syscall(SYS_brk, further));
	EXPECT_OWN(further - 2 * self->page, 2);
}

/* The ABI has no record for an unmapping. A later mapping shows that the event still records. */
TEST_F(recorded, munmap_leaves_no_record)
{
	char *start = MAP(.pages = 2, .prot = PROT_READ, .fd = self->file);

	recorder_apply(&self->recorder);
	ASSERT_OK(ERRNO(munmap(start, 2 * self->page)));
	EXPECT_NO_RECORD(&self->recorder.recording.ring);
	MAP(.pages = 2, .prot = PROT_READ, .fd = self->file);
	EXPECT_RECORDS(1, &self->recorder.recording.ring, MMAP2);
}

TEST_HARNESS_MAIN
