/* SPDX-License-Identifier: GPL-2.0-only */
/* Which upstream release a kernel is made from. */
#ifndef DEFECTS_RELEASE_H
#define DEFECTS_RELEASE_H

#include <stdbool.h>

struct release {
	unsigned long major, minor, stable;
	bool candidate; /* an -rc, which comes before the release that it names */
	char build[65]; /* what "uname -r" prints */
	char machine[65]; /* and "uname -m"; release_parse() leaves it empty */
};

/*
 * Debian and Ubuntu put 0 for the stable number into @build. Debian gives the true one in @version,
 * which is "uname -v", and Ubuntu in @signature, which is /proc/version_signature or "".
 */
struct release release_parse(const char *build, const char *version, const char *signature);
struct release release_running(void);

/*
 * Whether @release has a change that first came in the releases of @firsts, such as "7.3 6.12.113".
 * 7.3 stands for every later release too, and 6.12.113 for the rest of its branch alone.
 */
bool release_has(const struct release *release, const char *firsts);

#endif
