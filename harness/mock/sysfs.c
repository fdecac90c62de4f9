// SPDX-License-Identifier: GPL-2.0-only
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "harness/expect.h"
#include "harness/mock/sysfs.h"
#include "harness/scratch.h"

void mock_sysfs_begin(void)
{
	setenv("SYSFS_PATH", quick_scratch_dir(), 1);
}

static void write_with_parents(char *path, const char *text)
{
	FILE *file;

	for (char *slash = path; (slash = strchr(slash + 1, '/')); *slash = '/') {
		*slash = '\0';
		mkdir(path, 0755);
	}
	file = fopen(path, "we");
	if (!file || fprintf(file, "%s\n", text) < 0 || fclose(file))
		FAIL("cannot write %s: %s", path, errno_name(errno));
}

void mock_pmu(const char *name, const char *files)
{
	char *copy = strdup(files), *rest = copy, *text;

	while ((text = strsep(&rest, " "))) {
		const char *file = strsep(&text, "=");
		char path[PATH_MAX];

		snprintf(path, sizeof(path), "%s/bus/event_source/devices/%s/%s",
			 getenv("SYSFS_PATH"), name, file);
		write_with_parents(path, text);
	}
	free(copy);
}
