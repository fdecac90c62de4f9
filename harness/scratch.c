// SPDX-License-Identifier: GPL-2.0-only
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "harness/process.h"
#include "harness/require.h"
#include "harness/scratch.h"
#include "pmu/clock.h"

static int remove_entry(const char *path, const struct stat *info, int type, struct FTW *walk)
{
	return remove(path);
}

static int remove_tree(void *path)
{
	if (access(path, F_OK))
		return 0;
	return (int)ERRNO(nftw(path, remove_entry, 8, FTW_DEPTH | FTW_PHYS));
}

static const char *make_dir(const char *usually)
{
	const char *const parents[] = { getenv("TMPDIR") ?: usually, "/tmp", "/dev/shm" };
	static char path[CLEANUP_DATA_MAX];

	for_each_item(parent, parents) {
		/* Not mkdtemp(): a case that is killed just after it would leave the folder. */
		if (**parent != '/' ||
		    snprintf(path, sizeof(path), "%s/perf-selftests.%d.%llx", *parent, getpid(),
			     (unsigned long long)clock_ns(CLOCK_REALTIME)) >= (int)sizeof(path))
			continue;
		undo_after_case(remove_tree, path, sizeof(path));
		if (!mkdir(path, 0700))
			return path;
	}
	SKIP(leave_case(), "needs a folder to write to: set TMPDIR");
}

const char *scratch_dir(void)
{
	return make_dir("/tmp");
}

const char *quick_scratch_dir(void)
{
	return make_dir("/dev/shm");
}
