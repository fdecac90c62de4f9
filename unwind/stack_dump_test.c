// SPDX-License-Identifier: GPL-2.0-only
/* The dump is the memory from the stack pointer up, and dyn_size says how much of it there was. */
#include <sys/mman.h>

#include "harness/lib/test.h"
#include "unwind/support/trigger.h"

#define PATTERN_SIZE 5000 /* so that it crosses a small page */
#define THREAD_STACK_SIZE (1 << 20)
/* perf_copy_attr() wants a multiple of 8 below USHRT_MAX. That is also the largest record. */
#define LARGEST_DUMP 65528

static uintptr_t pattern_address;

/* The period is a prime, so a copy that is off by words or by pages does not match. */
static u8 pattern_byte(size_t i)
{
	return i % 251;
}

/* A sanitizer could move the array off the stack. */
static __attribute__((no_sanitize_address)) void via_pattern(void *route)
{
	volatile u8 pattern[PATTERN_SIZE];

	for (size_t i = 0; i < sizeof(pattern); i++)
		pattern[i] = pattern_byte(i);
	pattern_address = (uintptr_t)pattern;
	route_next(route)(route);
	for (size_t i = 0; i < sizeof(pattern); i++)
		pattern[i] = 0;
}

/* via_pattern() has wiped its array by the time that the sample is read. */
TEST(bytes_are_those_at_the_time_of_the_sample)
{
	struct route *route = ROUTE(via_pattern, to_leaf);
	size_t offset;

	trigger_choose(route, TRIGGER_FAULT);
	record_route(route);
	offset = pattern_address - route->report->sp;
	ASSERT_LE(offset + PATTERN_SIZE, route->sample.stack.dyn_size);
	for (size_t i = 0; i < PATTERN_SIZE; i++)
		ASSERT_EQ(pattern_byte(i), route->sample.stack.data[offset + i]);
}

TEST(full_dump_has_the_size_asked_for)
{
	/* The least, one that is no power of two, and most of what via_pattern() puts on the stack. */
	static const u32 sizes[] = { 8, 264, 4096 };

	for_each_item(size, sizes) {
		struct route *route = ROUTE(via_pattern, to_leaf);

		trigger_choose(route, TRIGGER_FAULT);
		route->event.attr.sample_stack_user = *size;
		record_route(route);
		EXPECT_EQ(*size, route->sample.stack.size);
		EXPECT_EQ(*size, route->sample.stack.dyn_size);
		ring_unmap(&route->ring);
	}
}

static void *run_in_thread(void *route)
{
	record_route(route);
	return NULL;
}

/*
 * The copy stops at the first byte that it cannot read. The record keeps its size, so only dyn_size
 * tells a reader which bytes are the stack's.
 */
TEST(dyn_size_ends_with_the_stack)
{
	struct route *route = ROUTE(to_leaf);
	u8 *stack = shared_memory(THREAD_STACK_SIZE + getpagesize()),
	   *top = stack + THREAD_STACK_SIZE;
	pthread_attr_t attributes;
	pthread_t thread;
	size_t left;

	ASSERT_OK(ERRNO(mprotect(top, getpagesize(), PROT_NONE)));
	trigger_choose(route, TRIGGER_FAULT);
	ASSERT_OK(-pthread_attr_init(&attributes));
	ASSERT_OK(-pthread_attr_setstack(&attributes, stack, THREAD_STACK_SIZE));
	ASSERT_OK(-pthread_create(&thread, &attributes, run_in_thread, route));
	ASSERT_OK(-pthread_join(thread, NULL));
	pthread_attr_destroy(&attributes);

	EXPECT_EQ(DUMP_SIZE, route->sample.stack.size);
	left = (uintptr_t)top - route->report->sp;
	EXPECT_BETWEEN(left - user_copy_shortfall, left, route->sample.stack.dyn_size);
}

/* A record's size has 16 bits. Its other fields leave the dump the rest. */
TEST(largest_dump_shrinks_to_fit_the_record)
{
	struct route *route = ROUTE(via_plain, to_leaf);
	/* The header, ip, tid, addr, the registers and their ABI, size and dyn_size. */
	size_t others = sizeof(u64) * (7 + __builtin_popcountll(arch_unwind_regs));
	struct chain chain;

	trigger_choose(route, TRIGGER_FAULT);
	route->event.attr.sample_stack_user = LARGEST_DUMP;
	record_route(route);
	EXPECT_EQ(LARGEST_DUMP - others, route->sample.stack.size);
	chain = route_unwind(route);
	EXPECT_ROUTE(route, &chain);
}

TEST_HARNESS_MAIN
