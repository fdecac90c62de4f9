/* SPDX-License-Identifier: GPL-2.0-only */
#include "harness/test.h"
#include "maps/recorder.h"
#include "maps/support/fixture.h"
