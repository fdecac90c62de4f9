// SPDX-License-Identifier: GPL-2.0-only
/* A 32-bit program may run on a 64-bit kernel. */
#include <string.h>
#include <sys/personality.h>
#include <sys/utsname.h>

#include "pmu/arch.h"

unsigned int kernel_long_size(void)
{
	struct utsname system;
	int persona;

	if (sizeof(long) == sizeof(u64))
		return sizeof(long);
	/* Under linux32, uname() would name a 32-bit machine. */
	persona = personality(PER_LINUX);
	uname(&system);
	personality(persona);
	return strstr(system.machine, "64") || !strcmp(system.machine, "s390x") ? sizeof(u64) :
										  sizeof(long);
}
