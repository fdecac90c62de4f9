// SPDX-License-Identifier: GPL-2.0-only
/* A library for dlopen(), with one frame: a frame_relay, as in unwind/support/frames.h. */
#include "pmu/abi.h"

void plugin_relay(void *argument, void (*fn)(void *), u64 *return_address)
{
	*return_address = (unsigned long)__builtin_return_address(0);
	fn(argument);
	__asm__ volatile("" : : : "memory"); /* no tail call */
}
