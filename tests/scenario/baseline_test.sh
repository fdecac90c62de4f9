#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# pmu-scenario --record and --against on this kernel. An edited record plays the part of another kernel.
# shellcheck disable=SC2317
. "$(dirname "$0")/../lib.sh"

scenario=$OUTPUT/pmu-scenario

# record: of a scenario whose results perf_event_open(2) gives.
record() {
	cat >steps <<-END
		t0 open e0 fault period=2 read=id sample=tid,addr
		t0 open e1 dummy reserved
		main map e0
		t0 spin
		t0 hit fault 5
		main read-short e0
		main drain e0
		main read e0
	END
	run "$scenario" --record record steps
	[ "$status" != 4 ] || skip "$(cat stderr)"
	assert_status 0
}

says_what_the_abi_does() {
	record
	assert_line "t0 open e1 dummy for=t0 reserved => EINVAL" record
	assert_line "main read-short e0 => ENOSPC" record
	assert_line "main read e0 => ok size=16 value=5 id=e0" record
	assert_line "main drain e0 => ok SAMPLE misc=0x2 addr=arena+$(getconf PAGESIZE) pid=t0 tid=t0 times=2" record
	run "$scenario" --against record
	assert_status 0
	assert_line "# scenarios:1 differ:0 kinds:0"
}

# against SED-SCRIPT STATUS [OPTION]...
against() {
	sed "$1" record >edited
	expected=$2
	shift 2
	run "$scenario" --against edited "$@"
	assert_status "$expected"
}

differences() {
	record
	against s/value=5/value=6/ 1
	assert_line "#   old: ok size=16 value=6 id=e0"
	assert_line "#   new: ok size=16 value=5 id=e0"
	"$scenario" --record again stdout
	against 's/ times=2/& LOST/' 1
	assert_line "# seed 0: a difference, cut from 8 steps to 7"
	against s/ENOSPC/ok/ 1
	against 's/value=5/value=?/; s/ pid=t0.*/ .../' 0
}

# The old kernel counts too much.
shrinks() {
	record
	against s/value=5/value=10/ 1 --ask "'$scenario' --serve | sed -u 's/ value=\([1-9]\)/ value=1\1/'"
	sed -n '/a difference/,$p' stdout >shrunk
	assert_file shrunk <<-END
		# seed 0: a difference, shrunk from 8 steps to 3
		t0 open e0 fault for=t0
		t0 hit fault 1
		main read e0
		#   old: ok size=8 value=11
		#   new: ok size=8 value=1
		# scenarios:1 differ:1 kinds:1
	END
	against s/value=5/value=10/ 4 --ask true
	assert_contains "--ask: the command's answer" stderr
	against 's/value=5/value=10/; s/^kernel .*/kernel 2.6/' 4 --ask "'$scenario' --serve"
	assert_contains "the record is of 2.6" stderr
}

# refused SED-SCRIPT STATUS TEXT
refused() {
	against "$1" "$2"
	assert_contains "$3" stderr
	assert_eq "" "$(cat stdout)" stdout
}

bad_records() {
	record
	refused '1s/1$/2/' 2 "has format 2, and this pmu-scenario reads format 1"
	refused 1d 2 "no record of pmu-scenario --record"
	refused 's/^machine .*/machine vax/' 4 "is of another machine (vax)"
	refused 's/^t0 spin/t1 spin/' 2 "step 4 of this scenario: the task is not alive"
	refused 's/^t0 spin/t0 whirl/' 2 "edited:8: expected a verb"
	refused 's/^scenarios 1/scenarios 2/' 2 "has 1 scenarios, not 2"
	truncate -s 257M huge
	run "$scenario" --against huge
	assert_contains "at most 256 MB" stderr
	size=$(wc -c <record)
	for bytes in $(seq 0 17 $((size - 2))); do
		head -c "$bytes" record >short
		run "$scenario" --against short
		assert_status 2
	done
}

as_saved_on_windows() {
	record
	against '1s/^/\xef\xbb\xbf/; s/$/ \r/' 0
}

keeps_a_file() {
	record
	cp record before
	run "$scenario" --record record steps
	assert_status 2
	assert_file record <before
}

maps_no_ring_twice() {
	printf '%s\n' 't0 open e0 dummy' 't0 open e1 dummy' 'main map e0' 'main redirect e1 e0' >shared
	for event in e0 e1; do
		{ cat shared && echo "main map $event"; } >steps
		run "$scenario" --record - steps
		assert_status 2
		assert_contains "a ring's second mapping needs --own-machine" stderr
	done
	printf '%s\n' 'main redirect e1 none' 'main map e1' | cat shared - >steps
	run "$scenario" --record - steps
	assert_status 0
}

model_refuses_the_rest() {
	record
	run "$scenario" steps
	assert_status 2
	assert_contains "steps:2: the model cannot predict this step: see --record" stderr
}

check "a record has the errnos, counts and records of the ABI" says_what_the_abi_does
check "a count, a record and an errno differ, and noise does not" differences
check "a difference is shrunk by asking the old kernel" shrinks
check "a bad, foreign, huge or cut record is refused before anything is played" bad_records
check "a record reads as people save it" as_saved_on_windows
check "a record is never written over" keeps_a_file
check "no ring is mapped twice, which could use up the allowance for good" maps_no_ring_twice
check "the model refuses what only a baseline can judge" model_refuses_the_rest
finish
