// SPDX-License-Identifier: GPL-2.0-only
/*
 * Loading and unloading a BPF program is recorded with what bpf() itself says about the program.
 *
 * A program's code is in no file and may be gone before a profile is read, so these records are all
 * that a tool has to name a sample in it.
 */
/* ABI: bpf_event ksymbol PERF_RECORD_BPF_EVENT PERF_RECORD_KSYMBOL */
#include "harness/lib/bpf.h"
#include "harness/lib/test.h"
#include "harness/lib/kallsyms.h"
#include "harness/lib/recording.h"

/* Starts recording with @event, and then loads a program. Returns its descriptor. */
static int load_while_recording(struct recording *recording, struct event event)
{
	require_bpf(BPF_PROG_TYPE_PERF_EVENT);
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

/* The id lets a tool ask bpf() for the program's code while it is still there. */
TEST(program_is_loaded_and_unloaded)
{
	struct event event = side_band();
	struct recording recording;
	struct bpf_prog_info info;
	int program;

	event.attr.bpf_event = 1;
	program = load_while_recording(&recording, event);
	info = bpf_program_info(program);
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

/* Another program may get the same memory, so the end of a symbol matters as much as its start. */
TEST(symbol_is_registered_and_unregistered)
{
	char name[64] = "bpf_prog_", *end = name + strlen(name);
	struct event event = side_band();
	struct recording recording;
	struct bpf_prog_info info;
	int program;
	u64 address;

	event.attr.ksymbol = 1;
	program = load_while_recording(&recording, event);
	info = bpf_program_info(program);
	address = code_address(program);
	/* bpf_prog_ksym_set_name() makes it bpf_prog_TAG_NAME. */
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
	/* Its address is then that of the interpreter. */
	if (!info.jited_prog_len)
		EXPECT_TRUE(kernel_symbol_starts_at(address));
}

TEST_HARNESS_MAIN
