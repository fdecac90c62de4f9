// SPDX-License-Identifier: GPL-2.0-only
#include "runner/version.h"

#ifndef SUITE_VERSION
#define SUITE_VERSION "unknown"
#endif

const char *suite_version(void)
{
	return SUITE_VERSION;
}
