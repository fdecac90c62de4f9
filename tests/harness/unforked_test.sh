#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# A binary's -n, which runs a case without a fork. The cases are in traps.c.
. "$(dirname "$0")/../lib.sh"

traps=$OUTPUT/tests/harness/traps

# as_forked CASE...: the same output, exit status and marks.
as_forked() {
	for name; do
		for option in '' -n; do
			mkdir "$name$option"
			(cd "$name$option" && { "$traps" ${option:+"$option"} -r "$name" || echo "status $?"; } && ls) >"output$option" 2>&1
		done
		assert_file output-n <output
	done
}

# strace follows no fork unless it is told to.
seen_by_strace() {
	need strace
	run strace -o calls "$traps" -r fixture.plain.asserts
	assert_lacks torn_down calls
	run strace -o calls "$traps" -n -r fixture.plain.asserts
	assert_contains torn_down calls
}

undone_after_a_kill() {
	mkfifo output
	"$traps" -n -r global.hangs >output &
	until [ -d started ]; do
		sleep 0.1
	done <output
	kill -KILL $!
	tries=100
	until [ -d undone ] || [ $((tries -= 1)) -eq 0 ]; do
		sleep 0.1
	done
	[ -d undone ] || fail "nothing was undone"
}

one_case_only() {
	run "$traps" -n
	assert_status 1
	assert_contains "-n runs one case" stderr
}

check "a plain case gets the verdict of a forked one" as_forked global.passes global.skips global.empty \
	global.step_fails global.assert_fails_in_child global.assert_fails_in_thread global.lacks_its_signal
check "so does one with a fixture" as_forked fixture.plain.asserts fixture.setup_fails.asserts fixture.setup_skips.asserts
check "a fixture's case runs in the process that was started" seen_by_strace
check "a case that is killed is undone" undone_after_a_kill
check "more than one case is refused" one_case_only
finish
