// SPDX-License-Identifier: GPL-2.0-only
#include <dirent.h>
#include <errno.h>
#include <unistd.h>

#include "pmu/dir.h"

int dir_each(int dir, int (*visit)(void *data, int dir, const char *name), void *data)
{
	struct dirent *entry;
	DIR *stream;
	int err = 0;

	if (dir < 0)
		return dir == -ENOENT ? 0 : dir;
	stream = fdopendir(dir);
	if (!stream) {
		close(dir);
		return -ENOMEM;
	}
	while (!err && (entry = readdir(stream))) {
		if (entry->d_name[0] != '.')
			err = visit(data, dir, entry->d_name);
	}
	closedir(stream);
	return err;
}
