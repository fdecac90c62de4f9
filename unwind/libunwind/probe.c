// SPDX-License-Identifier: GPL-2.0-only
/* Links only where libunwind can unwind another address space. */
#include <libunwind.h>
#include <stddef.h>

int main(void)
{
	static unw_accessors_t accessors;
	unw_cursor_t cursor;

	return unw_init_remote(&cursor, unw_create_addr_space(&accessors, 0), NULL) ||
	       unw_step(&cursor);
}
