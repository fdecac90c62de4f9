/* SPDX-License-Identifier: GPL-2.0-only */
#include "harness/mock/topdown_cases.h"
