// SPDX-License-Identifier: GPL-2.0-only
/* Each change to a process's mappings is recorded, so that the records alone tell what /proc does. */
#include <sys/syscall.h>

#include "maps/fixture.h"

#define EXPECT_OWN(start, pages) EXPECT_PAGES(self->pid, self->pid, start, pages)

TEST_F(recorded, every_protection)
{
	for (int prot = 0; prot <= (PROT_READ | PROT_WRITE); prot++) {
		EXPECT_OWN(MAP(NULL, 2, prot, -1), 2);
		EXPECT_OWN(MAP(NULL, 2, prot, self->file, 3), 2);
	}
}

TEST_F(recorded, code)
{
	int program = MUST(ERRNO(open("/proc/self/exe", O_RDONLY)));

	EXPECT_OWN(MAP(NULL, 1, PROT_READ | PROT_EXEC, program), 1);
}

TEST_F(recorded, shared_memory)
{
	EXPECT_OWN(shared_memory(3 * self->page), 3);
}

TEST_F(recorded, mapping_in_the_middle_of_another)
{
	char *outer = MAP(NULL, 9, PROT_READ, self->file, 2);

	MAP(outer + 3 * self->page, 2, PROT_WRITE | PROT_READ, memory_file("inner", 4), 1);
	EXPECT_OWN(outer, 9);
}

TEST_F(recorded, mapping_across_several)
{
	char *start = MAP(NULL, 9, PROT_NONE, -1);

	for (size_t page = 0; page < 9; page += 3)
		MAP(start + page * self->page, 3, PROT_READ, self->file, 10 - page);
	MAP(start + self->page, 7, PROT_READ | PROT_WRITE, -1);
	EXPECT_OWN(start, 9);
}

TEST_F(recorded, mprotect_splits_and_joins)
{
	char *start = MAP(NULL, 6, PROT_READ, self->file, 4);

	ASSERT_OK(ERRNO(mprotect(start + 2 * self->page, 2 * self->page, PROT_NONE)));
	EXPECT_OWN(start, 6);
	ASSERT_OK(ERRNO(mprotect(start + 3 * self->page, 2 * self->page, PROT_READ)));
	EXPECT_OWN(start, 6);
}

TEST_F(recorded, heap_grows)
{
	long end = syscall(SYS_brk, 0), further = end + 4 * (long)self->page;

	ASSERT_EQ(further, syscall(SYS_brk, further));
	EXPECT_OWN(further - 2 * self->page, 2);
}

TEST_F(recorded, munmap_leaves_no_record)
{
	char *start = MAP(NULL, 2, PROT_READ, self->file);

	THREAD(self->pid, self->pid);
	ASSERT_OK(ERRNO(munmap(start, 2 * self->page)));
	EXPECT_NO_RECORD(&self->recorder.ring);
}

TEST_HARNESS_MAIN
