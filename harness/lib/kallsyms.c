// SPDX-License-Identifier: GPL-2.0-only
#include <stdio.h>
#include <stdlib.h>

#include "harness/require.h"
#include "harness/lib/kallsyms.h"

/* Looks for @name, or without one for @wanted. Passes over the first @skipped that match. */
static u64 find(const char *name, u64 wanted, int skipped)
{
	FILE *symbols = fopen("/proc/kallsyms", "re");
	u64 found = 0, shown = 0;
	char line[1024];

	REQUIRE(symbols, "needs /proc/kallsyms: CONFIG_KALLSYMS");
	while (!found && fgets(line, sizeof(line), symbols)) {
		char *rest;
		u64 address = strtoull(line, &rest, 16);

		shown |= address;
		rest[strcspn(rest, "\t\n")] = 0;
		rest = strrchr(rest, ' ');
		if (name ? rest && strcmp(rest + 1, name) == 0 : address == wanted)
			found = skipped-- > 0 ? 0 : address;
	}
	fclose(symbols);
	REQUIRE(shown,
		"needs the addresses in /proc/kallsyms: run as root, with kernel.kptr_restrict below 2");
	return found;
}

u64 kernel_symbol_address(const char *name)
{
	return find(name, 0, 0);
}

bool kernel_symbol_is_shared(const char *name)
{
	return find(name, 0, 1);
}

bool kernel_symbol_starts_at(u64 address)
{
	return find(NULL, address, 0);
}
