/* SPDX-License-Identifier: GPL-2.0-only */
/* Released names. Nothing in the project uses them. */
#ifndef COMPAT_UNWIND_TRIGGER_H
#define COMPAT_UNWIND_TRIGGER_H

#include "unwind/route.h"
#include "unwind/support/trigger.h"

#define trigger_run record_route
#define unwind_at_fault record_fault_and_unwind

#endif
