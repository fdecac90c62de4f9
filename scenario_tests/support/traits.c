// SPDX-License-Identifier: GPL-2.0-only
#include "scenario_tests/support/traits.h"

static u64 traits_of_bits(unsigned int bits, const struct bit_word *words, int nr)
{
	u64 traits = 0;

	for (int i = 0; i < nr; i++)
		traits |= bits & words[i].bit ? BIT(i) : 0;
	return traits;
}

u64 traits_of_step(const struct step *step)
{
	const struct event_spec *spec = &step->spec;
	u64 traits = trait_of_verb(step->verb) | (u64)step->whole_group << TRAIT_WHOLE_GROUP;

	if (step->verb != DO_OPEN)
		return traits;
	traits |= BIT(TRAIT_SOURCE + spec->source) | (u64)spec->flags << TRAIT_FLAG;
	traits |= traits_of_bits(spec->read_format, read_words, NR_READ_WORDS) << TRAIT_READ;
	traits |= traits_of_bits(spec->sample_type, sample_words, NR_SAMPLE_WORDS) << TRAIT_SAMPLE;
	traits |= spec->cpu != NONE ? BIT(TRAIT_CPU) : 0;
	traits |= spec->leader != NONE ? BIT(TRAIT_LEADER) : 0;
	traits |= spec->scope == SCOPE_ALL ? BIT(TRAIT_FOR_ALL) : 0;
	traits |= spec->scope == SCOPE_CGROUP ? BIT(TRAIT_FOR_CGROUP) : 0;
	traits |= spec->period ? BIT(TRAIT_PERIOD) : 0;
	return traits | (spec->wakeup ? BIT(TRAIT_WAKEUP) : 0);
}

u64 traits_of(const struct scenario *scenario)
{
	u64 traits = 0;

	for (int i = 0; i < scenario->nr_steps; i++)
		traits |= traits_of_step(&scenario->steps[i]);
	return traits;
}

u64 trait_pair(unsigned int number)
{
	unsigned int higher = 1;

	while (number >= higher)
		number -= higher++;
	return BIT(higher) | BIT(number);
}

void pairs_add(struct pairs *pairs, u64 traits)
{
	for (int trait = 0; trait < NR_TRAITS; trait++)
		pairs->beside[trait] |= traits & BIT(trait) ? traits : 0;
}

int pairs_count(const struct pairs *pairs)
{
	int count = 0;

	for (int trait = 0; trait < NR_TRAITS; trait++)
		count += __builtin_popcountll(pairs->beside[trait] & (BIT(trait) - 1));
	return count;
}

static void print_trait(FILE *file, int trait)
{
	static const char *const others[] = { "cpu=",  "leader=", "period=",   "wakeup=",
					      "group", "for=all", "for=cgroup" };

	if (trait >= TRAIT_CPU)
		fprintf(file, " %s", others[trait - TRAIT_CPU]);
	else if (trait >= TRAIT_SAMPLE)
		fprintf(file, " sample=%s", sample_words[trait - TRAIT_SAMPLE].name);
	else if (trait >= TRAIT_READ)
		fprintf(file, " read=%s", read_words[trait - TRAIT_READ].name);
	else if (trait >= TRAIT_FLAG)
		fprintf(file, " %s", flag_words[trait - TRAIT_FLAG]);
	else if (trait >= TRAIT_SOURCE)
		fprintf(file, " %s", source_words[trait - TRAIT_SOURCE]);
	else
		fprintf(file, " %s", verb_words[trait - TRAIT_VERB].name);
}

void pairs_print(FILE *file, const struct pairs *pairs)
{
	for (int one = 0; one < NR_TRAITS; one++) {
		for (int other = one + 1; other < NR_TRAITS; other++) {
			fputs(pairs->beside[one] & BIT(other) ? "covered" : "missing", file);
			print_trait(file, one);
			print_trait(file, other);
			fputc('\n', file);
		}
	}
}
