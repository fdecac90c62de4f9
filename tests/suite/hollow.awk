# SPDX-License-Identifier: GPL-2.0-only
# Usage: awk -v call=CALL -f hollow.awk LIST PLAIN IGNORED
#
# PLAIN and IGNORED hold "TEST:CASE RESULT CALL..." lines: of a run in which every call works, and
# of one in which CALL does nothing. Prints each case that did not notice, and each stale entry.

function entry_for(name,   glob) {
	for (glob in regex)
		if (name ~ regex[glob])
			return glob
	return ""
}

FILENAME == ARGV[1] && $1 == call {
	regex[$2] = "^" $2 "$"
	gsub(/\./, "[.]", regex[$2])
	gsub(/\*/, ".*", regex[$2])
}

FILENAME == ARGV[2] {
	glob = entry_for($1)
	exists[glob] = 1
	if ($2 == "fail" || $2 == "timeout" || $2 == "skip")
		next
	for (i = 3; i <= NF; i++)
		if ($i == call)
			result[$1] = "no result"
	if ($1 in result)
		order[++nr] = $1
	else if (glob)
		print "stale entry " glob ": " $1 " does not make the call"
}

FILENAME == ARGV[3] && $1 in result { result[$1] = $2 }

END {
	for (i = 1; i <= nr; i++) {
		name = order[i]
		glob = entry_for(name)
		if (result[name] == "timeout")
			print name " waits for its time limit: check that the call worked before the wait"
		else if (glob && result[name] == "fail")
			print "stale entry " glob ": " name " fails without " call
		else if (!glob && result[name] != "fail")
			print name " does not fail without " call ": " result[name]
	}
}
