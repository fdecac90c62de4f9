// SPDX-License-Identifier: GPL-2.0-only
/* An event outlives its controller, and then fails with ENODEV; it never reads as 0. */
#include <glob.h>

#include "harness/process.h"
#include "harness/lib/test.h"
#include "nvme/support/in_use.h"
#include "nvme/support/io.h"
#include "nvme/support/scratch.h"

RUN_ALONE;

#define DRIVER "/sys/bus/pci/drivers/nvme/"
#define POLL_US 10000
#define POLLS 2000 /* 20 seconds, within a case's time limit */
#define UNTOUCHED 99 /* a failed read must leave the caller's value alone */

static bool namespace_opens(const char *address)
{
	struct subsystem subsystem;
	char path[128];
	glob_t found;
	int fd, err;

	snprintf(path, sizeof(path), DRIVER "%s/nvme/nvme*", address);
	if (glob(path, 0, NULL, &found))
		return false;
	err = subsystem_of(strtoul(strrchr(found.gl_pathv[0], 'e') + 1, NULL, 10), &subsystem);
	globfree(&found);
	if (err || !subsystem.nr_namespaces)
		return false;
	snprintf(path, sizeof(path), "/dev/%s", subsystem.namespaces[0]);
	fd = open(path, O_RDONLY | O_CLOEXEC);
	return fd >= 0 && !close(fd);
}

/* The driver finds the namespaces in the background, and offers nothing to wait on. */
static int bind_again(void *address)
{
	int err = file_write(DRIVER "bind", address);

	for (int i = 0; i < POLLS && err >= 0; i++) {
		if (namespace_opens(address))
			return 0;
		usleep(POLL_US);
	}
	return err < 0 ? err : -ETIMEDOUT;
}

TEST(removed_controller_is_enodev)
{
	struct disk *disk = require_counting_scratch(DISK_PCIE);
	struct event unopened = disk_event(disk, "smart_host_read_commands");
	struct event reads = start_counter(disk, "smart_host_read_commands");
	struct counts counts = { .member[0].value = UNTOUCHED };
	char address[32];

	REQUIRE(!access(DRIVER "unbind", W_OK), "needs to write to " DRIVER "unbind");
	disk_read(disk, 3, BLOCK);
	EXPECT_COUNT(3, &reads);
	EXPECT_ACCEPTED(unopened, NO_GROUP);

	ASSERT_OK(disk_attribute(disk, "address", address, sizeof(address)));
	undo_after_case(bind_again, address, sizeof(address));
	ASSERT_OK(file_write(DRIVER "unbind", address));
	EXPECT_ERROR(ENODEV, event_read(&reads, &counts));
	EXPECT_EQ(UNTOUCHED, counts.member[0].value);
	EXPECT_ERROR(ENODEV, event_disable(&reads));
	EXPECT_ERROR(ENODEV, event_reset(&reads));
	EXPECT_REFUSED(ENODEV, unopened, NO_GROUP);
}

TEST_HARNESS_MAIN
