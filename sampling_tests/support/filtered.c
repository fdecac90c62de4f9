// SPDX-License-Identifier: GPL-2.0-only
#include <fcntl.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

#include "harness/scratch.h"
#include "sampling_tests/support/filtered.h"

struct code_file make_code_file(const char *name)
{
	struct code_file file = { .pages = CODE_FILE_PAGES };
	int fd;

	snprintf(file.path, sizeof(file.path), "%s/%s", scratch_dir(), name);
	fd = MUST(ERRNO(open(file.path, O_WRONLY | O_CREAT | O_CLOEXEC, 0600)));
	ASSERT_OK(ERRNO(ftruncate(fd, (off_t)CODE_FILE_PAGES * getpagesize())));
	close(fd);
	return file;
}

int map_code(void *data)
{
	struct code_file *file = data;
	int fd = open(file->path, O_RDONLY | O_CLOEXEC), err;
	size_t page = getpagesize();
	void *code;

	if (fd < 0)
		return -errno;
	code = mmap(NULL, file->pages * page, PROT_READ | PROT_EXEC, MAP_PRIVATE, fd,
		    file->first_page * page);
	err = code == MAP_FAILED ? -errno : 0;
	close(fd);
	file->address = (uintptr_t)code;
	return err;
}

void filter_file(const struct trace *trace, const struct code_file *file, size_t offset,
		 size_t size)
{
	char text[sizeof(file->path) + 64];

	snprintf(text, sizeof(text), "filter %#zx/%#zx@%s", offset, size, file->path);
	ASSERT_OK(event_set_filter(&trace->event, text));
}

/* The code runs before anything else starts the event anew, which would load the filters too. */
bool is_traced(const struct trace *trace, struct child *child, u64 ip)
{
	struct test_pmu_code code = { .ip = ip, .size = 1 };
	u64 before = aux_head(&trace->area);

	ASSERT_OK(child ? child_call(child, run_code_step, &code, sizeof(code)) :
			  run_code_step(&code));
	return flush_trace(trace) != before;
}

void check_traced_range(struct place place, const struct trace *trace, u64 start, u64 size)
{
	const u64 ips[] = { start, start + size - 1, start - 1, start + size };

	for_each_item(ip, ips) {
		bool inside = *ip - start < size;

		check_at(place, is_traced(trace, NULL, *ip) == inside,
			 "%#llx is %straced, with a range of %#llx bytes at %#llx", *ip,
			 inside ? "not " : "", size, start);
	}
}
