#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# A kernel warning, oops or new taint fails the test that was running. The log is a mock.
# Mocks are quoted scripts, and check calls the cases:
# shellcheck disable=SC2016,SC2119,SC2317

# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"
# shellcheck source=tests/runner/tree.sh
. "$TOP/tests/runner/tree.sh"

mock_kernel() {
	export PERF_SELFTESTS_KMSG="$PWD/kmsg" PERF_SELFTESTS_TAINTED="$PWD/tainted"
	echo "4,1,1,-;WARNING: CPU: 0 PID: 1 at before/the/run.c:1" >kmsg
	echo 4096 >tainted
}

# logs MESSAGE: the shell line with which a mock adds it to the log.
logs() {
	printf '%s\n' "4,2,2,-;$1" " SUBSYSTEM=x;BUG: y" "4,3,3,-;Call Trace:" >records
	echo 'cat "$CASE_DIR/records" >>"$PERF_SELFTESTS_KMSG"'
}

fails_on() {
	mock_kernel
	mock before
	mock a "$(logs "$1")" "exit ${2:-0}"
	mock after
	runner
	assert_status 1
	assert_line "ok 1 selftests: perf: before"
	assert_line "# kernel: $1"
	assert_line "# kernel: Call Trace:"
	assert_line "not ok 2 selftests: perf: a # kernel warning or oops"
	assert_line "ok 3 selftests: perf: after"
}

ordinary_message() {
	mock_kernel
	mock a "$(logs "perf: interrupt took too long (2501 > 2500), lowering the rate")"
	runner
	assert_status 0
	assert_lacks "kernel"
}

new_taint() {
	mock_kernel
	mock before
	mock a 'echo 4608 >"$PERF_SELFTESTS_TAINTED"'
	mock after
	runner
	assert_line "ok 1 selftests: perf: before"
	assert_line "# runner: the kernel's taint went from 4096 to 4608"
	assert_line "not ok 2 selftests: perf: a # new kernel taint"
	assert_line "ok 3 selftests: perf: after"
}

# unreadable FILE NOTE
unreadable() {
	mock_kernel
	rm "$1"
	mock a
	mock b
	runner
	assert_status 0
	assert_eq 1 "$(grep -c "$2 is not checked: cannot read $PWD/$1" stdout)" notes
}

check "a warning" fails_on "WARNING: CPU: 1 PID: 7 at kernel/events/core.c:1 f+0x1/0x2"
check "a warning of a newer kernel" fails_on "WARNING: kernel/events/core.c:1 at f+0x1/0x2, CPU#1: a/7"
check "a BUG" fails_on "BUG: KASAN: slab-use-after-free in f+0x1/0x2"
check "an oops on x86 or powerpc" fails_on "Oops: Kernel access of bad area, sig: 11 [#1]"
check "an oops on arm64" fails_on "Internal error: Oops: 0000000096000004 [#1] SMP"
check "a warning outweighs a skip" fails_on "WARNING: possible recursive locking detected" 4
check "an ordinary message fails nothing" ordinary_message
check "a new taint" new_taint
check "an unreadable log is said once" unreadable kmsg "the kernel log"
check "an unreadable taint is said once" unreadable tainted "taint"
finish
