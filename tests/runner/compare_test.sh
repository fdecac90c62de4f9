#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# --compare, on logs as labs save them.
# shellcheck disable=SC2016,SC2119
. "$(dirname "$0")/../lib.sh"
. "$TOP/tests/runner/tree.sh"

two_runs() {
	prints a 1 "ok 1 g.breaks" "ok 2 g.skips" "ok 3 g.goes" "not ok 4 g.mends" "not ok 5 g.stays" "ok 6 g.same"
	prints b 0 "ok 1 g.one"
	runner
	mv stdout old
	rm -r tree
	prints a 1 "not ok 1 g.breaks" "ok 2 g.skips # SKIP why" "ok 3 g.mends" "not ok 4 g.stays" "ok 5 g.same" "ok 6 g.new"
	runner
	mv stdout new
}

# saved FILTER...
saved() {
	two_runs
	"$@" <old >old.saved
	"$@" <new >new.saved
	runner --compare old.saved new.saved
	assert_status 1
	assert_file stdout <<-END
		Newly failing: 1
		  perf:a:g.breaks
		Newly skipped: 1
		  perf:a:g.skips
		Missing: 3
		  perf:a:g.goes
		  perf:b
		  perf:b:g.one
		Fixed: 1
		  perf:a:g.mends
	END
}

only_fixes_pass() {
	prints a 1 "not ok 1 g.mends"
	runner
	mv stdout old
	prints a 0 "ok 1 g.mends"
	runner
	mv stdout new
	runner --compare old new
	assert_status 0
	assert_line "Fixed: 2"
}

cut_off() {
	two_runs
	sed '/^ok 2 selftests/,$d' old >short
	printf 'ok 2 selftests: perf: b' >>short
	runner --compare short short
	assert_status 1
	assert_line "short is incomplete: it has 1 of 2 results"
	tail -n +3 old >headless
	runner --compare old headless
	assert_status 1
	assert_line "headless is incomplete: it lacks the start of the run"
}

not_a_log() {
	two_runs
	runner --compare old "$TOP/LICENSE"
	assert_refused "holds no TAP"
	runner --compare old absent
	assert_refused "cannot read absent"
	runner --compare old
	assert_refused "needs two saved runs"
}

check "plain logs" saved cat
check "CRLF and a byte order mark" saved sed '1s/^/\xef\xbb\xbf/; s/$/\r/'
check "UTF-16" saved iconv -t UTF-16
check "kernel time stamps" saved sed 's/^/[   12.345678] /'
check "dates" saved sed 's/^/2026-01-02T03:04:05.678Z /'
check "times in brackets, and colour" saved sed 's/^/[03:04:05] \x1b[0m/'
check "kernel lines between and behind" saved sed 's/g.breaks$/&[    1.000000] not ok/; a <6>[    2.000000] eth0: link up'
check "LAVA's own log" saved sed 's/.*/- {"dt": "2026-01-02T03:04:05.678", "lvl": "target", "msg": "&"}/'
check "failures that Linaro's script repeats" saved sed '$a <LAVA_SIGNAL_STARTTC a>\n1..9\n<LAVA_SIGNAL_ENDTC a>'
check "fixes alone exit 0" only_fixes_pass
check "a cut-off log is incomplete" cut_off
check "what is no log is refused" not_a_log
finish
