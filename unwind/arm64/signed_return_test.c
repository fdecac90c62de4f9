// SPDX-License-Identifier: GPL-2.0-only
/*
 * With pointer authentication, a function signs its return address before it saves it. The kernel
 * strips the signatures from a callchain, which holds addresses. It leaves them in a stack dump,
 * which holds memory, so there the unwinder must strip them.
 */
#include <sys/auxv.h>

#include "harness/lib/test.h"
#include "unwind/support/trigger.h"

/*
 * A signature can be 0 by chance, and has only 3 bits with 52-bit addresses. It depends on the
 * stack pointer, so the chance that it is 0 in all of these frames is 2^-48 at most.
 */
#define SIGNED_FRAMES 16

/* The prologue and epilogue of -mbranch-protection=pac-ret, whatever this build's flags are. */
frame_relay frame_signed;
ASM_FUNCTION(frame_signed, "hint 34 // bti c\n"
			   "str x30, [x2]\n"
			   "hint 25 // paciasp\n"
			   ".cfi_negate_ra_state\n"
			   "stp x29, x30, [sp, -16]!\n"
			   ".cfi_def_cfa_offset 16\n"
			   ".cfi_offset x29, -16\n"
			   ".cfi_offset x30, -8\n"
			   "mov x29, sp\n"
			   "blr x1\n"
			   "ldp x29, x30, [sp], 16\n"
			   ".cfi_restore x29\n"
			   ".cfi_restore x30\n"
			   ".cfi_def_cfa_offset 0\n"
			   "hint 29 // autiasp\n"
			   ".cfi_negate_ra_state\n"
			   "ret\n");

FIXTURE(signing)
{
	struct route *route;
	u64 return_address; /* of every frame_signed(): it lies in via_relay() */
};

FIXTURE_SETUP(signing)
{
	struct route *route = ROUTE(to_leaf);

	REQUIRE(getauxval(AT_HWCAP) & HWCAP_PACA,
		"needs a CPU with pointer authentication, and CONFIG_ARM64_PTR_AUTH");
	route->relay = frame_signed;
	route_extend(route, via_relay, SIGNED_FRAMES);
	trigger_choose(route, TRIGGER_FAULT);
	self->route = route;
}

FIXTURE_TEARDOWN(signing)
{
}

static void take_sample(FIXTURE_DATA(signing) * self)
{
	record_route(self->route);
	/* The outermost frame is via_relay()'s own. */
	self->return_address = self->route->frames[1].ip;
}

TEST_F(signing, stack_dump_keeps_the_signatures)
{
	const struct sample *sample = &self->route->sample;
	unsigned int with_signature = 0;
	const u64 *words;

	take_sample(self);
	words = (const u64 *)sample->stack.data;
	for (size_t i = 0; i < sample->stack.dyn_size / sizeof(*words); i++)
		if (words[i] != self->return_address &&
		    (words[i] & ~arch_signature_mask()) == self->return_address)
			with_signature++;
	EXPECT_GT(with_signature, 0);
}

TEST_F(signing, unwinding_strips_them)
{
	struct chain chain;

	require_unwinding_of_signed_frames();
	take_sample(self);
	chain = route_unwind(self->route);
	EXPECT_ROUTE(self->route, &chain);
}

TEST_F(signing, callchain_strips_them)
{
	/* The leaf, to_leaf() and then each relay, with via_relay() if that keeps a frame record. */
	const int entries = 2 + 2 * SIGNED_FRAMES;
	const struct callchain *callchain = &self->route->sample.callchain;
	unsigned int found = 0;

	REQUIRE(kernel_sysctl("perf_event_max_stack") >= entries,
		"needs kernel.perf_event_max_stack of %d or more", entries);
	self->route->event.attr.sample_type |= PERF_SAMPLE_CALLCHAIN;
	self->route->event.attr.exclude_callchain_kernel = 1;
	take_sample(self);
	for (u64 i = 0; i < callchain->nr; i++)
		found += callchain->ips[i] == self->return_address;
	EXPECT_EQ(SIGNED_FRAMES, found);
}

TEST_HARNESS_MAIN
