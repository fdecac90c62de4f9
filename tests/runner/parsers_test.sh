#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# prove, tap.py and kunit.py read the stream, and agree on its totals.
# Mocks are quoted scripts, and check calls the cases:
# shellcheck disable=SC2016,SC2119,SC2317

# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"
# shellcheck source=tests/runner/tree.sh
. "$TOP/tests/runner/tree.sh"

# Seven binaries: three pass, two fail and two skip.
awkward_stream() {
	prints passes 0 "TAP version 13" 1..2 "ok 1 g.one" "ok 2 g.two # SKIP why"
	prints noise 0 "okay" "# # not ok" "TAP version 12" "KTAP version 1" "Subtest: x" \
		"    ok 9 x" '\0377\0376' 'x\rnot ok 9 y' "reboot: System halted" "  ---"
	prints "hash#1" 0
	mock glued 'printf "no newline"' 'exit 1'
	prints lies 0 1..2 "not ok 1 g.one" "Bail out!"
	prints skips 4 "1..0 # skip why"
	prints "skips#too" 4
	runner
	assert_contains "# Totals of binaries: pass:3 fail:2 xfail:0 xpass:0 skip:2"
	mv stdout stream.tap
}

empty_stream() {
	rm -r tree
	new_tree
	tree/run_tests.sh >stream.tap
}

by_prove() {
	need prove
	awkward_stream
	run prove --norc -e cat stream.tap
	assert_contains "Tests: 7 Failed: 2"
	assert_contains "less 2 skipped subtests: 3 okay"
	assert_lacks "Parse errors"
	empty_stream
	run prove --norc -e cat stream.tap
	assert_status 0
}

by_tap_py() {
	need tappy
	awkward_stream
	run tappy stream.tap
	assert_contains "Ran 7 tests" stderr
	assert_line "FAILED (failures=2, skipped=2)" stderr
	empty_stream
	run tappy stream.tap
	assert_line "OK (skipped=1)" stderr
}

by_kunit_py() {
	need python3
	[ -f "${KUNIT_DIR:-}/kunit.py" ] || skip "needs KUNIT_DIR, a kernel's tools/testing/kunit"
	awkward_stream
	run python3 -B "$KUNIT_DIR/kunit.py" parse "$PWD/stream.tap"
	assert_contains "Ran 7 tests: passed: 3, failed: 2, skipped: 2"
	assert_lacks "ERROR"
	empty_stream
	run python3 -B "$KUNIT_DIR/kunit.py" parse "$PWD/stream.tap"
	assert_contains "Ran 1 tests: skipped: 1"
}

check "prove" by_prove
check "tap.py" by_tap_py
check "kunit.py" by_kunit_py
finish
