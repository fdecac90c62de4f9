// SPDX-License-Identifier: GPL-2.0-only
#include <fcntl.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

#include "harness/expect.h"
#include "nvme/support/admin.h"
#include "nvme/support/io.h"
#include "pmu/clock.h"

/* How long a count may lag its command. Only a stalled CPU delays that of the kernel's target. */
#define DEVICE_LAG_NS 1000000000ULL
#define LOOP_TARGET_LAG_NS 10000000000ULL

/*
 * No specification says when a log shows a command. The kernel's target, for one, answers before the
 * block layer has accounted for the I/O behind it. There is nothing to wait on but the log itself.
 */
static bool await_commands(const struct disk *disk, enum smart_field field, u64 total)
{
	u64 deadline = clock_ns(CLOCK_MONOTONIC) +
		       (disk_is_loop_target(disk) ? LOOP_TARGET_LAG_NS : DEVICE_LAG_NS);

	while (smart_value(disk, field) < total) {
		if (!smart_value(disk, SMART_HOST_READ_COMMANDS) ||
		    clock_ns(CLOCK_MONOTONIC) > deadline)
			return false;
		usleep(1000);
	}
	return true;
}

/* Returns 0 or -errno. */
static int transfer(int fd, bool writing, size_t nr, size_t size)
{
	void *buffer = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
	long done = (long)size;

	ASSERT_OK(ERRNO(buffer));
	for (size_t i = 0; i < nr && done == (long)size; i++) {
		if (writing)
			done = ERRNO(pwrite(fd, buffer, size, i * size));
		else
			done = ERRNO(pread(fd, buffer, size, i % (NAMESPACE_MIN / size) * size));
	}
	munmap(buffer, size);
	if (done < 0)
		return (int)done;
	return done == (long)size ? 0 : -EIO;
}

static int read_namespace(const struct disk *disk, size_t nr, size_t size)
{
	char path[64];
	int fd, err;

	snprintf(path, sizeof(path), "/dev/%s", disk->block);
	fd = (int)ERRNO(open(path, O_RDONLY | O_DIRECT | O_CLOEXEC));
	if (fd < 0)
		return fd;
	err = transfer(fd, false, nr, size);
	close(fd);
	return err;
}

bool probe_counts_io(const struct disk *disk)
{
	u64 before;
	int err;

	if (!disk->block[0])
		return false;
	before = smart_value(disk, SMART_HOST_READ_COMMANDS);
	/* A self-encrypting disk may be locked, and another host may hold a reservation. */
	err = read_namespace(disk, 1, BLOCK);
	if (err) {
		log_line("nvme%u is left out: reading /dev/%s gives %s", disk->number, disk->block,
			 errno_name(err));
		return false;
	}
	if (await_commands(disk, SMART_HOST_READ_COMMANDS, before + 1))
		return true;
	if (!smart_value(disk, SMART_HOST_READ_COMMANDS)) {
		log_line("nvme%u is left out: it does not report its commands", disk->number);
		return false;
	}
	/* The loop target is the kernel under test, so its case goes on to fail. */
	if (disk_is_loop_target(disk))
		return true;
	log_line("nvme%u is left out: its SMART log lags behind its commands", disk->number);
	return false;
}

void disk_read(const struct disk *disk, size_t nr, size_t size)
{
	u64 before = smart_value(disk, SMART_HOST_READ_COMMANDS);

	ASSERT_OK(read_namespace(disk, nr, size));
	await_commands(disk, SMART_HOST_READ_COMMANDS, before + nr);
}

void disk_write(const struct disk *disk, size_t nr, size_t size)
{
	u64 before = smart_value(disk, SMART_HOST_WRITE_COMMANDS);

	MUST_HOLD(disk->scratch, "nvme%u is no scratch disk", disk->number);
	ASSERT_OK(transfer(disk->fd, true, nr, size));
	await_commands(disk, SMART_HOST_WRITE_COMMANDS, before + nr);
}
