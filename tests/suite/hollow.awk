# SPDX-License-Identifier: GPL-2.0-only
# Usage: awk -v call=CALL -f hollow.awk LIST PLAIN IGNORED
#
# PLAIN and IGNORED hold "TEST:CASE RESULT CALL..." lines: of a run in which every call works, and
# of one in which CALL does nothing. Prints each case that did not notice, and each stale entry.
# The result "disturbed" is a failure that the harness turned into a skip for a stray page fault.

function entry_for(name,   glob) {
	for (glob in regex)
		if (name ~ regex[glob])
			return glob
	return ""
}

function test_of(name) {
	return substr(name, 1, index(name, ":"))
}

function made_the_call(   i) {
	for (i = 3; i <= NF; i++)
		if ($i == call)
			return 1
	return 0
}

FILENAME == ARGV[1] && $1 == call {
	pattern = "^" $2 "$"
	gsub(/\./, "[.]", pattern)
	gsub(/\*/, ".*", pattern)
	regex[$2] = pattern
}

FILENAME == ARGV[2] {
	entry = entry_for($1)
	matched[entry] = ran[test_of($1)] = 1
	if ($2 !~ /^(pass|xfail|xpass)$/)
		next
	if (made_the_call())
		awaited[$1] = 1
	else if (entry)
		print "stale entry " entry ": " $1 " does not make the call"
}

FILENAME == ARGV[3] && ($1 in awaited) {
	delete awaited[$1]
	entry = entry_for($1)
	# A case that waits for a timer may not need the call every time.
	if (!made_the_call())
		next
	if ($2 == "timeout")
		print $1 " waits for its time limit: check that the call worked before the wait"
	else if (entry && $2 == "fail")
		print "stale entry " entry ": " $1 " fails without " call
	else if (!entry && $2 != "fail" && $2 != "disturbed")
		print $1 " does not fail without " call ": " $2
}

END {
	for (name in awaited)
		print name " gave no result without " call
	for (entry in regex)
		if ((test_of(entry) in ran) && !(entry in matched))
			print "stale entry " entry ": there is no such case"
}
