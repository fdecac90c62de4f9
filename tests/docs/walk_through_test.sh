#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# The test that docs/writing-tests.md starts with builds, and runs to its checks.
. "$(dirname "$0")/../lib.sh"

example_runs() {
	need cc
	# shellcheck disable=SC2016
	sed -n '/^```c$/,/^```$/{/^```$/q; /^```/!p}' "$TOP/docs/writing-tests.md" >readable_test.c
	cc -D_GNU_SOURCE -Wall -Werror -I"$TOP" -isystem "$OUTPUT/obj/kselftest" readable_test.c \
		"$OUTPUT/obj/libperf-selftests.a" -pthread -o readable_test
	run ./readable_test
	[ "$status" -ne 4 ] || skip "needs perf events"
	# A kernel before 6.15 may have the bug that it looks for.
	[ "$status" -eq 0 ] || assert_contains "poll(&asked, 1, 0)"
	assert_contains "ok 1 global.sample_is_normal_data"
}

check "the manual's first test runs" example_runs
finish
