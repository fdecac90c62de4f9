// SPDX-License-Identifier: GPL-2.0-only
/* A library for dlopen_test to load, with code, constants, data and zeroed data. */
int next_number(void);

static const int steps[] = { 1, 2, 3 };
static int number = 40, calls[1 << 16];

int next_number(void)
{
	return number += steps[calls[number]++ % 3];
}
