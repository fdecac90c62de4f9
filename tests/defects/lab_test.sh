#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# A real kernel that lacks fixes gets expected failures that name them, and a lab's list reaches it.
. "$(dirname "$0")/../lib.sh"

unset PERF_SELFTESTS_STRICT PERF_SELFTESTS_KNOWN_FAILURES

# excused CASE DEFECT COMMIT
excused() {
	grep -q "^# ok [0-9]* $1 # XFAIL known kernel defect: $2: .*; backport $3\$" stdout ||
		fail "$1 is no expected failure for $2"
}

early_6_18() {
	echo 'fixed orphan-read-size' >list
	orphan=global.sibling_reads_alone_after_its_leader_is_closed
	run "$TOP/lab/run" --linux 6.18 --logs logs x86_64 --known-failures list \
		event_code_tests-capability_test 'sampling_tests-side_band_test:*.each_event_has_its_own_trailer' \
		"sampling_tests-sample_read_test:$orphan"
	! grep -q 'Debian offers no Linux' stderr || skip "the mirror serves no 6.18"
	stable=$(sed -n 's/^# runner: kernel: 6\.18\.\([0-9]*\).*/\1/p' stdout)
	[ -n "$stable" ] || fail "no 6.18 ran"
	[ "$stable" -lt 45 ] || skip "the mirror's 6.18.$stable has some of the fixes"

	excused guarded.kernel_callchain.with_every_other_capability unguarded-callchain a4573a3838ae
	excused guarded.text_pokes.with_every_other_capability unguarded-text-poke 357e8a77a501
	excused kind.ksymbol.each_event_has_its_own_trailer side-band-size b9d1fdc6f4ac
	excused kind.bpf_event.each_event_has_its_own_trailer side-band-size b9d1fdc6f4ac
	assert_eq "# not ok 1 $orphan" "$(grep '^# not ok' stdout)" "the failed cases"
	assert_contains "this kernel should have its fix, 42c5ca1f0a28"
}

check "an early 6.18 is excused for what it lacks, but not for what the lab calls fixed" early_6_18
finish
