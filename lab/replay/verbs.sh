# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=sh disable=SC2154
# What the edits are written in. Each verb changes FUNCTION in "file", on every line of code that the
# sed PATTERN matches, and acts only while the bug "number" is on and the C condition WHEN holds.
#
# A test reaches a bug when WHEN holds. The closer WHEN comes to "the bug makes a difference here",
# the fewer tests have to be tried.

# switch [WHEN]
switch() {
	echo "${1:+($1) && }PLANTED($number)"
}

# Prints C as the replacement of a sed command.
literal() {
	printf '%s\n' "$1" | sed 's,[&/\\],\\&,g'
}

# in_code FUNCTION SED-COMMAND: leaves out comments, and the function's head.
in_code() {
	in_function "$file" "$1" "/^\t/{/^\t* *\/\?\*\( \|\$\)/!{$2}}"
}

# falsify FUNCTION PATTERN [WHEN]: the condition that PATTERN matches is false.
falsify() {
	in_code "$1" "s/$2/(& \&\& !($(literal "$(switch "${3:-}")")))/"
}

# replace FUNCTION PATTERN OTHER [WHEN]: the expression that PATTERN matches gives way to OTHER.
replace() {
	in_code "$1" "s/$2/($(literal "$(switch "${4:-}") ? $3") : &)/"
}

# divert FUNCTION PATTERN STATEMENT [WHEN]: STATEMENT runs instead of the one that starts on that line.
divert() {
	in_code "$1" "/$2/s/^\t*/&$(literal "if ($(switch "${4:-}")) { $3; } else ")/"
}

# skip FUNCTION PATTERN [WHEN]: the statement that starts on that line does not run.
skip() {
	divert "$1" "$2" '' "${3:-}"
}

# precede FUNCTION PATTERN STATEMENT [WHEN]: not for the only statement of an "if" without braces.
precede() {
	in_code "$1" "/$2/s/^\t*/&$(literal "if ($(switch "${4:-}")) { $3; }")\n&/"
}

# add_variable FUNCTION DECLARATION
add_variable() {
	in_function "$file" "$1" "s/^{/& $(literal "$2");/"
}
