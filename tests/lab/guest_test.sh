#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# The lab, with real guests that pass, fail, panic, hang and do not boot.
. "$(dirname "$0")/../lib.sh"
. "$TOP/tests/lab/mock.sh"

# sabotaged COMMANDS [RUNNER-ARGUMENT...]: the second test of three is replaced with them.
sabotaged() {
	cat >machine <<-END
		like x86_64
		in_guest "printf '#!/bin/sh\\\\necho 1..1; echo \"#  RUN  g.deadly ...\"; $1' >/suite/perf/counting_tests-times_test"
	END
	shift
	run "$TOP/lab/run" --logs logs ./machine "$@" '*-read_format_test' '*-times_test' '*-attr_size_test'
}

valid_tap() {
	run prove --exec cat logs/tap.log
	assert_contains "Tests: $1 Failed: $2"
	assert_lacks "Parse errors"
}

passes() {
	echo counting_tests-times_test >"must run's"
	KSELFTEST_COUNTING_TESTS_TIMES_TEST_ARGS="-t zero_until_enabled" \
		run "$TOP/lab/run" --logs logs --append ignore_loglevel x86_64 --require-file "must run's" '*-times_test'
	assert_status 0
	assert_file logs/tap.log <stdout
	assert_line "# 1..1"
	assert_line "ok 1 selftests: perf: counting_tests-times_test"
	assert_contains "Linux version" logs/console.log
	assert_lacks "Linux version"
}

skip_fails() {
	sabotaged 'echo \"ok 1 g.deadly # SKIP needs more\"'
	assert_status 1
	assert_contains "required, but skipped: needs more"
}

panics() {
	# Only the test's name is sure to be out before it starts. The case's needs a moment.
	sabotaged 'sleep 2; echo c >/proc/sysrq-trigger'
	assert_status 1
	assert_line "# lab: the guest panicked in perf: counting_tests-times_test, case g.deadly"
	assert_contains "Kernel panic - not syncing: sysrq triggered crash"
	assert_line "# not ok 1 g.deadly"
	assert_line "not ok 2 selftests: perf: counting_tests-times_test # the guest panicked"
	assert_line "not ok 3 selftests: perf: event_code_tests-attr_size_test # not run: the guest panicked"
	valid_tap 4 3
}

panics_in_junit() {
	need python3
	sabotaged 'sleep 2; echo c >/proc/sysrq-trigger' --format junit
	assert_status 1
	assert_contains "Kernel panic - not syncing: sysrq triggered crash"
	junit_failures >failures
	assert_file failures <<-END
		perf.counting_tests-times_test g.deadly
		perf.event_code_tests-attr_size_test event_code_tests-attr_size_test
		runner.required_patterns_matched required_patterns_matched
	END
	valid_tap 4 3
}

# shellcheck disable=SC2016
hangs() {
	mock_guest 'printf "ok 1 selftests: pe"; echo $$ >pid; exec sleep 600' <<-END
		lab-booted mock
		lab-test perf:a_test
		TAP version 13
		1..1
		# selftests: perf: a_test
	END
	run "$TOP/lab/run" --logs logs --silence 2 x86_64 '*-times_test'
	assert_status 1
	assert_line "not ok 1 selftests: perf: a_test # the guest hung (silent for 2 seconds)"
	[ ! -d "/proc/$(cat pid)" ] || fail "the emulator lives"
	valid_tap 1 1
}

no_boot() {
	run "$TOP/lab/run" --logs logs "$@" x86_64 '*-times_test'
	assert_status 125
	assert_contains "not ok 1 selftests: lab: boot"
	valid_tap 1 1
}

check "a run passes, with TAP apart from the console" passes
check "a skip that the machine does not excuse fails" skip_fails
check "a panic names the test, and completes the stream" panics
check "a panic under --format junit gives 1 and valid XML" panics_in_junit
check "a hung guest is killed, and names the test" hangs
check "a kernel that panics at boot exits 125" no_boot --append rdinit=/absent
check "a file that is no kernel exits 125" no_boot --kernel "$TOP/LICENSE"
finish
