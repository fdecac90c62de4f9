// SPDX-License-Identifier: GPL-2.0-only
/*
 * alignment-faults and emulation-faults count the instructions that trap and that the kernel then
 * carries out for the task. x86 never counts either, and arm64 only for 32-bit tasks. The Power ISA
 * says what traps; which event counts it is the kernel's choice, in arch/powerpc/kernel/.
 */
/* ABI: PERF_COUNT_SW_ALIGNMENT_FAULTS PERF_COUNT_SW_EMULATION_FAULTS */
#include "harness/lib/test.h"

#define TRAPS 7

FIXTURE(fixups)
{
	struct event alignment, emulation;
};

FIXTURE_SETUP(fixups)
{
	self->alignment = enabled(software_event(PERF_COUNT_SW_ALIGNMENT_FAULTS));
	self->emulation = enabled(software_event(PERF_COUNT_SW_EMULATION_FAULTS));
	ASSERT_OPEN(&self->alignment, NO_GROUP);
	ASSERT_OPEN(&self->emulation, NO_GROUP);
}

FIXTURE_TEARDOWN(fixups)
{
}

/* The processor version register is privileged, and emulate_instruction() reads it for the task. */
TEST_F(fixups, privileged_read_is_an_emulation_fault)
{
	unsigned long version;

	for (int i = 0; i < TRAPS; i++)
		asm volatile("mfpvr %0" : "=r"(version));
	EXPECT_COUNT(TRAPS, &self->emulation);
	EXPECT_COUNT(0, &self->alignment);
}

/* In little-endian mode, stmw raises an alignment interrupt whatever its address. */
TEST_F(fixups, store_multiple_is_an_alignment_fault)
{
	u32 word = 0;

	REQUIRE(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "needs a little-endian build");
	/* stmw r31, 0(word), which the assembler refuses in this mode: opcode 47, RS, RA. */
	for (int i = 0; i < TRAPS; i++)
		asm volatile(".long (47 << 26) | (31 << 21) | (%0 << 16)"
			     :
			     : "b"(&word)
			     : "memory");
	EXPECT_COUNT(TRAPS, &self->alignment);
	EXPECT_COUNT(0, &self->emulation);
}

TEST_HARNESS_MAIN
