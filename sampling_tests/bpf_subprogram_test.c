// SPDX-License-Identifier: GPL-2.0-only
/*
 * Each function of a BPF program is compiled on its own, and gets a KSYMBOL record of its own. The
 * address, length and tag are those that bpf() reports for that function.
 */
/* ABI: ksymbol PERF_RECORD_KSYMBOL */
#include "harness/features.h"
#include "harness/lib/bpf.h"
#include "harness/lib/recording.h"
#include "harness/lib/test.h"

#define FUNCTIONS 2

struct functions {
	u32 nr;
	u64 addresses[FUNCTIONS];
	u32 lengths[FUNCTIONS];
	u8 tags[FUNCTIONS][BPF_TAG_SIZE];
};

static struct functions functions_of(int program)
{
	struct functions functions = {};
	struct bpf_prog_info info = { .nr_jited_ksyms = FUNCTIONS,
				      .jited_ksyms = (uintptr_t)functions.addresses,
				      .nr_jited_func_lens = FUNCTIONS,
				      .jited_func_lens = (uintptr_t)functions.lengths,
				      .nr_prog_tags = FUNCTIONS,
				      .prog_tags = (uintptr_t)functions.tags };

	bpf_ask_info(program, &info, sizeof(info));
	functions.nr = info.nr_prog_tags;
	return functions;
}

/* A symbol is bpf_prog_TAG_NAME. */
static bool is_named_for(const char *name, const u8 *tag)
{
	char prefix[32] = "bpf_prog_", *end = prefix + strlen(prefix);

	for (int i = 0; i < BPF_TAG_SIZE; i++)
		end += sprintf(end, "%02x", tag[i]);
	return !strncmp(prefix, name, end - prefix);
}

TEST(each_function_has_its_own_symbol)
{
	struct event event = software_event(PERF_COUNT_SW_DUMMY);
	struct recording recording;
	struct functions functions;
	struct bpf_prog_info whole;
	int program;

	require_bpf(BPF_PROG_TYPE_PERF_EVENT);
	require_feature(FEATURE_BPF_FUNCTIONS);
	event.attr.ksymbol = 1;
	start_recording(&recording, event);
	program = BPF_LOAD(BPF_PROG_TYPE_PERF_EVENT,
			   INSN(BPF_JMP | BPF_CALL, 0, BPF_PSEUDO_CALL, 0, 1), INSN_EXIT,
			   INSN_SET(BPF_REG_0, 0), INSN_EXIT);
	whole = bpf_program_info(program);
	functions = functions_of(program);
	REQUIRE(functions.nr == FUNCTIONS,
		"needs a BPF compiler for subprograms: CONFIG_BPF_JIT, net.core.bpf_jit_enable");

	for (int i = 0; i < FUNCTIONS; i++) {
		struct record record = NEXT_RECORD(&recording.ring, KSYMBOL);
		const char *name = record.ksymbol.name;
		bool is_the_programs = is_named_for(name, whole.tag);
		bool is_its_own = is_named_for(name, functions.tags[i]);

		/* bpf() hides these if kernel.kptr_restrict says so. */
		if (functions.addresses[i]) {
			EXPECT_EQ(functions.addresses[i], record.ksymbol.addr);
			EXPECT_EQ(functions.lengths[i], record.ksymbol.len);
		}
		/* The first function may stand for the whole program. */
		if (!i)
			EXPECT_OR_DEFECT(is_its_own || is_the_programs, DEFECT_BPF_MAIN_NAME,
					 !*name, "the main function is called \"%s\"", name);
		else
			EXPECT_OR_DEFECT(is_its_own, DEFECT_BPF_SUBPROGRAM_NAME,
					 is_the_programs || !*name,
					 "the subprogram is called \"%s\"", name);
	}
	EXPECT_NO_RECORD(&recording.ring);
}

TEST_HARNESS_MAIN
