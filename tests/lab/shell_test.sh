#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# lab/run --shell, in a real guest.
. "$(dirname "$0")/../lib.sh"

# The serial driver drops what is typed before the prompt.
type_at_prompt() {
	until grep -qs 'guest# ' stdout || [ -e ended ]; do
		sleep 1
	done
	printf '%s\n' "$@"
}

strace_in_the_guest() {
	type_at_prompt 'strace -f -e perf_event_open ./*-times_test -t zero_until_enabled; run; exit' | {
		run "$TOP/lab/run" --logs logs --shell x86_64 '*-times_test'
		touch ended
		assert_status 0
	}
	assert_contains "perf_event_open({type=PERF_TYPE_SOFTWARE"
	assert_contains "binaries: 1 passed, 0 failed"
}

check "the prompt has the tests, the runner and strace" strace_in_the_guest
finish
