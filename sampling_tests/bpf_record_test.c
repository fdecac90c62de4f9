// SPDX-License-Identifier: GPL-2.0-only
/*
 * Loading and unloading a BPF program is recorded with what bpf() itself says about the program.
 *
 * A program's code is in no file and may be gone before a profile is read, so these records are all
 * that a tool has to name a sample in it.
 *
 * The task that lets go of a program last unloads it. That may be a profiler, which takes hold of
 * each new program to read it. So the records of an unloading are awaited on every CPU.
 */
/* ABI: bpf_event ksymbol PERF_RECORD_BPF_EVENT PERF_RECORD_KSYMBOL */
#include "harness/lib/bpf.h"
#include "harness/lib/test.h"
#include "harness/lib/kallsyms.h"
#include "harness/lib/recording.h"
#include "sampling_tests/every_cpu.h"

/* Starts recording with @event, and then loads a program. Returns its descriptor. */
static int load_while_recording(struct recording *recording, struct event event)
{
	require_bpf(BPF_PROG_TYPE_PERF_EVENT);
	start_recording(recording, event);
	/* The tag is a hash of the code, and no other test's program has this code. */
	return bpf_load_constant(BPF_PROG_TYPE_PERF_EVENT, (int)record_clock());
}

static bool has_tag(const struct record *record, const struct bpf_prog_info *info)
{
	return !memcmp(info->tag, record->bpf.tag, sizeof(info->tag));
}

/* The id lets a tool ask bpf() for the program's code while it is still there. */
TEST(program_is_loaded_and_unloaded)
{
	struct event event = side_band();
	struct recording recording;
	struct bpf_prog_info info;
	struct every_cpu cpus;
	struct record record;
	int program;

	event.attr.bpf_event = 1;
	program = load_while_recording(&recording, event);
	info = bpf_program_info(program);
	record = NEXT_RECORD(&recording.ring, BPF_EVENT);
	EXPECT_EQ(0, record.header.misc);
	EXPECT_EQ(PERF_BPF_EVENT_PROG_LOAD, record.bpf.type);
	EXPECT_EQ(0, record.bpf.flags);
	EXPECT_EQ(info.id, record.bpf.id);
	EXPECT_TRUE(has_tag(&record, &info));
	EXPECT_NO_RECORD(&recording.ring);

	record_every_cpu(&cpus, event);
	close(program);
	do
		record = await_record(&cpus, PERF_RECORD_BPF_EVENT);
	while (!has_tag(&record, &info));
	EXPECT_EQ(0, record.header.misc);
	EXPECT_EQ(PERF_BPF_EVENT_PROG_UNLOAD, record.bpf.type);
	EXPECT_EQ(0, record.bpf.flags);
	EXPECT_EQ_OR_DEFECT(info.id, record.bpf.id, DEFECT_BPF_UNLOAD_ID, 0);
}

/* Where the compiled code starts; 0 if there is none, or if kernel addresses are hidden. */
static u64 code_address(int program)
{
	u64 address = 0;
	struct bpf_prog_info info = { .nr_jited_ksyms = 1, .jited_ksyms = (uintptr_t)&address };

	bpf_ask_info(program, &info, sizeof(info));
	return address;
}

static void expect_symbol(const struct record *record, u16 flags, const struct bpf_prog_info *info,
			  const char *name)
{
	EXPECT_EQ(0, record->header.misc);
	EXPECT_EQ(PERF_RECORD_KSYMBOL_TYPE_BPF, record->ksymbol.type);
	EXPECT_EQ(flags, record->ksymbol.flags);
	EXPECT_EQ(info->jited_prog_len, record->ksymbol.len);
	/* An interpreted program has no code of its own to name. */
	if (info->jited_prog_len)
		EXPECT_STREQ(name, record->ksymbol.name);
}

/* Another program may get the same memory, so the end of a symbol matters as much as its start. */
TEST(symbol_is_registered_and_unregistered)
{
	char name[64] = "bpf_prog_", *end = name + strlen(name);
	struct event event = side_band();
	struct recording recording;
	struct bpf_prog_info info;
	struct every_cpu cpus;
	struct record record;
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

	record = NEXT_RECORD(&recording.ring, KSYMBOL);
	address = address ?: record.ksymbol.addr;
	EXPECT_EQ(address, record.ksymbol.addr);
	expect_symbol(&record, 0, &info, name);
	EXPECT_NO_RECORD(&recording.ring);

	record_every_cpu(&cpus, event);
	close(program);
	do
		record = await_record(&cpus, PERF_RECORD_KSYMBOL);
	while (record.ksymbol.addr != address || (!info.jited_prog_len && !record.ksymbol.flags));
	expect_symbol(&record, PERF_RECORD_KSYMBOL_FLAGS_UNREGISTER, &info, name);
	/* Its address is then that of the interpreter. */
	if (!info.jited_prog_len)
		EXPECT_TRUE(kernel_symbol_starts_at(address));
}

TEST_HARNESS_MAIN
