/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * A binary that says RUN_ALONE needs the machine's events to itself. The runner sees to that within
 * a run. This does so between runs, and for binaries that are started by hand.
 */
#ifndef HARNESS_TURNS_H
#define HARNESS_TURNS_H

#include <stdbool.h>

/*
 * Waits until no binary that must be alone is running, and if this is one, until no other is. The
 * turn lasts until the process exits. Returns false if this one must be alone, and has waited in vain.
 */
bool take_turn(void);

#endif
