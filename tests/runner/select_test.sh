#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# Arguments and flags choose what runs and where its output goes.
# Mocks are quoted scripts, and check calls the cases:
# shellcheck disable=SC2016,SC2119,SC2317

# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"
# shellcheck source=tests/runner/tree.sh
. "$TOP/tests/runner/tree.sh"

suite() {
	for name in maps-a_test maps-b_test mapsx-c_test codes-d_test codes-powerpc-e_test net:f.sh; do
		mock "$name" "echo from $name"
	done
}

# selects "TEST..." ARGUMENT...
selects() {
	expected=$1
	shift
	suite
	runner "$@"
	assert_status 0
	assert_ran "$expected"
}

# refuses TEXT ARGUMENT...
refuses() {
	expected=$1
	shift
	suite
	runner "$@"
	assert_refused "$expected"
}

lists() {
	suite
	runner -l
	assert_file stdout <tree/kselftest-list.txt
	runner --list codes/powerpc
	assert_eq perf:codes-powerpc-e_test "$(cat stdout)"
}

dry_run() {
	mock a 'touch "$CASE_DIR/ran"'
	KSELFTEST_A_ARGS=-v runner -d
	assert_status 0
	assert_eq "in perf, timeout 45: ./a -v" "$(cat stdout)"
	[ ! -e ran ] || fail "the test ran"
}

help_names_every_flag() {
	new_tree
	runner -h
	assert_status 0
	for flag in summary per-test-log test skip collection list dry-run no-error-on-fail \
		netns override-timeout require require-file help; do
		assert_contains " --$flag "
	done
}

no_error_on_fail() {
	mock a 'exit 1'
	runner -f
	assert_status 0
	assert_line "not ok 1 selftests: perf: a # exit=1"
}

summary() {
	prints a 0 "ok 1 x"
	prints b 0 "ok 1 y"
	echo stale >tree/output.log
	runner -s
	assert_lacks "# ok 1"
	assert_line "ok 2 selftests: perf: b"
	assert_contains "# Totals of cases: pass:2 "
	printf '# %s\n' "selftests: perf: a" "ok 1 x" "selftests: perf: b" "ok 1 y" |
		assert_file tree/output.log
}

per_test_log() {
	mock a 'echo first'
	mock net:a 'echo second'
	runner -p "new/log dir"
	assert_status 0
	assert_lacks "# first"
	assert_line "# first" "new/log dir/a"
	assert_line "# second" "new/log dir/net:a"
}

per_test_log_default() {
	name=${SCRATCH##*/}-log
	mock "$name" 'echo hello'
	runner -p -f
	mv "/tmp/$name" log
	assert_line "# hello" log
}

per_test_log_follows_no_link() {
	mock a 'echo hello'
	echo precious >target
	mkdir logs
	ln -s ../target logs/a
	runner -p logs
	assert_line "# hello"
	assert_eq precious "$(cat target)"
}

netns() {
	mock a 'readlink /proc/self/ns/net'
	runner -n
	if unshare -n true; then
		assert_status 0
		assert_contains "# net:["
		assert_lacks "$(readlink /proc/self/ns/net)"
	else
		assert_status 1
		assert_contains "-n needs CAP_SYS_ADMIN"
	fi
}

test_arguments() {
	mock maps-a_test.sh 'printf "[%s]" "$@"'
	KSELFTEST_MAPS_A_TEST_SH_ARGS=' -t  * $(id) ' runner
	assert_line '# [-t][*][$(id)]'
}

list_as_people_save_it() {
	mock a
	mock "b c"
	printf '\357\273\277# shard 1\r\n\r\n perf:b c \r\nperf:a' >tree/kselftest-list.txt
	runner
	assert_status 0
	assert_ran "b c" a
}

bad_list() {
	mock a
	echo no-colon >>tree/kselftest-list.txt
	runner
	assert_refused "kselftest-list.txt:2: expected COLLECTION:TEST, not 'no-colon'"
}

check "no argument runs the list" selects \
	"maps-a_test maps-b_test mapsx-c_test codes-d_test codes-powerpc-e_test f.sh"
for argument in maps maps/ ./maps/ "maps-*" perf:maps; do
	check "$argument selects a folder" selects "maps-a_test maps-b_test" "$argument"
done
for argument in maps-a_test maps/a_test maps/a_test.c perf:maps-a_test perf/maps-a_test; do
	check "$argument selects one test" selects maps-a_test "$argument"
done
check "a folder holds its subfolders" selects "codes-d_test codes-powerpc-e_test" codes
check "a subfolder" selects codes-powerpc-e_test codes/powerpc
check "selections add up, once each, in list order" selects "maps-a_test maps-b_test f.sh" \
	-c net maps -t perf:maps-a_test
check "long options" selects "maps-a_test f.sh" --collection net --test perf:maps-a_test
check "-S leaves out a test" selects maps-b_test maps -S perf:maps-a_test -S perf:unknown
check "--skip leaves out a folder" selects codes-d_test codes --skip codes/powerpc
check "an argument that selects nothing" refuses "'map' selects no test" maps map
check "an empty argument" refuses "'' selects no test" ""
check "an unknown test" refuses "no test 'perf:maps'" -t perf:maps
check "an unknown collection" refuses "no collection 'nosuch'" -c nosuch
check "an unknown option" refuses nosuch --nosuch
check "an option without its value" refuses "requires an argument" -t
check "a bad timeout" refuses "whole number of seconds, not '5m'" -o 5m
check "-s with -p" refuses "-s and -p" -s -p logs
check "-p with a file" refuses "tree/run_tests.sh: Not a directory" -p tree/run_tests.sh
check "-l lists" lists
check "-d runs nothing" dry_run
check "-h names every flag" help_names_every_flag
check "-f exits 0" no_error_on_fail
check "-s writes output.log" summary
check "-p writes a log for each test" per_test_log
check "-p defaults to /tmp" per_test_log_default
check "-p follows no link" per_test_log_follows_no_link
check "-n gives a new network namespace, or fails" netns
check "KSELFTEST_NAME_ARGS is split, not evaluated" test_arguments
check "a list with a BOM, CRLF, comments and spaces" list_as_people_save_it
check "a bad line of the list is named" bad_list
finish
