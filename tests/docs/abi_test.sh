#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# Every item of the ABI has a test or a stated reason, and the page says which.
. "$(dirname "$0")/../lib.sh"

page_is_current() {
	run "$TOP/tools/abi-table"
	assert_status 0
	assert_file "$TOP/docs/abi.md" <stdout
}

# table ITEM...: runs abi-table here, on these lines of abi-items.tsv.
table() {
	mkdir tools
	cp "$TOP/tools/abi-table" tools
	printf '%b\n' "$@" >tools/abi-items.tsv
	run tools/abi-table
}

gaps_fail() {
	printf '/* ABI: one four six */\n/* ABI refusal: five */\n/* ABI efect: one */\n' >a_test.c
	echo '/* ABI: two */' >b_model_test.c
	table 'one\tflag\tno' 'two\tflag\tno' 'three\tflag\tyes\tNo hardware' 'five\tflag\tno' 'six\tflag\tno\tOld'
	[ "$status" -ne 0 ] || fail "it passed"
	assert_file stderr <<-END
		error: ./a_test.c names four, which is not in tools/abi-items.tsv
		error: ./a_test.c has an ABI comment of an unknown kind
		error: two has neither a test of its effect nor a reason
		error: five has neither a test of its effect nor a reason
		error: six has a test of its effect, so its reason is stale
	END
}

# shellcheck disable=SC2016
best_check_counts() {
	printf '/*\n * ABI default: one\n * two three\n */\n/* ABI refusal: one two */\n' >a_test.c
	echo '/* ABI: one */' >b_test.c
	table 'one\tflag\tno' 'two\tflag\tno\tWhy' 'three\tflag\tyes\tWhy' 'four\tflag\tyes\tWhy'
	assert_status 0
	assert_line '| `one` | flag | no | effect | `b` |  |'
	assert_line '| `two` | flag | no | refusal | `a` | Why |'
	assert_line '| `three` | flag | yes | default | `a` | Why |'
	assert_line '| `four` | flag | yes | nothing |  | Why |'
	assert_contains 'ignores it | 1 | 0 |'
}

readme_counts_effects() {
	# shellcheck disable=SC2046
	set -- $(awk -F '|' '$2 ~ /^ (effect|all) $/ { print $4, $5 }' "$TOP/docs/abi.md")
	assert_contains "$1 of the $3 items" "$TOP/README.md"
	assert_contains "$2 of the $4 that" "$TOP/README.md"
}

rules_are_cases_without_variants() {
	cat >run.tap <<-END
		# selftests: perf: a_test
		# ok 1 source.fault.counts
		# ok 2 source.uprobe.counts
		# ok 3 global.counts
		# ok 4 global.skips # SKIP
		# ok 5 global.known # XFAIL a defect
		# not ok 6 global.fails
		# selftests: perf: b_test
		# ok 1 global.counts
		# selftests: perf: c_model_test
		# ok 1 global.models
	END
	run "$TOP/tools/count-rules" run.tap
	assert_line "4 cases, 3 rules"
	run "$TOP/tools/count-rules" /dev/null
	assert_status 1
}

check "docs/abi.md is complete and current" page_is_current
check "a gap without a reason, a stale reason or an unknown item fails" gaps_fail
check "an item counts under the best of its checks" best_check_counts
check "the README counts only effects" readme_counts_effects
check "rules are cases without their variants" rules_are_cases_without_variants
finish
