# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=sh disable=SC2154
# Reading fixes.tsv.

FIXES=$TOP/lab/replay/fixes.tsv

# Prints the names of the replayed bugs. A bug's place in this list is the number of its switch.
bug_names() {
	awk -F '\t' '$1 == "replayed" { print $2 }' "$FIXES" | LC_ALL=C sort
}

# edit_of NAME: prints the name of the function in edits/ that puts this bug back.
edit_of() {
	echo "bug_$1" | tr - _
}
