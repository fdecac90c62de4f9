#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# The topdown tests, on the real Intel driver.
. "$(dirname "$0")/../lib.sh"

topdown() {
	run "$TOP/lab/run" --logs logs icelake event_code_tests/x86
	assert_status 0
	passed=$(sed -n 's/^# Totals of cases: pass:\([0-9]*\) .*/\1/p' stdout)
	[ "${passed:-0}" -ge 40 ] || fail "only ${passed:-0} cases passed"
}

check "at least 40 topdown cases pass under Bochs" topdown
finish
