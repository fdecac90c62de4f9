#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# The lab, with real guests that pass, fail, panic, hang and do not boot.
. "$(dirname "$0")/../lib.sh"

# The second test of three is replaced with these shell commands.
sabotaged() {
	cat >machine <<-END
		like x86_64
		in_guest "printf '#!/bin/sh\\\\necho 1..1; echo \"#  RUN  g.deadly ...\"; $1' >/suite/perf/counting_tests-times_test"
	END
	shift
	run "$TOP/lab/run" --logs logs "$@" ./machine '*-read_format_test' '*-times_test' '*-attr_size_test'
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

# An emulator that says a little and then nothing, so that no real boot has to beat the limit.
hangs() {
	mkdir bin
	cat >bin/qemu-system-x86_64 <<-'END'
		#!/bin/sh
		[ "$1" != --version ] || exec echo "QEMU emulator version 10.0.0"
		printf '%s\n' "lab-booted mock" "lab-test perf:a_test" "TAP version 13" 1..1 "# selftests: perf: a_test"
		printf 'ok 1 selftests: pe'
		echo $$ >pid
		exec sleep 600
	END
	chmod +x bin/*
	PATH=$PWD/bin:$PATH run "$TOP/lab/run" --logs logs --silence 2 x86_64
	assert_status 1
	assert_line "not ok 1 selftests: perf: a_test # the guest hung (silent for 2 seconds)"
	[ ! -d "/proc/$(cat pid)" ] || fail "the emulator lives"
	valid_tap 1 1
}

no_boot() {
	run "$TOP/lab/run" --logs logs "$@" x86_64
	assert_status 125
	assert_contains "not ok 1 selftests: lab: boot"
	valid_tap 1 1
}

refuses() {
	text=$1
	shift
	run "$TOP/lab/run" "$@"
	assert_status 128
	assert_contains "$text" stderr
	assert_eq "" "$(cat stdout)" stdout
}

runner_error() {
	run "$TOP/lab/run" --logs logs x86_64 nosuch
	assert_status 1
	assert_contains "'nosuch'" stderr
}

check "a run passes, with TAP apart from the console" passes
check "a skip that the machine does not excuse fails" skip_fails
check "a panic names the test, and completes the stream" panics
check "a hung guest is killed, and names the test" hangs
check "a kernel that panics at boot exits 125" no_boot --append rdinit=/absent
check "a file that is no kernel exits 125" no_boot --kernel "$TOP/LICENSE"
check "the runner's own error comes through" runner_error
check "an unknown machine is refused" refuses "there are: arm64" power8
check "a missing kernel is refused" refuses "no kernel image 'absent'" --kernel absent x86_64
check "a bad series is refused" refuses "not 'new'" --linux new x86_64
check "a runner option before the machine is refused" refuses "go after the machine" -t x86_64
finish
