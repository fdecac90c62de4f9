#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# Each defect that Linux has not fixed has a program, which builds alone and agrees with its case.
. "$(dirname "$0")/../lib.sh"

unset PERF_SELFTESTS_STRICT PERF_SELFTESTS_KNOWN_FAILURES
"$OUTPUT/run_tests.sh" --list-defects >"$SCRATCH/list"
# Lines of "NAME TEST:CASE".
awk -v RS= '!/\n(Fixed-By|Builds): /' "$SCRATCH/list" | sed -n 's/^\(Name\|Case\): //p' | paste - - >"$SCRATCH/unfixed"

same_names() {
	basename -s .c "$TOP"/defects/programs/*.c | sort >programs
	cut -f 1 "$SCRATCH/unfixed" | sort | assert_file programs
}

cgroup_mount() {
	awk '$3 == "cgroup" && $4 ~ /perf_event/ { v1 = $2 } $3 == "cgroup2" { v2 = $2 } END { print v1 ? v1 : v2 }' /proc/mounts
}

# agrees NAME TEST:CASE
agrees() {
	${CC:-cc} -O2 -pthread -Wall -Wextra -Werror -o program "$TOP/defects/programs/$1.c"
	case $1 in
	*cgroup*) run ./program "$(cgroup_mount)" ;;
	*) run ./program ;;
	esac
	said=$status
	[ "$said" != 4 ] || skip "$(cat stderr)"
	grep -q ': expected .*, got ' stdout || fail "it does not print expected beside actual"
	# A race, which its case avoids.
	[ "$1" != mapping-race ] || return 0

	run "$OUTPUT/perf/${2%%:*}" -r "${2#*:}"
	[ "$status" = 0 ] || skip "its case fails or skips on this host"
	if grep -q '# XFAIL' stdout; then
		assert_eq 1 "$said" "the program's exit status"
	else
		assert_eq 0 "$said" "the program's exit status"
	fi
}

check "each unfixed defect has a program, and no other" same_names
while read -r name test_case; do
	check "$name" agrees "$name" "$test_case"
done <"$SCRATCH/unfixed"
finish
