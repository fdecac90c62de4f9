# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=sh
#
# Helpers for the project's own tests. A test script looks like this:
#
#	. "$(dirname "$0")/../lib.sh"
#
#	greets() {
#		run echo hello
#		assert_status 0
#		assert_line hello
#	}
#
#	check "echo greets" greets
#	finish
#
# TOP is the source tree, OUTPUT the build tree, and SCRATCH a folder that is
# removed at exit.

TOP=$(cd "$(dirname "$0")" && pwd -P)
while [ ! -f "$TOP/tests/lib.sh" ] && [ "$TOP" != / ]; do
	TOP=$(dirname "$TOP")
done
OUTPUT=${OUTPUT:-$TOP/build}
SCRATCH=$(mktemp -d) || exit 1
trap 'chmod -R u+w "$SCRATCH"; rm -rf "$SCRATCH"' EXIT
trap 'exit 1' HUP INT TERM

lib_cases=0
lib_failures=0
echo "TAP version 13"

# check NAME COMMAND [ARG...]: one case. COMMAND runs in a subshell, under
# "set -e", in an empty folder of its own. Its output is shown if it fails.
check() {
	lib_name=$1
	shift
	lib_cases=$((lib_cases + 1))
	lib_case=$SCRATCH/case$lib_cases
	mkdir "$lib_case"
	(
		set -e
		cd "$lib_case"
		"$@"
	) >"$lib_case.log" 2>&1 </dev/null
	lib_status=$?
	if [ -f "$lib_case.skip" ]; then
		echo "ok $lib_cases $lib_name # SKIP $(cat "$lib_case.skip")"
	elif [ "$lib_status" -eq 0 ]; then
		echo "ok $lib_cases $lib_name"
	else
		lib_failures=$((lib_failures + 1))
		awk '{ print "# | " $0 }' "$lib_case.log"
		echo "not ok $lib_cases $lib_name"
	fi
}

# skip REASON and fail MESSAGE end the current case.
skip() {
	echo "$*" >"$lib_case.skip"
	exit 0
}

fail() {
	printf '%s\n' "$@"
	for lib_file in stdout stderr; do
		if [ -s "$lib_case/$lib_file" ]; then
			echo "--- end of $lib_file"
			tail -n 40 "$lib_case/$lib_file"
		fi
	done
	exit 1
}

# need PROGRAM...: skip the case unless they are installed.
need() {
	for lib_program; do
		command -v "$lib_program" >/dev/null || skip "needs $lib_program"
	done
}

# run COMMAND [ARG...]: set $status; leave the output in the files "stdout" and
# "stderr" of the case's folder.
run() {
	status=0
	"$@" >"$lib_case/stdout" 2>"$lib_case/stderr" || status=$?
}

# assert_eq EXPECTED ACTUAL [WHAT]
assert_eq() {
	[ "$1" = "$2" ] || fail "${3:-value} differs" "expected: $1" "actual:   $2"
}

assert_status() {
	assert_eq "$1" "$status" "exit status"
}

# The rest take TEXT [FILE]. FILE defaults to the last run's stdout.
assert_line() {
	grep -aqxF -e "$1" "${2:-$lib_case/stdout}" || fail "expected in ${2:-stdout} the line: $1"
}

assert_contains() {
	grep -aqF -e "$1" "${2:-$lib_case/stdout}" || fail "expected in ${2:-stdout}: $1"
}

assert_lacks() {
	[ -f "${2:-$lib_case/stdout}" ] || fail "no file ${2:-stdout}"
	! grep -aqF -e "$1" "${2:-$lib_case/stdout}" || fail "not expected in ${2:-stdout}: $1"
}

# assert_file FILE <EXPECTED: the whole file.
assert_file() {
	diff -u - "$1" || fail "$1 (+) differs from what was expected (-)"
}

# Print the plan, and exit non-zero if a case failed.
finish() {
	echo "1..$lib_cases"
	exit $((lib_failures > 0))
}
