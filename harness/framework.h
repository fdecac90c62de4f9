/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * kselftest_harness.h declares the cases, fixtures and variants. This replaces its checks and its main
 * loop, which can report a pass that is not one. No other file may use its private names: those that
 * start with two underscores, _metadata, and test_enabled(). They change between kernels.
 */
#ifndef HARNESS_FRAMEWORK_H
#define HARNESS_FRAMEWORK_H

#include <kselftest_harness.h>

#include "harness/cases.h"
#include "harness/expect.h"

/* The header's own macros use the shared verdict, whatever was included before it. */
#undef __EXPECT
#define __EXPECT(left, left_source, right, right_source, relation, fatal)         \
	ON_FAILURE(({                                                             \
			   __auto_type _left = ((void)0, left);                   \
			   __auto_type _right = ((void)0, right);                 \
			   check_relation(HERE, _left relation _right,            \
					  OPERAND(_left, left_source), #relation, \
					  OPERAND(_right, right_source));         \
		   }),                                                            \
		   fatal)

#undef __EXPECT_STR
#define __EXPECT_STR(left, right, relation, fatal)                                             \
	ON_FAILURE(({                                                                          \
			   const char *_left = (left), *_right = (right);                      \
			   bool _holds = _left && _right && strcmp(_left, _right) relation 0;  \
			   check_at(HERE, _holds, "expected \"%s\" %s %s, which is \"%s\"",    \
				    _left ?: "(null)", #relation, #right, _right ?: "(null)"); \
		   }),                                                                         \
		   fatal)

#undef __TH_LOG
#define __TH_LOG(...) log_at(HERE, __VA_ARGS__)

#undef SKIP
#define SKIP HARNESS_SKIP

/* A failed ASSERT or a SKIP comes back here, so that the fixture's teardown still runs. */
#define HARNESS_BODY(call)                          \
	{                                           \
		if (!setjmp(*verdict_enter_body())) \
			call;                       \
		verdict_leave_body();               \
	}

#define HARNESS_TEST(name, signal)                                  \
	static void name##_body(struct __test_metadata *_metadata); \
	__TEST_IMPL(name, signal)                                   \
	HARNESS_BODY(name##_body(_metadata))                        \
	static void name##_body(struct __test_metadata *_metadata)

#define HARNESS_FIXTURE_BODY(fixture, name)                                    \
	static void fixture##_##name##_body(struct __test_metadata *_metadata, \
					    FIXTURE_DATA(fixture) * self,      \
					    const FIXTURE_VARIANT(fixture) * variant)

/*
 * The header's own way into a fixture's case forks once more, which a case that has its own process
 * needs only for FIXTURE_TEARDOWN_PARENT().
 */
struct harness_unforked {
	const char *fixture_name, *case_name;
	bool needs_parent;
	void (*call)(struct __test_metadata *test, const void *variant);
	struct harness_unforked *next;
};

static struct harness_unforked *harness_unforked;

#define HARNESS_UNFORKED(fixture, name)                                                            \
	static void fixture##_##name##_unforked(struct __test_metadata *test, const void *variant) \
	{                                                                                          \
		FIXTURE_DATA(fixture) self = {};                                                   \
                                                                                                   \
		fixture##_setup(test, &self, variant);                                             \
		fixture##_##name(test, &self, variant);                                            \
		fixture##_teardown(test, &self, variant);                                          \
	}                                                                                          \
	static __attribute__((constructor)) void fixture##_##name##_add_unforked(void)             \
	{                                                                                          \
		static struct harness_unforked entry = { #fixture, #name,                          \
							 .call = fixture##_##name##_unforked };    \
                                                                                                   \
		entry.needs_parent = fixture##_teardown_parent;                                    \
		entry.next = harness_unforked;                                                     \
		harness_unforked = &entry;                                                         \
	}

#define HARNESS_TEST_F(fixture, name, signal, seconds)                  \
	HARNESS_FIXTURE_BODY(fixture, name);                            \
	__TEST_F_IMPL(fixture, name, signal, seconds)                   \
	HARNESS_BODY(fixture##_##name##_body(_metadata, self, variant)) \
	HARNESS_UNFORKED(fixture, name)                                 \
	HARNESS_FIXTURE_BODY(fixture, name)

#undef TEST
#undef TEST_SIGNAL
#undef TEST_F
#undef TEST_F_SIGNAL
#undef TEST_F_TIMEOUT
#define TEST(name) HARNESS_TEST(name, -1)
#define TEST_SIGNAL(name, signal) HARNESS_TEST(name, signal)
#define TEST_F(fixture, name) HARNESS_TEST_F(fixture, name, -1, TEST_TIMEOUT_DEFAULT)
#define TEST_F_SIGNAL(fixture, name, signal) \
	HARNESS_TEST_F(fixture, name, signal, TEST_TIMEOUT_DEFAULT)
#define TEST_F_TIMEOUT(fixture, name, seconds) HARNESS_TEST_F(fixture, name, -1, seconds)

static void harness_call_case(const struct test_case *test_case)
{
	/* A fixture's processes share the metadata. Each run gets it unused. */
	struct __test_metadata *test = shared_memory(sizeof(*test));

	*test = *(const struct __test_metadata *)test_case->test;
	for (__auto_type entry = harness_unforked; entry; entry = entry->next) {
		if (strcmp(entry->fixture_name, test_case->fixture) ||
		    strcmp(entry->case_name, test_case->name))
			continue;
		if (entry->needs_parent && !test_case->unforked)
			break;
		entry->call(test,
			    ((struct __fixture_variant_metadata *)test_case->variant_data)->data);
		end_process(test->exit_code);
	}
	test->fn(test, test_case->variant_data);
	end_process(test->exit_code);
}

static void harness_add_cases(struct __fixture_metadata *fixture,
			      struct __fixture_variant_metadata *variant, int argc, char **argv)
{
	for (struct __test_metadata *test = fixture->tests; test; test = test->next) {
		struct __test_xfail *xfail = variant->xfails;

		while (xfail && xfail->test != test)
			xfail = xfail->next;
		cases_add(&(struct test_case){
			.fixture = fixture->name,
			.variant = variant->name,
			.name = test->name,
			.selected = test_enabled(argc, argv, fixture, variant, test),
			.expected_to_fail = xfail,
			.signal = test->termsig,
			.seconds = test->timeout,
			.call = harness_call_case,
			.test = test,
			.variant_data = variant,
		});
	}
}

#undef TEST_HARNESS_MAIN
#define TEST_HARNESS_MAIN                                                           \
	int main(int argc, char **argv)                                             \
	{                                                                           \
		static struct __fixture_variant_metadata none = { .name = "" };     \
                                                                                    \
		cases_parse_options(argc, argv);                                    \
		for (struct __fixture_metadata *f = __fixture_list; f; f = f->next) \
			for (__auto_type v = f->variant ?: &none; v; v = v->next)   \
				harness_add_cases(f, v, argc, argv);                \
		return cases_run(__FILE__);                                         \
	}

#endif
