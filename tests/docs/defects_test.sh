#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# docs/defects.md and the list of defects name the same defects, and only cases that exist.
. "$(dirname "$0")/../lib.sh"

doc=$TOP/docs/defects.md
"$OUTPUT/run_tests.sh" --list-defects >"$SCRATCH/list"

# exists TEST:CASE: a test of another architecture is not built, so its source must do.
exists() {
	source=$TOP/$(echo "${1%%:*}" | tr - /).c
	if [ -x "$OUTPUT/perf/${1%%:*}" ]; then
		"$OUTPUT/run_tests.sh" -l "$1" >/dev/null
	else
		grep -q "^TEST(${1##*:global.})" "$source"
	fi || fail "there is no case $1"
}

cases_in_the_list() {
	sed -n 's/^Case: //p' "$SCRATCH/list" >cases
	[ -s cases ] || fail "the list is empty"
	while read -r name; do
		exists "$name"
	done <cases
}

cases_in_the_doc() {
	grep -oE '[A-Za-z0-9_*-]+_test:[A-Za-z0-9_.*]+' "$doc" | sort -u >cases
	[ -s cases ] || fail "the doc names no case"
	while read -r name; do
		exists "$name"
	done <cases
	! grep -E '_test +-[rtvf] ' "$doc" || fail "write these as TEST:CASE, which is checked"
}

same_defects() {
	sed -n 's/^Name: //p' "$SCRATCH/list" | sort >listed
	# shellcheck disable=SC2016
	sed -n 's/^| `\([a-z0-9-]*\)` |.*/\1/p' "$doc" | sort | assert_file listed
}

same_fixes() {
	sed -n 's/^Fixed-By: \([0-9a-f]*\) .*/\1/p' "$SCRATCH/list" | while read -r hash; do
		assert_contains "$hash" "$doc"
	done
}

check "each entry's case exists" cases_in_the_list
check "each command in the doc names a case that exists" cases_in_the_doc
check "the doc has one row for each defect" same_defects
check "the doc names each fix" same_fixes
finish
