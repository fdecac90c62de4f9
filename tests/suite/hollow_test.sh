#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# Usage: tests/suite/hollow_test.sh [TEST]...
#
# No case passes on a kernel that ignores a call which the case makes. tests/tools/hollow_shim.c
# plays that kernel, for each perf ioctl in turn and for read(). hollow.list has the exceptions.
. "$(dirname "$0")/../lib.sh"

here=$TOP/tests/suite
shim=$OUTPUT/tests/tools/hollow_shim.so
calls='ENABLE DISABLE REFRESH RESET PERIOD SET_OUTPUT SET_FILTER ID SET_BPF PAUSE_OUTPUT QUERY_BPF
MODIFY_ATTRIBUTES read'

# results [RUNNER ARGUMENT]...: runs tests under the shim. Prints "TEST:CASE RESULT CALL..." lines.
results() {
	LD_PRELOAD=$shim "$OUTPUT/run_tests.sh" --format tap "$@" | awk '
		/^# selftests: perf: / { test = $4 }
		/^# #  RUN / { made = ""; late = 0 }
		/^# # made the call / { made = made " " $NF }
		/^# # the case timed out / { late = 1 }
		/^# ok / { print test ":" $4, (NF > 5 ? tolower($6) : "pass") made }
		/^# not ok / { print test ":" $5, (late ? "timeout" : "fail") made }'
}

# judge CALL LIST PLAIN IGNORED: prints what is wrong.
judge() {
	awk -v call="$1" -f "$here/hollow.awk" "$2" "$3" "$4"
}

is_noticed() {
	# What fails anyway on this host can show nothing.
	awk -v call="$1" '$2 != "fail" && $2 != "timeout" && $2 != "skip" {
		for (i = 3; i <= NF; i++) if ($i == call) { print $1; next } }' "$SCRATCH/plain" >cases
	[ -s cases ] || skip "no case that can run here makes the call"

	sed 's/:.*//' cases | uniq >tests
	while read -r test; do
		export "KSELFTEST_$(echo "$test" | tr a-z- A-Z_)_ARGS=$(sed -n "s/^$test:/-r /p" cases | tr '\n' ' ')"
	done <tests
	export HOLLOW_CALL="$1"
	results --test-file tests >ignored
	judge "$1" "$here/hollow.list" "$SCRATCH/plain" ignored >wrong
	[ ! -s wrong ] || fail "$(cat wrong)"
}

results "$@" >"$SCRATCH/plain"
for call in $calls; do
	check "each case notices if $call does nothing" is_noticed "$call"
done
finish
