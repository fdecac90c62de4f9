// SPDX-License-Identifier: GPL-2.0-only
/* attr.size lets old and new programs and kernels mix: what the kernel does not know must be 0. */
/* ABI: size */
#include "harness/lib/test.h"

#define FUTURE_SIZE 2048 /* far above any version of the attr, and below a page */
#define RESERVED_BYTE offsetof(struct perf_event_attr, __reserved_2) /* new in version 5 */

/* Opens a dummy event of @size bytes, with the byte at @dirty set if that is not 0. */
static int open_sized(u32 size, size_t dirty, u32 *size_after)
{
	struct event event = software_event(PERF_COUNT_SW_DUMMY);
	struct perf_event_attr *attr = calloc(2, getpagesize());
	int fd;

	ASSERT_NE(NULL, attr);
	memcpy(attr, &event.attr, PERF_ATTR_SIZE_VER0);
	attr->size = size;
	if (dirty)
		((u8 *)attr)[dirty] = 0xff;
	fd = perf_event_open(attr, 0, -1, NO_GROUP, 0);
	if (size_after)
		*size_after = attr->size;
	free(attr);
	return fd;
}

/* The first programs did not set a size. A byte of a later version is then not looked at. */
TEST(zero_means_the_first_version)
{
	EXPECT_OK(open_sized(0, PERF_ATTR_SIZE_VER6 - 1, NULL));
}

TEST(first_version_is_the_least)
{
	EXPECT_OK(open_sized(PERF_ATTR_SIZE_VER0, 0, NULL));
	EXPECT_ERROR(E2BIG, open_sized(PERF_ATTR_SIZE_VER0 - 1, 0, NULL));
}

TEST(a_page_is_the_most)
{
	EXPECT_OK(open_sized(getpagesize(), 0, NULL));
	EXPECT_ERROR(E2BIG, open_sized(getpagesize() + 1, 0, NULL));
}

/* A newer program runs on an older kernel as long as it asks for nothing new. */
TEST(unknown_tail_must_be_zero)
{
	EXPECT_OK(open_sized(FUTURE_SIZE, 0, NULL));
	EXPECT_ERROR(E2BIG, open_sized(FUTURE_SIZE, FUTURE_SIZE - 1, NULL));
}

/* An older program's attr ends there, and what follows is not its request. */
TEST(bytes_past_the_size_are_not_read)
{
	EXPECT_OK(open_sized(PERF_ATTR_SIZE_VER4, RESERVED_BYTE, NULL));
	EXPECT_ERROR(EINVAL, open_sized(PERF_ATTR_SIZE_VER5, RESERVED_BYTE, NULL));
}

/* With E2BIG the kernel writes its own size into the attr, so that the program can ask for less. */
TEST(refusal_tells_the_kernels_size)
{
	u32 size;

	EXPECT_ERROR(E2BIG, open_sized(FUTURE_SIZE, FUTURE_SIZE - 1, &size));
	ASSERT_LE(kernel_at_least(5, 13) ? PERF_ATTR_SIZE_VER7 : PERF_ATTR_SIZE_VER6, size);
	ASSERT_GT(FUTURE_SIZE, size);
	EXPECT_OK(open_sized(size, size, NULL));
	EXPECT_ERROR(E2BIG, open_sized(size + 1, size, NULL));
}

/* The attr straddles two pages, of which the second is taken away. */
TEST(attr_must_be_readable_to_its_end)
{
	struct event event = software_event(PERF_COUNT_SW_DUMMY);
	size_t page = getpagesize();
	u8 *pages =
		mmap(NULL, 2 * page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
	void *attr = pages + page - PERF_ATTR_SIZE_VER0;

	ASSERT_OK(ERRNO(pages));
	memcpy(attr, &event.attr, sizeof(event.newer));
	EXPECT_OK(perf_event_open(attr, 0, -1, NO_GROUP, 0));
	ASSERT_OK(ERRNO(mprotect(pages + page, page, PROT_NONE)));
	EXPECT_ERROR(EFAULT, perf_event_open(attr, 0, -1, NO_GROUP, 0));
	EXPECT_ERROR(EFAULT, perf_event_open(pages + page, 0, -1, NO_GROUP, 0));
}

TEST_HARNESS_MAIN
