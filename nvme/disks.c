// SPDX-License-Identifier: GPL-2.0-only
#include <fcntl.h>
#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "harness/expect_event.h"
#include "harness/require.h"
#include "nvme/backend.h"
#include "nvme/disks.h"
#include "nvme/in_use.h"

static struct pmus pmus;

int disk_attribute(const struct disk *disk, const char *name, char *text, size_t size)
{
	char path[PATH_MAX];

	snprintf(path, sizeof(path), "/sys/class/nvme/nvme%u/%s", disk->number, name);
	return file_read(path, text, size);
}

static bool attribute_is(const struct disk *disk, const char *name, const char *expected)
{
	char text[32];

	return disk_attribute(disk, name, text, sizeof(text)) >= 0 && !strcmp(text, expected);
}

static void find_namespace(struct disk *disk)
{
	struct subsystem subsystem;
	char path[PATH_MAX], text[32];
	long value;

	/* With several controllers, the kernel chooses which one gets a command. */
	if (subsystem_of(disk->number, &subsystem) || subsystem.nr_controllers != 1 ||
	    !subsystem.nr_namespaces)
		return;
	snprintf(path, sizeof(path), "/sys/block/%s/queue/logical_block_size",
		 subsystem.namespaces[0]);
	if (file_read_long(path, &value) || value > BLOCK)
		return;
	snprintf(path, sizeof(path), "/sys/block/%s/size", subsystem.namespaces[0]);
	if (file_read_long(path, &value) || value < (16 << 20) / 512)
		return;

	strcpy(disk->block, subsystem.namespaces[0]);
	snprintf(path, sizeof(path), "/sys/block/%s/nsid", disk->block);
	ASSERT_OK(file_read_long(path, &value));
	disk->nsid = value;
	snprintf(path, sizeof(path), "/sys/block/%s/queue/zoned", disk->block);
	disk->zoned = file_read(path, text, sizeof(text)) > 0 && strcmp(text, "none") != 0;
}

static void find_disks(struct disks *disks)
{
	glob_t found = {};

	glob("/sys/class/nvme/nvme[0-9]*", 0, NULL, &found);
	for (size_t i = 0; i < found.gl_pathc && disks->nr < DISKS_MAX; i++) {
		struct disk disk = { strtoul(strrchr(found.gl_pathv[i], 'e') + 1, NULL, 10),
				     .fd = -1 };

		if (!attribute_is(&disk, "state", "live") ||
		    attribute_is(&disk, "cntrltype", "discovery") ||
		    attribute_is(&disk, "cntrltype", "admin"))
			continue;
		ASSERT_OK(disk_attribute(&disk, "serial", disk.serial, sizeof(disk.serial)));
		ASSERT_OK(
			disk_attribute(&disk, "transport", disk.transport, sizeof(disk.transport)));
		find_namespace(&disk);
		disks->list[disks->nr++] = disk;
	}
	globfree(&found);
}

struct disks *require_disks(void)
{
	static struct disks disks;
	char path[32];

	if (disks.nr)
		return &disks;
	find_disks(&disks);
	REQUIRE(disks.nr, "needs an NVMe controller");
	REQUIRE(nvme_backend->get_log, "needs libnvme: install libnvme-dev, and build again");
	REQUIRE_CAPABILITY(CAP_SYS_ADMIN);
	for_each_disk(disk, &disks)
	{
		snprintf(path, sizeof(path), "/dev/nvme%u", disk->number);
		REQUIRE(!access(path, R_OK), "needs to read %s", path);
	}
	ASSERT_OK(pmus_load(&pmus));
	ASSERT_OK(nvme_add_pmus(&pmus));
	return &disks;
}

struct event_list disk_events(const struct disk *disk, const char *text)
{
	struct string_error error;
	struct event_list list;
	char *expanded;
	size_t size;
	FILE *stream = open_memstream(&expanded, &size);

	ASSERT_THAT(stream, "out of memory");
	for (; *text; text++) {
		if (*text == '@')
			fprintf(stream, "nvme_nvme%u", disk->number);
		else
			fputc(*text, stream);
	}
	fclose(stream);
	ASSERT_THAT(!event_list_build(&list, &pmus, expanded, &error), "%s: %s", expanded,
		    error.message);
	free(expanded);
	return list;
}

struct event disk_event(const struct disk *disk, const char *name)
{
	struct event_list list;
	struct event event;
	char text[64];

	snprintf(text, sizeof(text), "@/%s/", name);
	list = disk_events(disk, text);
	event = list.events->event;
	event_list_free(&list);
	return event;
}

struct event disk_counter(const struct disk *disk, const char *name)
{
	struct event event = disk_event(disk, name);

	ASSERT_OPEN(&event, NO_GROUP);
	ENABLE(&event);
	return event;
}

u64 raw_value(const struct event *event)
{
	struct wide value;

	ASSERT_OK(nvme_event_raw(event, &value));
	ASSERT_THAT(!value.high, "the field is beyond 64 bits, which no disk lives to see");
	return value.low;
}

static void transfer(int fd, bool writing, size_t nr, size_t size)
{
	void *buffer = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

	ASSERT_THAT(buffer != MAP_FAILED, "out of memory");
	for (size_t i = 0; i < nr; i++) {
		/* Reads stay within the first 16 MiB, which every chosen namespace has. */
		long done =
			ERRNO(writing ? pwrite(fd, buffer, size, i * size) :
					pread(fd, buffer, size, i % ((16 << 20) / size) * size));

		ASSERT_OK(done);
		ASSERT_THAT(done == (long)size, "moved %ld of %zu bytes", done, size);
	}
	munmap(buffer, size);
}

void disk_read(const struct disk *disk, size_t nr, size_t size)
{
	char path[64];
	int fd;

	snprintf(path, sizeof(path), "/dev/%s", disk->block);
	fd = MUST(ERRNO(open(path, O_RDONLY | O_DIRECT | O_CLOEXEC)));
	transfer(fd, false, nr, size);
	close(fd);
}

void disk_write(const struct disk *disk, size_t nr, size_t size)
{
	ASSERT_THAT(disk->scratch, "nvme%u is no scratch disk", disk->number);
	transfer(disk->fd, true, nr, size);
}
