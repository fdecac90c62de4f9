#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# A test starts clean, and none of its processes outlives it.
# Mocks are quoted scripts, and check calls the cases:
# shellcheck disable=SC2016,SC2119,SC2317

# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"
# shellcheck source=tests/runner/tree.sh
. "$TOP/tests/runner/tree.sh"

# Shell lines that leave an orphan in a session of its own, deaf to SIGTERM and
# holding the output pipe. They go on once its pid is in the file "stray".
leave_stray='cd "$CASE_DIR"; mkfifo born
(setsid sh -c "trap \"\" TERM; echo \$\$ >stray; echo >born; exec sleep 100" &)
read -r _ <born'

timeout_kills_the_tree() {
	mock a "$leave_stray" 'trap "" TERM; echo $$ >main' 'echo "#  RUN  g.slow ..."' \
		'while :; do sleep 100; done'
	mock b
	echo timeout=1 >tree/perf/settings
	runner
	assert_status 1
	assert_line "# not ok 1 g.slow"
	assert_line "# runner: killed the test 10 seconds after SIGTERM: it may not have cleaned up"
	assert_line "not ok 1 selftests: perf: a # TIMEOUT 1 seconds"
	assert_line "ok 2 selftests: perf: b"
	assert_gone main stray
}

timeout_stops_a_flood() {
	mock a 'exec yes'
	tree/run_tests.sh -o 1 | tail -n 5 >stdout
	assert_line "not ok 1 selftests: perf: a # TIMEOUT 1 seconds"
}

override_lifts_both_limits() {
	mock a 'echo "case limit ${PERF_SELFTESTS_CASE_TIMEOUT-unset}"'
	echo timeout=1 >tree/perf/settings
	runner
	assert_line "# case limit unset"
	for seconds in 600 0; do
		runner --override-timeout "$seconds"
		assert_status 0
		assert_line "# case limit $seconds"
		runner -o "$seconds" -d
		assert_line "in perf, timeout $seconds: ./a"
	done
}

stray_is_killed_before_the_next_test() {
	mock a "$leave_stray"
	mock b '[ ! -d "/proc/$(cat "$CASE_DIR/stray")" ]'
	runner
	assert_status 0
	assert_line "# runner: killed the processes that the test left behind"
	assert_gone stray
}

# The supervisor inherits the children of the shell that becomes it.
spares_other_children() {
	mock a "$leave_stray"
	sh -c 'sleep 100 & echo $! >other; exec tree/run_tests.sh' >stdout
	assert_gone stray
	grep -q '^State:.[RSD]' "/proc/$(cat other)/status" || fail "the other child was killed"
	kill "$(cat other)"
}

test_may_kill_its_group() {
	mock a 'kill -KILL 0'
	mock b
	runner
	assert_line "not ok 1 selftests: perf: a # exit=137"
	assert_line "ok 2 selftests: perf: b"
}

# Start a run, and return when its second test is waiting. $watcher ends when that test does.
start_and_wait() {
	mkfifo alive ready
	mock a
	mock b "$leave_stray" 'echo $$ >main' 'exec 3>alive' 'echo >ready' 'exec sleep 100'
	mock c
	tree/run_tests.sh -f -o 0 >stdout 2>stderr &
	supervisor=$!
	timeout 20 cat alive &
	watcher=$!
	timeout 20 cat ready || fail "the second test did not start"
}

# interrupted SIGNAL EXIT-STATUS
interrupted() {
	start_and_wait
	kill -s "$1" "$supervisor"
	status=0
	wait "$supervisor" || status=$?
	assert_status "$2"
	assert_gone main stray
	assert_line "ok 1 selftests: perf: a"
	assert_line "not ok 2 selftests: perf: b # interrupted"
	assert_line "not ok 3 selftests: perf: c # not run"
	assert_contains "the run is incomplete"
	assert_contains "the run is incomplete" stderr
}

supervisor_killed() {
	start_and_wait
	kill -s KILL "$supervisor"
	wait "$watcher" || fail "the test outlived the supervisor"
}

# The later test ends only once the earlier has had its SIGTERM, and then only by SIGKILL.
deaf_test_dies_with_the_supervisor() {
	mkfifo alive ready_a ready_b
	mock a 'cd "$CASE_DIR"' 'trap "[ -d /proc/\$(cat b) ] && touch in_time; exit" TERM' \
		'echo >ready_a' 'while :; do sleep 100 & wait; done'
	mock b 'cd "$CASE_DIR"' 'trap "" TERM HUP INT' 'echo $$ >b' 'echo >ready_b' 'exec sleep 100'
	tree/run_tests.sh -j 2 -o 0 >stdout 3>alive &
	supervisor=$!
	timeout 60 cat alive &
	timeout 20 cat ready_a ready_b
	kill -s KILL "$supervisor"
	wait $! || fail "a test outlived the supervisor"
	[ -e in_time ] || fail "one test's SIGTERM waited for the other's end"
}

reader_leaves() {
	mock a "$leave_stray" 'exec yes'
	mock b 'touch "$CASE_DIR/ran"'
	tree/run_tests.sh -o 0 2>stderr | sed '/^# y$/q' >stdout
	assert_gone stray
	assert_contains "the run is incomplete" stderr
	[ ! -e ran ] || fail "the run went on"
}

starts_clean() {
	mock a 'readlink /proc/self/fd/0' 'pwd -P'
	mock net:b 'pwd -P'
	echo input | tree/run_tests.sh >stdout
	assert_line "# /dev/null"
	assert_line "# $(pwd -P)/tree/perf"
	assert_line "# $(pwd -P)/tree/net"
}

# The test is grep itself, since a shell would change its signals.
signals_are_default() {
	env --ignore-signal=CHLD true || skip "needs GNU env"
	mock a
	printf '#!%s -hf\n^SigBlk\n^SigIgn\n' "$(command -v grep)" >tree/perf/a
	KSELFTEST_A_ARGS=/proc/self/status run env --ignore-signal --block-signal \
		tree/perf/supervisor tree
	assert_status 0
	assert_eq 2 "$(grep -c '^# Sig...:.00*$' stdout)" "empty signal sets"
}

closed_stdin_and_stderr() {
	mock a 'echo hello >&2; cat'
	tree/run_tests.sh <&- 2>&- >stdout
	assert_line "# hello"
}

check "a timeout kills the whole tree" timeout_kills_the_tree
check "a timeout stops a test that never stops printing" timeout_stops_a_flood
check "-o sets the limits of binaries and of cases" override_lifts_both_limits
check "a child that holds the pipe is gone before the next test" stray_is_killed_before_the_next_test
check "processes that no test started are spared" spares_other_children
check "a test that kills its process group harms no other" test_may_kill_its_group
check "Ctrl-C leaves no process and says that the run is incomplete" interrupted INT 130
check "so does SIGTERM" interrupted TERM 143
check "a test dies with the supervisor" supervisor_killed
check "so does one that ignores signals, and it holds up no other" deaf_test_dies_with_the_supervisor
check "the run stops when its reader leaves" reader_leaves
check "a test reads /dev/null, in its collection's folder" starts_clean
check "a test has no signal ignored or blocked" signals_are_default
check "stdin and stderr may be closed" closed_stdin_and_stderr
finish
