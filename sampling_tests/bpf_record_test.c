// SPDX-License-Identifier: GPL-2.0-only
/* Loading and unloading a BPF program is recorded with what bpf() itself says about the program. */
/* ABI: bpf_event ksymbol PERF_RECORD_BPF_EVENT PERF_RECORD_KSYMBOL */
#include "harness/lib/bpf.h"
#include "harness/lib/test.h"
#include "harness/lib/kallsyms.h"
#include "harness/lib/recording.h"

static int load_and_record(struct recording *recording, bool symbols)
{
	struct event event = side_band();

	require_bpf(BPF_PROG_TYPE_PERF_EVENT);
	event.attr.ksymbol = symbols;
	event.attr.bpf_event = !symbols;
	start_recording(recording, event);
	return bpf_load_constant(BPF_PROG_TYPE_PERF_EVENT, 0);
}

static void expect_program(struct recording *recording, u16 type, const struct bpf_prog_info *info)
{
	struct record record = NEXT_RECORD(&recording->ring, BPF_EVENT);

	EXPECT_EQ(0, record.header.misc);
	EXPECT_EQ(type, record.bpf.type);
	EXPECT_EQ(0, record.bpf.flags);
	EXPECT_EQ(info->id, record.bpf.id);
	EXPECT_EQ(0, memcmp(info->tag, record.bpf.tag, sizeof(info->tag)));
	EXPECT_NO_RECORD(&recording->ring);
}

TEST(program_is_loaded_and_unloaded)
{
	struct recording recording;
	int program = load_and_record(&recording, false);
	struct bpf_prog_info info = bpf_program_info(program);

	expect_program(&recording, PERF_BPF_EVENT_PROG_LOAD, &info);
	close(program);
	expect_program(&recording, PERF_BPF_EVENT_PROG_UNLOAD, &info);
}

/* Where the compiled code starts; 0 if there is none, or if kernel addresses are hidden. */
static u64 code_address(int program)
{
	u64 address = 0;
	struct bpf_prog_info info = { .nr_jited_ksyms = 1, .jited_ksyms = (uintptr_t)&address };
	union bpf_attr attr;

	memset(&attr, 0, sizeof(attr));
	attr.info.bpf_fd = program;
	attr.info.info_len = sizeof(info);
	attr.info.info = (uintptr_t)&info;
	ASSERT_OK(bpf_call(BPF_OBJ_GET_INFO_BY_FD, &attr));
	return address;
}

TEST(symbol_is_registered_and_unregistered)
{
	struct recording recording;
	int program = load_and_record(&recording, true);
	struct bpf_prog_info info = bpf_program_info(program);
	u64 address = code_address(program);
	char name[64] = "bpf_prog_", *end = name + strlen(name);

	for_each_item(byte, info.tag)
		end += sprintf(end, "%02x", *byte);
	sprintf(end, "_%s", BPF_PROGRAM_NAME);
	close(program);

	for (int gone = 0; gone < 2; gone++) {
		struct record record = NEXT_RECORD(&recording.ring, KSYMBOL);

		address = address ?: record.ksymbol.addr;
		EXPECT_EQ(0, record.header.misc);
		EXPECT_EQ(PERF_RECORD_KSYMBOL_TYPE_BPF, record.ksymbol.type);
		EXPECT_EQ(gone ? PERF_RECORD_KSYMBOL_FLAGS_UNREGISTER : 0, record.ksymbol.flags);
		EXPECT_EQ(address, record.ksymbol.addr);
		EXPECT_EQ(info.jited_prog_len, record.ksymbol.len);
		/* An interpreted program has no code of its own to name. */
		if (info.jited_prog_len)
			EXPECT_STREQ(name, record.ksymbol.name);
	}
	EXPECT_NO_RECORD(&recording.ring);
	if (!info.jited_prog_len)
		EXPECT_TRUE(kernel_symbol_starts_at(address));
}

TEST_HARNESS_MAIN
