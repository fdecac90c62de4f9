// SPDX-License-Identifier: GPL-2.0-only
/* Looking up PMUs, formats and aliases, and encoding events with them. */
#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "pmu/pmu.h"

static const char *const config_words[EVENT_CONFIG_WORDS] = {
	"config", "config1", "config2", "config3", "config4",
};

const struct pmu *pmus_find(const struct pmus *pmus, const char *name)
{
	for_each_pmu(pmu, pmus) {
		if (!strcasecmp(pmu->name, name))
			return pmu;
	}
	return NULL;
}

const struct pmu_format *pmu_find_format(const struct pmu *pmu, const char *name)
{
	for (size_t i = 0; i < pmu->nr_formats; i++) {
		if (!strcasecmp(pmu->formats[i].name, name))
			return &pmu->formats[i];
	}
	return NULL;
}

const struct pmu_alias *pmu_find_alias(const struct pmu *pmu, const char *name)
{
	for (size_t i = 0; i < pmu->nr_aliases; i++) {
		if (!strcasecmp(pmu->aliases[i].name, name))
			return &pmu->aliases[i];
	}
	return NULL;
}

const struct pmu *pmus_first_core(const struct pmus *pmus)
{
	return pmus->nr && pmus->list[0].core ? pmus->list : NULL;
}

bool pmus_hybrid(const struct pmus *pmus)
{
	return pmus->nr > 1 && pmus->list[1].core;
}

const struct pmu *pmus_core(const struct pmus *pmus, int cpu)
{
	for_each_pmu(pmu, pmus) {
		/* A lone PMU may serve one cluster only, if the firmware describes no other. */
		bool serves_all = !pmus_hybrid(pmus) && !cpus_count(&pmu->cpus);

		if (pmu->core && (serves_all || cpus_has(&pmu->cpus, cpu)))
			return pmu;
	}
	return NULL;
}

static int config_word(const char *name, size_t length)
{
	for (int i = 0; i < EVENT_CONFIG_WORDS; i++) {
		if (strlen(config_words[i]) == length &&
		    !strncasecmp(config_words[i], name, length))
			return i;
	}
	return -ENOENT;
}

int pmu_format_parse(struct pmu_format *format, const char *text)
{
	const char *colon = strchr(text, ':');
	struct cpus bits; /* bit ranges are written as CPU lists are */
	int word;

	if (!colon)
		return -EINVAL;
	word = config_word(text, colon - text);
	if (word < 0 || cpus_parse(&bits, colon + 1) || !cpus_count(&bits) ||
	    cpus_next(&bits, 63) >= 0)
		return -EINVAL;

	format->word = word;
	format->mask = 0;
	for (int bit = 0; bit < 64; bit++)
		format->mask |= (u64)cpus_has(&bits, bit) << bit;
	return 0;
}

int pmu_format_set(const struct pmu_format *format, struct event *event, u64 value)
{
	u64 word = event_config(event, format->word) & ~format->mask;

	for (u64 left = format->mask; left; left &= left - 1, value >>= 1) {
		if (value & 1)
			word |= left & -left;
	}
	if (value)
		return -ERANGE;
	event_set_config(event, format->word, word);
	return 0;
}

u64 pmu_format_get(const struct pmu_format *format, const struct event *event)
{
	u64 word = event_config(event, format->word), value = 0, bit = 1;

	for (u64 left = format->mask; left; left &= left - 1, bit <<= 1) {
		if (word & left & -left)
			value |= bit;
	}
	return value;
}

int pmu_set_term(const struct pmu *pmu, struct event *event, const char *name, u64 value)
{
	const struct pmu_format *format = pmu_find_format(pmu, name);
	int word;

	if (format)
		return pmu_format_set(format, event, value);
	word = config_word(name, strlen(name));
	if (word < 0)
		return word;
	event_set_config(event, word, value);
	return 0;
}

/* @term is "name=value", or "name" for a value of 1. */
static int set_alias_term(const struct pmu *pmu, struct event *event, char *term)
{
	char *text = strchr(term, '='), *end;
	u64 value = 1;

	if (text) {
		*text++ = '\0';
		if (!strcmp(text, "?"))
			return -ENODATA;
		errno = 0;
		value = strtoull(text, &end, tolower(text[0] ? text[1] : 0) == 'x' ? 16 : 10);
		if (errno || !isdigit((unsigned char)*text) || *end)
			return -EINVAL;
	}
	if (!strcmp(term, "period") && !pmu_find_format(pmu, term))
		return 0; /* advice for a tool that samples */
	return pmu_set_term(pmu, event, term, value);
}

struct event pmu_event(const struct pmu *pmu)
{
	struct event event = typed_event(pmu->type, 0);

	event.provider = pmu->provider;
	return event;
}

int pmu_set_alias(const struct pmu *pmu, struct event *event, const struct pmu_alias *alias)
{
	char *terms = strdup(alias->terms), *rest, *term;
	int result = 0;

	if (!terms)
		return -ENOMEM;
	for (term = strtok_r(terms, ", ", &rest); term; term = strtok_r(NULL, ", ", &rest)) {
		int err = set_alias_term(pmu, event, term);

		if (err && (!result || result == -ENODATA))
			result = err;
	}
	free(terms);
	return result;
}

int pmu_alias_event(const struct pmu *pmu, const char *name, struct event *event)
{
	const struct pmu_alias *alias = pmu_find_alias(pmu, name);

	*event = pmu_event(pmu);
	return alias ? pmu_set_alias(pmu, event, alias) : -ENOENT;
}
