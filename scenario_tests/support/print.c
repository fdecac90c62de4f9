// SPDX-License-Identifier: GPL-2.0-only
/* Writes a scenario in the form that parse.c reads. */
#include "scenario_tests/support/text.h"
#include "scenario_tests/support/words.h"

static void print_bits(FILE *file, const char *prefix, unsigned int bits,
		       const struct bit_word *words, int nr)
{
	for (int i = 0; i < nr; i++) {
		if (bits & words[i].bit) {
			fprintf(file, "%s%s", prefix, words[i].name);
			prefix = ",";
		}
	}
}

static void print_spec(FILE *file, const struct event_spec *spec)
{
	fprintf(file, " %s for=%s", source_words[spec->source],
		scope_words[spec->scope] ?: actor_words[spec->task]);
	if (spec->cpu != NONE)
		fprintf(file, " cpu=%d", spec->cpu);
	if (spec->leader != NONE)
		fprintf(file, " leader=%s", event_words[spec->leader]);
	for (enum event_flag flag = 0; flag < NR_FLAGS; flag++) {
		if (has_flag(spec, flag))
			fprintf(file, " %s", flag_words[flag]);
	}
	if (spec->period)
		fprintf(file, " period=%u", spec->period);
	if (spec->wakeup)
		fprintf(file, " wakeup=%u", spec->wakeup);
	print_bits(file, " read=", spec->read_format, read_words, NR_READ_WORDS);
	print_bits(file, " sample=", spec->sample_type, sample_words, NR_SAMPLE_WORDS);
}

void step_print(FILE *file, const struct step *step)
{
	fprintf(file, "%s %s", actor_words[step->actor], verb_words[step->verb].name);
	if (step->event != NONE)
		fprintf(file, " %s", event_words[step->event]);

	switch (verb_words[step->verb].operands) {
	case TAKES_EVENT_OR_GROUP:
		fputs(step->whole_group ? " group" : "", file);
		break;
	case TAKES_EVENT_AND_NUMBER:
	case TAKES_CPU:
		fprintf(file, " %d", step->number);
		break;
	case TAKES_TWO_EVENTS:
		fprintf(file, " %s", step->number == NONE ? "none" : event_words[step->number]);
		break;
	case TAKES_SPEC:
		print_spec(file, &step->spec);
		break;
	case TAKES_HITS:
		fprintf(file, " %s %d", source_words[step->spec.source], step->number);
		break;
	case TAKES_TASK:
		fprintf(file, " %s", actor_words[step->number]);
		break;
	default:
		break;
	}
}

void scenario_print(FILE *file, const struct scenario *scenario)
{
	for (int i = 0; i < scenario->nr_steps; i++) {
		step_print(file, &scenario->steps[i]);
		fputc('\n', file);
	}
}
