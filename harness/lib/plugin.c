// SPDX-License-Identifier: GPL-2.0-only
#include <libgen.h>
#include <stdio.h>
#include <unistd.h>

#include "harness/expect.h"
#include "harness/lib/plugin.h"

const char *plugin_path(const char *name)
{
	static char path[PATH_MAX + NAME_MAX + 1];
	char program[PATH_MAX] = "";

	ASSERT_OK(ERRNO(readlink("/proc/self/exe", program, sizeof(program) - 1)));
	snprintf(path, sizeof(path), "%s/%s", dirname(program), name);
	MUST_HOLD(!access(path, R_OK), "cannot read %s", path);
	return path;
}
