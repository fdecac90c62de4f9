#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# Every item of the ABI has a test or a stated reason, and the page says which.
. "$(dirname "$0")/../lib.sh"

page_is_current() {
	run "$TOP/tools/abi-table"
	assert_status 0
	assert_file "$TOP/docs/abi.md" <stdout
}

gaps_fail() {
	mkdir tools
	cp "$TOP/tools/abi-table" tools
	printf 'one\tflag\tno\ntwo\tflag\tno\nthree\tflag\tyes\tNo hardware\n' >tools/abi-items.tsv
	echo '/* ABI: one four */' >a_test.c
	echo '/* ABI: two */' >b_model_test.c
	run tools/abi-table
	[ "$status" -ne 0 ] || fail "it passed"
	assert_file stderr <<-END
		error: ./a_test.c names four, which is not in tools/abi-items.tsv
		error: two has neither a test nor a reason
	END
}

check "docs/abi.md is complete and current" page_is_current
check "an item without a test, or an unknown one, fails" gaps_fail
finish
