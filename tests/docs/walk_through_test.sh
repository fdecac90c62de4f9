#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# The test that docs/writing-tests.md starts with builds, and gives the right verdict.
. "$(dirname "$0")/../lib.sh"

example_runs() {
	need cc
	# shellcheck disable=SC2016
	sed -n '/^```c$/,/^```$/{/^```$/q; /^```/!p}' "$TOP/docs/writing-tests.md" >readable_test.c
	cc -D_GNU_SOURCE -Wall -Werror -I"$TOP" -isystem "$OUTPUT/obj/kselftest" readable_test.c \
		"$OUTPUT/obj/libperf-selftests.a" -pthread -o readable_test
	# A kernel before 6.15 may have the bug that it looks for. The suite's own case tells.
	run env PERF_SELFTESTS_STRICT=1 "$OUTPUT/perf/sampling_tests-poll_events_test" -r asking.rdnorm.poll_reports_data
	[ "$status" -ne 4 ] || skip "needs perf events"
	expected=$status
	run ./readable_test
	assert_status "$expected"
}

check "the manual's first test runs" example_runs
finish
