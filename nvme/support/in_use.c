// SPDX-License-Identifier: GPL-2.0-only
#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>
#include <unistd.h>

#include "nvme/support/in_use.h"
#include "pmu/describe.h"
#include "pmu/file.h"

/* Whether @name is a whole namespace, not a partition or the hidden device of one path. */
static bool is_namespace(const char *name)
{
	int end = 0;

	sscanf(name, "nvme%*[0-9]n%*[0-9]%n", &end);
	return end && !name[end];
}

int subsystem_of(unsigned int controller, struct subsystem *subsystem)
{
	char pattern[PATH_MAX];
	glob_t found = {};
	size_t direct;
	int err = 0;

	*subsystem = (struct subsystem){};
	snprintf(pattern, sizeof(pattern), "/sys/class/nvme-subsystem/*/nvme%u", controller);
	if (glob(pattern, 0, NULL, &found))
		return -ENOENT;
	*strrchr(found.gl_pathv[0], '/') = '\0';
	snprintf(pattern, sizeof(pattern), "%s/nvme*/nvme*", found.gl_pathv[0]);
	globfree(&found);

	/* A shared namespace lies in the subsystem's folder, a private one in its controller's. */
	*strrchr(pattern, '/') = '\0';
	if (glob(pattern, 0, NULL, &found))
		return -ENOENT;
	direct = found.gl_pathc;
	pattern[strlen(pattern)] = '/';
	if (glob(pattern, GLOB_APPEND, NULL, &found) == GLOB_NOSPACE)
		err = -ENOMEM;
	for (size_t i = 0; i < found.gl_pathc && !err; i++) {
		const char *name = strrchr(found.gl_pathv[i], '/') + 1;

		if (!is_namespace(name))
			subsystem->nr_controllers += i < direct;
		else if (subsystem->nr_namespaces == NAMESPACES_MAX)
			err = -E2BIG;
		else
			snprintf(subsystem->namespaces[subsystem->nr_namespaces++],
				 sizeof(*subsystem->namespaces), "%s", name);
	}
	globfree(&found);
	return err;
}

/* Whether @path leads to the namespace or to one of its partitions. */
static bool is_part_of(const char *path, const char *name)
{
	char link[64], target[PATH_MAX] = "", part[40];
	struct stat status;

	if (strncmp(path, "/dev/", 5) || stat(path, &status) || !S_ISBLK(status.st_mode))
		return false;
	snprintf(link, sizeof(link), "/sys/dev/block/%u:%u", major(status.st_rdev),
		 minor(status.st_rdev));
	if (readlink(link, target, sizeof(target) - 2) < 0)
		return false;
	target[strlen(target)] = '/';
	snprintf(part, sizeof(part), "/%s/", name);
	return strstr(target, part);
}

/* In a table whose lines start with a device. */
static bool listed_in(const char *table, const char *name)
{
	FILE *file = fopen(table, "re");
	bool listed = false;
	char device[256];

	while (file && !listed && fscanf(file, "%255s%*[^\n]", device) == 1)
		listed = is_part_of(device, name);
	if (file)
		fclose(file);
	return listed;
}

static bool exists(const char *path, const char *name)
{
	return true;
}

static bool names_it(const char *path, const char *name)
{
	char device[PATH_MAX];

	return file_read(path, device, sizeof(device)) > 0 && is_part_of(device, name);
}

/* Readers do not count: udev is one, after every change. */
static bool writes_to_it(const char *path, const char *name)
{
	char device[PATH_MAX] = "";
	struct stat link;

	return !lstat(path, &link) && (link.st_mode & S_IWUSR) &&
	       readlink(path, device, sizeof(device) - 1) > 0 && is_part_of(device, name);
}

static bool find_user(const char *name, char *cause, size_t size)
{
	static const struct {
		/* The namespace's name goes between them, if there are two. */
		const char *folder, *files;
		bool (*shows_use)(const char *path, const char *name);
		const char *use;
	} places[] = {
		{ NULL, "/proc/self/mounts", listed_in, "is mounted" },
		{ NULL, "/proc/swaps", listed_in, "is swap space" },
		{ "/sys/block/", "/holders/*", exists, "has a holder" },
		{ "/sys/block/", "/nvme*/holders/*", exists, "has a holder" },
		/* These do not claim it, so the exclusive open would miss them. */
		{ NULL, "/sys/block/loop*/loop/backing_file", names_it, "backs a loop device" },
		{ NULL, "/sys/kernel/config/nvmet/subsystems/*/namespaces/*/device_path", names_it,
		  "backs an NVMe target" },
		{ NULL, "/proc/[0-9]*/fd/*", writes_to_it, "is open for writing" },
	};
	bool used = false;

	for_each_item(place, places) {
		char pattern[PATH_MAX];
		glob_t found = {};

		snprintf(pattern, sizeof(pattern), "%s%s%s", place->folder ?: "",
			 place->folder ? name : "", place->files);
		if (!used)
			glob(pattern, 0, NULL, &found);
		for (size_t i = 0; i < found.gl_pathc && !used; i++) {
			used = place->shows_use(found.gl_pathv[i], name);
			snprintf(cause, size, "%s %s (%s)", name, place->use, found.gl_pathv[i]);
		}
		globfree(&found);
	}
	return used;
}

int namespace_claim(const char *name, char *cause, size_t size)
{
	char path[64];
	int fd, err;

	if (find_user(name, cause, size))
		return -EBUSY;
	snprintf(path, sizeof(path), "/dev/%s", name);
	if (!is_part_of(path, name)) {
		snprintf(cause, size, "%s is missing, or is another device", path);
		return -ENODEV;
	}

	/* The kernel refuses this for any claim on the disk or a partition, in any mount namespace. */
	fd = open(path, O_RDWR | O_EXCL | O_DIRECT | O_CLOEXEC);
	if (fd >= 0) {
		flock(fd, LOCK_EX); /* udev then keeps its probes away */
		return fd;
	}
	err = -errno;
	if (err == -EBUSY)
		snprintf(cause, size, "%s is open exclusively, or mounted out of sight", name);
	else
		snprintf(cause, size, "%s does not open: %s", path, errno_name(err));
	return err;
}
