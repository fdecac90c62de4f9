# SPDX-License-Identifier: GPL-2.0-only
# Turns a run's TAP into lines of "TEST:CASE RESULT [DEFECT]". A binary that fails gets one too, since
# a warning of the kernel's fails no case.
/^# selftests: perf: / { test = $4 }
/^not ok / { print test ":", "fail" }
/^# not ok / { print test ":" $5, "fail" }
/^# ok / {
	defect = $6 == "XFAIL" && $9 == "defect:" ? " " substr($10, 1, length($10) - 1) : ""
	print test ":" $4, (NF > 5 ? tolower($6) : "pass") defect
}
