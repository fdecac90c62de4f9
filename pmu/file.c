// SPDX-License-Identifier: GPL-2.0-only
#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "pmu/file.h"

int file_read_at(int dir, const char *path, char *text, size_t size)
{
	int fd = openat(dir, path, O_RDONLY | O_CLOEXEC);
	size_t length = 0;
	ssize_t got;
	int err;

	if (fd < 0)
		return -errno;
	do {
		got = read(fd, text + length, size - length);
		if (got > 0)
			length += got;
	} while (got > 0 && length < size);
	err = got < 0 ? -errno : 0;
	close(fd);
	if (err)
		return err;
	if (length == size)
		return -EOVERFLOW;

	while (length && isspace((unsigned char)text[length - 1]))
		length--;
	text[length] = '\0';
	return (int)length;
}

int file_read(const char *path, char *text, size_t size)
{
	return file_read_at(AT_FDCWD, path, text, size);
}

int file_read_long_at(int dir, const char *path, long *value)
{
	char text[32], *end;
	int err = file_read_at(dir, path, text, sizeof(text));

	if (err < 0)
		return err;
	errno = 0;
	*value = strtol(text, &end, 0);
	return errno || end == text || *end ? -EINVAL : 0;
}

int file_read_long(const char *path, long *value)
{
	return file_read_long_at(AT_FDCWD, path, value);
}

int file_write(const char *path, const char *text)
{
	int fd = open(path, O_WRONLY | O_CLOEXEC);
	int err;

	if (fd < 0)
		return -errno;
	err = write(fd, text, strlen(text)) < 0 ? -errno : 0;
	close(fd);
	return err;
}

int sysfs_open_dir(const char *format, ...)
{
	const char *root = getenv("SYSFS_PATH");
	char below[PATH_MAX], path[PATH_MAX];
	va_list args;
	int fd;

	va_start(args, format);
	vsnprintf(below, sizeof(below), format, args);
	va_end(args);
	if (snprintf(path, sizeof(path), "%s/%s", root && *root ? root : "/sys", below) >= PATH_MAX)
		return -ENAMETOOLONG;

	fd = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
	return fd < 0 ? -errno : fd;
}
