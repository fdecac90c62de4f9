// SPDX-License-Identifier: GPL-2.0-only
/*
 * The interrupt registers are those at the event. The user registers and stack are where the task
 * left user mode.
 *
 * An unwinder in user space needs the latter two, and needs them to fit together.
 */
/*
 * ABI: PERF_SAMPLE_REGS_USER PERF_SAMPLE_REGS_INTR PERF_SAMPLE_STACK_USER sample_regs_user
 * sample_regs_intr sample_stack_user
 */
#include <sys/mman.h>

#include "harness/lib/test.h"
#include "harness/lib/fault_sample.h"

#define DUMP 32768 /* more than the frames between a case and its fault */
#define COPY_BLOCK 128 /* arm64 drops all of a block that runs into a fault */
#define THREAD_STACK (256 << 10)
/* A record's size has 16 bits, and is a multiple of 8. */
#define LARGEST_RECORD 65528

static struct event with_both_sets(struct event event)
{
	require_no_lockdown();
	event.attr.sample_type = PERF_SAMPLE_IP | PERF_SAMPLE_REGS_USER | PERF_SAMPLE_REGS_INTR;
	return with_ip_and_sp(event);
}

/* The event itself is what made the task leave user mode, so the two sets agree. */
TEST(user_mode_has_one_set_of_registers)
{
	struct sample sample = sample_a_fault(with_both_sets(user_faults(0))).sample;
	uintptr_t frame = (uintptr_t)__builtin_frame_address(0);

	EXPECT_EQ(OWN_REGS_ABI, sample.regs_user.abi);
	EXPECT_EQ(OWN_REGS_ABI, sample.regs_intr.abi);
	EXPECT_EQ(sample.ip, sampled_reg(&sample.regs_user, arch_reg_ip));
	EXPECT_EQ(sample.ip, sampled_reg(&sample.regs_intr, arch_reg_ip));
	EXPECT_BETWEEN(frame - DUMP, frame, sampled_reg(&sample.regs_user, arch_reg_sp));
	EXPECT_EQ(sampled_reg(&sample.regs_user, arch_reg_sp),
		  sampled_reg(&sample.regs_intr, arch_reg_sp));
}

/* The user's set is then the one that was saved when the system call began. */
TEST(kernel_mode_has_two)
{
	struct record record = sample_a_fault(with_both_sets(kernel_faults(0)));
	uintptr_t frame = (uintptr_t)__builtin_frame_address(0);
	struct sample *sample = &record.sample;

	EXPECT_EQ(PERF_RECORD_MISC_KERNEL, record.header.misc);
	EXPECT_EQ(OWN_REGS_ABI, sample->regs_user.abi);
	EXPECT_EQ(sample->ip, sampled_reg(&sample->regs_intr, arch_reg_ip));
	EXPECT_TRUE(is_kernel_code(sample->ip));
	EXPECT_NE(sampled_reg(&sample->regs_user, arch_reg_sp),
		  sampled_reg(&sample->regs_intr, arch_reg_sp));
	if (arch_kernel_is_above_user)
		EXPECT_LT(frame, sampled_reg(&sample->regs_intr, arch_reg_sp));
	/* The program's code lies below the stack. */
	EXPECT_BETWEEN(1, frame, sampled_reg(&sample->regs_user, arch_reg_ip));
	EXPECT_BETWEEN(frame - DUMP, frame, sampled_reg(&sample->regs_user, arch_reg_sp));
}

/* A set holds only the registers of its mask, so here each has another one first. */
TEST(each_set_has_its_own_mask)
{
	struct event event = with_both_sets(user_faults(0));
	uintptr_t frame = (uintptr_t)__builtin_frame_address(0);
	struct sample sample;

	event.attr.sample_regs_user = 1ULL << arch_reg_sp;
	event.attr.sample_regs_intr = 1ULL << arch_reg_ip;
	sample = sample_a_fault(event).sample;
	EXPECT_BETWEEN(frame - DUMP, frame, sample.regs_user.values[0]);
	EXPECT_EQ(sample.ip, sample.regs_intr.values[0]);
}

/* The dump starts at the stack pointer, so a local variable is found at its distance from that. */
static struct record dump_stack(struct event event, u32 bytes)
{
	volatile u64 local = 0x0123456789abcdef;
	struct record record;
	u64 offset;

	event.attr.sample_type = PERF_SAMPLE_REGS_USER | PERF_SAMPLE_STACK_USER;
	event.attr.sample_stack_user = bytes;
	record = sample_a_fault(with_ip_and_sp(event));
	offset = (uintptr_t)&local - sampled_reg(&record.sample.regs_user, arch_reg_sp);
	ASSERT_LT(offset, record.sample.stack.dyn_size);
	EXPECT_EQ(local, *(const u64 *)(record.sample.stack.data + offset));
	return record;
}

TEST(stack_from_user_mode)
{
	EXPECT_EQ(DUMP, dump_stack(user_faults(0), DUMP).sample.stack.size);
}

/* It is still the user's stack that is dumped, and never the kernel's. */
TEST(stack_from_the_kernel)
{
	EXPECT_EQ(DUMP, dump_stack(kernel_faults(0), DUMP).sample.stack.size);
}

/*
 * With the other fields the dump would overflow the header's size, so it is the dump that shrinks.
 */
TEST(stack_is_cut_to_the_largest_record)
{
	volatile char deep[LARGEST_RECORD];

	/* The stack must be that deep, and present, for the dump to reach the limit. */
	for (size_t i = 0; i < sizeof(deep); i += 1024)
		deep[i] = 1;
	EXPECT_EQ(LARGEST_RECORD, dump_stack(user_faults(0), LARGEST_RECORD).header.size);
	EXPECT_EQ(1, deep[0]);
}

/* perf_event_open(2): dyn_size is there only if size is not 0. */
TEST(stack_of_no_bytes_is_one_word)
{
	struct record record = sample_a_fault(user_faults(PERF_SAMPLE_STACK_USER));

	EXPECT_EQ(0, record.sample.stack.size);
	EXPECT_EQ(sizeof(record.header) + sizeof(u64), record.header.size);
}

static void *dump_to_the_end(void *end)
{
	struct sample sample = dump_stack(user_faults(0), DUMP).sample;
	u64 readable = (uintptr_t)end - sampled_reg(&sample.regs_user, arch_reg_sp);

	EXPECT_EQ(DUMP, sample.stack.size);
	EXPECT_BETWEEN(readable - COPY_BLOCK + 1, readable, sample.stack.dyn_size);
	return NULL;
}

/*
 * The field keeps the size that was asked for. dyn_size says how much of it is stack, which here
 * ends at a page that cannot be read.
 */
TEST(dyn_size_ends_with_the_readable_stack)
{
	char *stack = mmap(NULL, THREAD_STACK + getpagesize(), PROT_READ | PROT_WRITE,
			   MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
	pthread_attr_t attr;
	pthread_t thread;

	with_ip_and_sp(user_faults(0)); /* a thread cannot skip */
	ASSERT_OK(ERRNO(stack));
	ASSERT_OK(ERRNO(mprotect(stack + THREAD_STACK, getpagesize(), PROT_NONE)));
	pthread_attr_init(&attr);
	ASSERT_EQ(0, pthread_attr_setstack(&attr, stack, THREAD_STACK));
	ASSERT_EQ(0, pthread_create(&thread, &attr, dump_to_the_end, stack + THREAD_STACK));
	ASSERT_EQ(0, pthread_join(thread, NULL));
}

TEST_HARNESS_MAIN
