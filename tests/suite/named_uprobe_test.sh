#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# Before Linux 7, a binary that says UPROBE_MAY_BE_NAMED defines one probe in tracefs, and removes it.
# shellcheck disable=SC2016
. "$(dirname "$0")/../lib.sh"

TRACEFS=/sys/kernel/tracing
CASE=source.uprobe.sibling_follows_its_leader

# with_tracefs rw|ro COMMAND...: only this mount is read-only, not the file system.
with_tracefs() {
	unshare -m sh -c 'mountpoint -q "$0" || mount -t tracefs none "$0"
		mount -o "remount,bind,$1" "$0" && shift && exec "$@"' "$TRACEFS" "$@"
}

# traced rw|ro BINARY ARGUMENT...: leaves in "names" the probes that it defined.
traced() {
	need strace
	with_tracefs rw test -w "$TRACEFS/uprobe_events" || skip "needs to write to tracefs's uprobe_events"
	mode=$1 binary=$2
	shift 2
	run with_tracefs "$mode" strace -f -s 200 -e trace=write -o calls "$OUTPUT/perf/$binary" "$@"
	[ "$status" -ne 4 ] || skip "$(sed -n 's/^ok.* # SKIP //p' stdout | head -n 1)"
	assert_status 0
	sed -n 's,.*"p:\(perf_selftests/[^ ]*\) .*,\1,p' calls >names
}

defines_none() {
	traced "$@"
	assert_file names </dev/null
}

defines_one_and_removes_it() {
	if [ "$(uname -r | cut -d . -f 1)" -ge 7 ]; then
		defines_none "$@"
		return
	fi
	traced "$@"
	assert_eq 1 "$(wc -l <names)" "the number of probes"
	with_tracefs rw cat "$TRACEFS/uprobe_events" >left
	assert_lacks "$(cat names) " left
}

check "one probe serves all cases, or from Linux 7 none" defines_one_and_removes_it rw counting_tests-group_test -v uprobe
check "a case in a debugger leaves none" defines_one_and_removes_it rw counting_tests-group_test -n -r "$CASE"
check "with a read-only tracefs the uprobe PMU serves" defines_none ro counting_tests-group_test -r "$CASE"
check "the other sources define none" defines_none rw counting_tests-group_test -v syscall
check "nor does a binary that has not asked" defines_none rw counting_tests-enable_test -v uprobe
finish
