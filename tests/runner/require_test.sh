#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# --require turns a skip of a named test into a failure.
# Mocks are quoted scripts, and check calls the cases:
# shellcheck disable=SC2016,SC2119,SC2317

# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"
# shellcheck source=tests/runner/tree.sh
. "$TOP/tests/runner/tree.sh"

suite() {
	prints maps-some_test 0 1..2 "ok 1 g.runs" "ok 2 g.skips # SKIP needs X"
	prints maps-full_test 0 1..1 "ok 1 g.runs"
	prints nvme-cases_test 4 1..1 "ok 1 g.disk # SKIP needs a disk"
	prints nvme-whole_test 4 "1..0 # SKIP needs libnvme"
	prints lab-cases_test 4 1..1 "ok 1 g.bhrb # SKIP this machine cannot record branches"
	prints lab-whole_test 4 "1..0 # SKIP this machine cannot count"
}

satisfied() {
	suite
	runner "$@"
	assert_status 0
	assert_line 1..7
	assert_line "ok 7 selftests: runner: required_patterns_matched"
}

case_fails() {
	suite
	runner "$@"
	assert_status 1
	assert_line "# runner: required, but skipped: needs X"
	assert_line "# not ok 2 g.skips"
	assert_line "not ok 1 selftests: perf: maps-some_test # 1 of 2 cases failed"
	assert_line "ok 3 selftests: perf: nvme-cases_test # SKIP"
	assert_contains "# Totals of cases: pass:2 fail:1 xfail:0 xpass:0 skip:2"
}

allowed_skip() {
	satisfied --require maps --allow-skip 'needs X'
	satisfied --require maps --allow-skip 'maps-*:needs *'
	case_fails --require maps --allow-skip 'nvme-*:needs *' --allow-skip 'needs'
}

strict() {
	mock a_test 'echo "strict=$PERF_SELFTESTS_STRICT"'
	runner --strict
	assert_line "# strict=1"
}

binaries_fail() {
	suite
	runner --require nvme
	assert_status 1
	assert_line "not ok 3 selftests: perf: nvme-cases_test # 1 of 1 cases failed"
	assert_line "# runner: required, but skipped: needs libnvme"
	assert_line "not ok 4 selftests: perf: nvme-whole_test # required, but skipped"
}

# unmatched PATTERN [ARGUMENT...]
unmatched() {
	suite
	runner --require maps-full_test --require "$@"
	assert_status 1
	assert_line "# runner: --require '$1' matches nothing that ran"
	assert_contains "selftests: runner: required_patterns_matched # unmatched pattern"
}

from_a_file() {
	printf '\357\273\277# must run\r\nmaps-full_test\r\n\r\n *:g.skips  # too\r\n' >wanted
	case_fails --require-file wanted
	assert_line "ok 7 selftests: runner: required_patterns_matched"
}

bad_file() {
	suite
	runner --require-file nosuch
	assert_refused "no file 'nosuch'"
	echo "# nothing" >wanted
	runner --require-file wanted
	assert_refused "wanted holds no pattern"
}

check "tests and cases that ran" satisfied --require maps-full_test --require "maps-some_test:*runs"
check "a limit of the machine is exempt" satisfied --require lab --require "*:g.bhrb"
for pattern in maps ./maps/ "maps-s*" maps/some_test.c maps-some_test:g.skips "*skips" \
	"maps:g.sk*" perf:maps-some_test:g.skips; do
	check "$pattern fails a skipped case" case_fails --require "$pattern"
done
check "a binary that skips as a whole fails" binaries_fail
check "an unknown test fails the run" unmatched nosuch
check "an unknown case fails the run" unmatched maps-full_test:g.nosuch
check "a case that a skipped binary never reached fails the run" unmatched nvme-whole_test:g.x
check "a test that was left out fails the run" unmatched lab maps
check "patterns from a file" from_a_file
check "a missing or empty file is refused" bad_file
check "--allow-skip excuses a skip by its reason" allowed_skip
check "--strict reaches the tests" strict
finish
