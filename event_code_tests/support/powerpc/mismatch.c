// SPDX-License-Identifier: GPL-2.0-only
#include <stdio.h>

#include "event_code_tests/support/powerpc/mismatch.h"

struct trial {
	struct event events[MAX_MEMBERS];
	int size;
	int result; /* the kernel's, for the last event */
	const char *fault; /* the table's */
};

/* Opens the events in turn. On a mismatch, cuts the trial off there and returns true. */
static bool mismatches(struct trial *trial)
{
	struct member members[MAX_MEMBERS];
	const struct member *group[MAX_MEMBERS];
	bool found = false;
	int nr = 0;

	while (nr < trial->size) {
		struct event *event = &members[nr].event;

		members[nr] = rules_member(trial->events[nr]);
		group[nr] = &members[nr];
		if (rules_meet_defect(group, nr + 1))
			break;
		event->attr.disabled = !nr;
		trial->result = event_open_with_group(event, nr ? members[0].event.fd : NO_GROUP);
		trial->fault = rules_fault(group, ++nr);
		found = trial->result != (trial->fault ? -EINVAL : 0);
		if (found || trial->result)
			break;
	}
	if (found)
		trial->size = nr;
	while (nr--)
		event_close(&members[nr].event);
	return found;
}

static bool drop_a_member(struct trial *trial)
{
	for (int drop = 0; drop < trial->size; drop++) {
		struct trial smaller = { .size = 0 };

		for (int i = 0; i < trial->size; i++)
			if (i != drop)
				smaller.events[smaller.size++] = trial->events[i];
		if (mismatches(&smaller)) {
			*trial = smaller;
			return true;
		}
	}
	return false;
}

static bool clear_a_field(struct trial *trial)
{
	for (enum power_field field = 0; field < POWER_FIELDS; field++) {
		struct trial plainer = *trial;
		bool was_set = false;

		for (int i = 0; i < trial->size; i++) {
			was_set |= power_get(&plainer.events[i], field);
			power_set(&plainer.events[i], field, 0);
		}
		if (was_set && mismatches(&plainer)) {
			*trial = plainer;
			return true;
		}
	}
	return false;
}

static void log_member(int index, const struct event *event)
{
	char text[512] = "";
	int length = 0;

	for (enum power_field field = 0; field < POWER_FIELDS; field++)
		if (power_get(event, field))
			length += snprintf(text + length, sizeof(text) - length, " %s=%#llx",
					   power_layout(field).name, power_get(event, field));
	log_line("  %s: config=%#llx config1=%#llx%s", index ? "sibling" : "leader",
		 event->attr.config, event->attr.config1, text);
}

/* The table has no objection, so name the fields without which the kernel has none either. */
static void log_needed_fields(const struct trial *trial)
{
	for (enum power_field field = 0; field < POWER_FIELDS; field++)
		for (int i = 0; i < trial->size; i++)
			if (power_get(&trial->events[i], field)) {
				log_line("  field at fault: %s", power_layout(field).name);
				break;
			}
}

void fail_on_mismatch(const struct member *const *group, int size, int result)
{
	struct trial trial = { .size = size, .result = result, .fault = rules_fault(group, size) };
	struct trial again;

	for (int i = 0; i < size; i++)
		trial.events[i] = group[i]->event;
	again = trial;
	if (!mismatches(&again))
		log_line("a second try of this group got another answer");
	while (drop_a_member(&trial) || clear_a_field(&trial))
		continue;

	check_at(HERE, false, "the last event of this smallest group: expected %s, got %s",
		 trial.fault ? "EINVAL" : "success",
		 trial.result ? errno_name(trial.result) : "success");
	for (int i = 0; i < trial.size; i++)
		log_member(i, &trial.events[i]);
	if (trial.fault)
		log_line("  field at fault: %s", trial.fault);
	else
		log_needed_fields(&trial);
	leave_case();
}
