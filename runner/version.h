/* SPDX-License-Identifier: GPL-2.0-only */
/* The suite's version, which the build takes from tools/version. */
#ifndef RUNNER_VERSION_H
#define RUNNER_VERSION_H

const char *suite_version(void);

#endif
