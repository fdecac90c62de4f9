// SPDX-License-Identifier: GPL-2.0-only
#include <ctype.h>
#include <fnmatch.h>
#include <strings.h>

#include "defects/standing.h"

enum standing defect_standing(enum defect defect, const struct release *release)
{
	const struct defect_entry *entry = &defect_list[defect];
	struct release final = *release;

	if (entry->builds && fnmatch(entry->builds, release->build, 0))
		return STANDING_UNLISTED;
	if (entry->machines && fnmatch(entry->machines, release->machine, 0))
		return STANDING_UNLISTED;
	/* A release's candidates may already have its defects, and may still lack its fixes. */
	final.candidate = false;
	if (entry->since && !release_has(&final, entry->since))
		return STANDING_UNLISTED;
	if (entry->fixed_in && release_has(release, entry->fixed_in))
		return STANDING_FIXED;
	return STANDING_AFFECTED;
}

static bool spells(const char *text, const char *name)
{
	while (*name && (*text == '_' ? '-' : tolower((unsigned char)*text)) == *name) {
		text++;
		name++;
	}
	return !*text && !*name;
}

enum defect defect_named(const char *name)
{
	static const char prefix[] = "DEFECT_";

	if (!strncasecmp(name, prefix, sizeof(prefix) - 1))
		name += sizeof(prefix) - 1;
	for (enum defect defect = NO_DEFECT + 1; defect < NR_DEFECTS; defect++) {
		if (spells(name, defect_list[defect].name))
			return defect;
	}
	return NO_DEFECT;
}
