// SPDX-License-Identifier: GPL-2.0-only
#include <alloca.h>
#include <errno.h>
#include <linux/mount.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "pmu/mount.h"

int mount_detached(const char *type, const char *flags)
{
	long context = syscall(SYS_fsopen, type, FSOPEN_CLOEXEC), result = 0;
	char *rest = *flags ? strdupa(flags) : NULL;

	if (context < 0)
		return -errno;
	while (!result && rest)
		result = syscall(SYS_fsconfig, context, FSCONFIG_SET_FLAG, strsep(&rest, ","), NULL,
				 0);
	if (!result)
		result = syscall(SYS_fsconfig, context, FSCONFIG_CMD_CREATE, NULL, NULL, 0);
	if (!result)
		result = syscall(SYS_fsmount, context, FSMOUNT_CLOEXEC, 0);
	if (result < 0)
		result = -errno;
	close((int)context);
	return (int)result;
}
