// SPDX-License-Identifier: GPL-2.0-only
/* An MMAP or MMAP2 record says who mapped what, and comes only where the attr asks for it. */
/* ABI: mmap mmap2 mmap_data build_id PERF_RECORD_MMAP PERF_RECORD_MMAP2 */
#include <elf.h>
#include <link.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>

#include "maps/fixture.h"

/* Passes over the records of other mappings. */
static struct record record_of(struct ring *ring, u32 type, const void *start)
{
	struct record record;

	do
		record = next_record_at(HERE, ring, type);
	while (record.mmap.addr != (uintptr_t)start);
	return record;
}

static void restart(struct recorder *recorder, struct event event)
{
	event_close(&recorder->event);
	recorder_stop(recorder);
	event.attr.comm = event.attr.task = 0;
	recorder_start(recorder, event);
}

TEST_F(recorded, file_fields)
{
	struct record_mmap mmap;
	struct child thread;
	struct stat file;

	ASSERT_OK(ERRNO(fstat(self->file, &file)));
	ASSERT_OK(child_thread(&thread));
	THREAD(self->pid, self->pid);
	mmap = record_of(&self->recorder.ring, PERF_RECORD_MMAP2,
			 MAP_IN(&thread, NULL, 3, PROT_WRITE, self->file, 7))
		       .mmap;

	EXPECT_EQ(self->pid, mmap.pid);
	EXPECT_EQ(thread.pid, mmap.tid);
	EXPECT_EQ(3 * self->page, mmap.len);
	EXPECT_EQ(7 * self->page, mmap.pgoff);
	EXPECT_EQ(major(file.st_dev), mmap.maj);
	EXPECT_EQ(minor(file.st_dev), mmap.min);
	EXPECT_EQ(file.st_ino, mmap.ino);
	EXPECT_EQ(PROT_WRITE, mmap.prot);
	EXPECT_EQ(MAP_PRIVATE, mmap.flags);
	EXPECT_STREQ("/memfd:file (deleted)", mmap.filename);
}

TEST_F(recorded, anonymous_fields)
{
	/* Between two others, so that it is merged with no neighbour. */
	char *start = MAP(NULL, 3, PROT_READ, self->file) + self->page;
	struct record record =
		record_of(&self->recorder.ring, PERF_RECORD_MMAP2, MAP(start, 1, PROT_READ, -1));

	EXPECT_EQ(PERF_RECORD_MISC_USER | PERF_RECORD_MISC_MMAP_DATA, record.header.misc);
	EXPECT_EQ(self->page, record.mmap.len);
	EXPECT_TRUE(!record.mmap.maj && !record.mmap.min && !record.mmap.ino &&
		    !record.mmap.ino_generation);
	EXPECT_STREQ("//anon", record.mmap.filename);
}

TEST_F(recorded, shared_and_locked_flags)
{
	void *start;

	require_locked_memory(self->page);
	start = mmap(NULL, self->page, PROT_READ, MAP_SHARED | MAP_LOCKED, self->file, 0);
	ASSERT_OK(ERRNO(start));
	EXPECT_EQ(MAP_SHARED | MAP_LOCKED,
		  record_of(&self->recorder.ring, PERF_RECORD_MMAP2, start).mmap.flags);
}

TEST_F(recorded, older_record_without_mmap2)
{
	struct event event = recorder_event();
	struct record_mmap mmap;

	event.attr.mmap2 = 0;
	restart(&self->recorder, event);
	mmap = record_of(&self->recorder.ring, PERF_RECORD_MMAP,
			 MAP(NULL, 3, PROT_READ, self->file, 7))
		       .mmap;
	EXPECT_TRUE(mmap.pid == self->pid && mmap.tid == self->pid);
	EXPECT_EQ(3 * self->page, mmap.len);
	EXPECT_EQ(7 * self->page, mmap.pgoff);
	EXPECT_STREQ("/memfd:file (deleted)", mmap.filename);
}

TEST_F(recorded, code_and_data_are_asked_for_apart)
{
	int program = MUST(ERRNO(open("/proc/self/exe", O_RDONLY)));

	for (int data = 0; data < 2; data++) {
		struct event event = recorder_event();
		struct record record;
		char *start[2];

		event.attr.mmap_data = data;
		event.attr.mmap = !data;
		event.attr.mmap2 = 0;
		restart(&self->recorder, event);
		start[0] = MAP(NULL, 1, PROT_READ | PROT_EXEC, program);
		start[1] = MAP(NULL, 1, PROT_READ, program);
		record = NEXT_RECORD(&self->recorder.ring, MMAP);
		EXPECT_EQ((uintptr_t)start[data], record.mmap.addr);
		EXPECT_EQ(data, !!(record.header.misc & PERF_RECORD_MISC_MMAP_DATA));
		EXPECT_NO_RECORD(&self->recorder.ring);
	}
}

static const struct tiny_elf {
	ElfW(Ehdr) header;
	ElfW(Phdr) segment;
	ElfW(Nhdr) note;
	char owner[4], id[16];
} elf = {
	.header = { .e_ident = { ELFMAG0, ELFMAG1, ELFMAG2, ELFMAG3,
				 sizeof(long) == 8 ? ELFCLASS64 : ELFCLASS32 },
		    .e_type = ET_DYN,
		    .e_phoff = offsetof(struct tiny_elf, segment),
		    .e_phentsize = sizeof(ElfW(Phdr)),
		    .e_phnum = 1 },
	.segment = { .p_type = PT_NOTE,
		     .p_offset = offsetof(struct tiny_elf, note),
		     .p_filesz = 64 },
	.note = { .n_namesz = 4, .n_descsz = 16, .n_type = NT_GNU_BUILD_ID },
	.owner = "GNU",
	.id = "fifteen letters",
};

TEST_F(recorded, build_id_replaces_the_inode_where_there_is_one)
{
	struct event event = recorder_event();
	int library = memory_file("library", 1);
	struct record record;

	ASSERT_EQ(sizeof(elf), write(library, &elf, sizeof(elf)));
	event.attr.build_id = 1;
	restart(&self->recorder, event);

	record = record_of(&self->recorder.ring, PERF_RECORD_MMAP2,
			   MAP(NULL, 1, PROT_READ, library));
	EXPECT_NE(0, record.header.misc & PERF_RECORD_MISC_MMAP_BUILD_ID);
	EXPECT_EQ(16, record.mmap.build_id_size);
	EXPECT_STREQ(elf.id, (const char *)record.mmap.build_id);

	record = record_of(&self->recorder.ring, PERF_RECORD_MMAP2,
			   MAP(NULL, 1, PROT_READ, self->file));
	EXPECT_EQ(0, record.header.misc & PERF_RECORD_MISC_MMAP_BUILD_ID);
	EXPECT_NE(0, record.mmap.ino);
}

TEST_HARNESS_MAIN
