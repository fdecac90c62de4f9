# SPDX-License-Identifier: GPL-2.0-only
# Reads the verdicts of a plain run, then those of another, and prints each that differs. See verdicts.sh.

function binary(name) {
	sub(/:.*/, "", name)
	return name
}

function may_differ(name, was, is) {
	if (was == "disturbed" || is == "disturbed")
		return 1
	if (mode == "same")
		return 0
	# What a defect of the host does to a binary depends on the privilege and on the limits.
	return is != "fail" || plain[binary(name)] == "fail"
}

FILENAME == ARGV[1] { plain[$1] = $2; next }

{ seen[$1] = 1 }
# Without the "", gawk 5.2 crashes on an element that was never set.
$2 != plain[$1] && !may_differ($1, plain[$1] "", $2) {
	print $1 ": " $2 ", but " (plain[$1] == "" ? "no failure" : plain[$1]) " in a plain run"
}

END {
	for (name in plain)
		if (name ~ /:/ && !(name in seen))
			print name ": did not run"
}
