// SPDX-License-Identifier: GPL-2.0-only
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "defects/standing.h"
#include "harness/defects.h"
#include "harness/lab_list.h"

static enum standing standing_here(enum defect defect)
{
	struct release release = release_running();

	return lab_list.fixed_on_line[defect] ? STANDING_FIXED : defect_standing(defect, &release);
}

bool kernel_has_defect(enum defect defect)
{
	return defect != NO_DEFECT && standing_here(defect) == STANDING_AFFECTED;
}

static bool is_strict(void)
{
	const char *strict = getenv("PERF_SELFTESTS_STRICT");

	return strict && *strict && *strict != '0';
}

static void log_fix(const char *advice, const struct commit *fix)
{
	if (fix->hash)
		log_line("  %s %s (\"%s\")", advice, fix->hash, fix->subject);
}

/* Says why the list does not excuse a failure. */
static void explain_failure(enum defect defect, bool is_symptom)
{
	const struct defect_entry *entry = &defect_list[defect];
	enum standing standing = standing_here(defect);

	if (!is_symptom) {
		if (standing == STANDING_AFFECTED)
			log_line("  this is not the symptom of %s, which is: %s", entry->name,
				 entry->symptom);
		return;
	}
	log_line("  known kernel defect: %s: %s", entry->name, entry->symptom);
	if (standing == STANDING_UNLISTED)
		log_line("  it is not known of this kernel");
	if (lab_list.fixed_on_line[defect])
		log_line("  %s:%u says that it is fixed", lab_list.path,
			 lab_list.fixed_on_line[defect]);
	log_fix(standing == STANDING_FIXED ? "this kernel should have its fix," : "its fix is",
		&entry->fixed_by);
}

/* One sighting decides the case, whatever its other checks saw. */
static void note_expected(enum defect defect, bool seen)
{
	const struct defect_entry *entry = &defect_list[defect];
	const char *fix = seen ? entry->fixed_by.hash : NULL;

	if (verdict->defect_seen)
		return;
	verdict->defect_expected = true;
	verdict->defect_seen = seen;
	snprintf(verdict->reason, sizeof(verdict->reason), "%s: %s: %s%s%s",
		 seen ? "known kernel defect" : "not reproduced", entry->name, entry->symptom,
		 fix ? "; backport " : "", fix ?: "");
	if (seen)
		log_fix("its fix is", &entry->fixed_by);
}

bool defect_is_excused(enum defect defect)
{
	return kernel_has_defect(defect) && !is_strict();
}

void check_or_defect(struct place place, bool holds, enum defect defect, bool is_symptom,
		     const char *format, ...)
{
	bool expected = defect_is_excused(defect);
	char text[1024];
	va_list args;

	va_start(args, format);
	vsnprintf(text, sizeof(text), format, args);
	va_end(args);

	if (!check_at(place, holds || (expected && is_symptom), "%s", text)) {
		if (defect != NO_DEFECT)
			explain_failure(defect, is_symptom);
		return;
	}
	if (!holds)
		log_at(place, "%s", text);
	if (expected)
		note_expected(defect, !holds);
}

void check_equal_or_defect(struct place place, s64 expected, s64 actual, const char *source,
			   enum defect defect, s64 wrong)
{
	check_or_defect(place, actual == expected, defect, actual == wrong,
			"%s: expected %lld, got %lld", source, expected, actual);
}
