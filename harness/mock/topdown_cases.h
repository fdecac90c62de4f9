/* SPDX-License-Identifier: GPL-2.0-only */
/* How perf 7.3.8 groups event strings, as it printed them for mock Intel CPUs. */
#ifndef HARNESS_MOCK_TOPDOWN_CASES_H
#define HARNESS_MOCK_TOPDOWN_CASES_H

#include <stddef.h>

/*
 * The first rows sort slots to the front, and the next add it. Their inputs are those of
 * tools/perf/arch/x86/tests/topdown.c. Only they have a result for a hybrid CPU.
 */
#define NR_SORTING_CASES 5
#define NR_ADDING_CASES 5

static const struct topdown_case {
	const char *input;
	const char *expected; /* on Ice Lake and Sapphire Rapids */
	/* On Alder Lake, with the groups in any order; "atom:" marks cpu_atom. */
	const char *hybrid;
} topdown_cases[] = {
	{ "{instructions,topdown-retiring,slots}", "{slots,instructions,topdown-retiring}",
	  "{atom:instructions,atom:topdown-retiring},{slots,instructions,topdown-retiring}" },
	{ "instructions,topdown-retiring,slots", "instructions,{slots,topdown-retiring}",
	  "atom:instructions,instructions,atom:topdown-retiring,{slots,topdown-retiring}" },
	{ "{instructions,slots},topdown-retiring", "{slots,topdown-retiring},instructions",
	  "atom:instructions,{slots,topdown-retiring},instructions,atom:topdown-retiring" },
	{ "{instructions,slots},{topdown-retiring}", "{slots,topdown-retiring},instructions",
	  "atom:instructions,{slots,topdown-retiring},instructions,atom:topdown-retiring" },
	{ "{instructions,slots},cycles,topdown-retiring",
	  "{slots,topdown-retiring},instructions,cycles",
	  "atom:instructions,{slots,topdown-retiring},instructions,atom:cycles,cycles,atom:topdown-retiring" },
	{ "{instructions,topdown-retiring}", "{slots,instructions,topdown-retiring}",
	  "{atom:instructions,atom:topdown-retiring},{slots,instructions,topdown-retiring}" },
	{ "instructions,topdown-retiring", "instructions,{slots,topdown-retiring}",
	  "atom:instructions,instructions,atom:topdown-retiring,{slots,topdown-retiring}" },
	{ "{instructions},topdown-retiring", "instructions,{slots,topdown-retiring}",
	  "atom:instructions,instructions,atom:topdown-retiring,{slots,topdown-retiring}" },
	{ "{instructions},{topdown-retiring}", "instructions,{slots,topdown-retiring}",
	  "atom:instructions,instructions,atom:topdown-retiring,{slots,topdown-retiring}" },
	{ "{instructions},cycles,topdown-retiring", "instructions,cycles,{slots,topdown-retiring}",
	  "atom:instructions,instructions,atom:cycles,cycles,atom:topdown-retiring,{slots,topdown-retiring}" },
	{ "topdown-retiring", "{slots,topdown-retiring}", NULL },
	{ "{instructions,slots}", "{slots,instructions}", NULL },
	{ "instructions,slots", "instructions,slots", NULL },
	{ "topdown-bad-spec,topdown-retiring", "{slots,topdown-bad-spec,topdown-retiring}", NULL },
	{ "{topdown-retiring,instructions}", "{slots,topdown-retiring,instructions}", NULL },
	{ "topdown-retiring,{instructions,slots}", "{slots,topdown-retiring},instructions", NULL },
	{ "{slots,instructions},topdown-retiring", "{slots,topdown-retiring,instructions}", NULL },
	{ "{instructions,cycles,slots},topdown-retiring",
	  "{slots,topdown-retiring},{instructions,cycles}", NULL },
	{ "{slots,topdown-retiring},instructions,topdown-bad-spec",
	  "{slots,topdown-retiring,topdown-bad-spec},instructions", NULL },
	{ "topdown-bad-spec,{instructions,topdown-retiring}",
	  "{slots,topdown-bad-spec,topdown-retiring},instructions", NULL },
	{ "{cs,topdown-retiring}", "{slots,cs,topdown-retiring}", NULL },
	{ "cs,topdown-retiring", "cs,{slots,topdown-retiring}", NULL },
	{ "topdown-retiring:u", "{slots:u,topdown-retiring:u}", NULL },
	{ "{instructions,topdown-retiring}:u", "{slots:u,instructions:u,topdown-retiring:u}",
	  NULL },
};

#endif
