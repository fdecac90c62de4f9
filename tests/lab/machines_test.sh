#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# The suite on the real drivers, in the machines that CI runs.
. "$(dirname "$0")/../lib.sh"

# machine NAME [FOLDER LEAST]...: nothing fails, and each folder has so many passing cases.
machine() {
	run "$TOP/lab/run" --logs logs "$1"
	grep '^# Failed' stdout || :
	assert_status 0
	shift
	while [ $# -gt 0 ]; do
		passed=$(awk -v folder="$1" '/^# selftests: / { on = index($NF, folder) == 1 && $NF !~ /_model_test$/ }
			on && /^# ok / && !/ # / { n++ } END { print n + 0 }' stdout)
		[ "$passed" -ge "$2" ] || fail "$1: $passed cases passed, not $2"
		shift 2
	done
}

check "power10" machine power10 event_code_tests-powerpc 80 sampling_tests-powerpc 50 unwind 15
check "arm64" machine arm64 counting_tests 100 unwind 15
finish
