#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# How the scorer plants faults and judges a journal. No kernel is built here.
. "$(dirname "$0")/../lib.sh"

plants() {
	cat >made-up.c <<-'END'
		static int serve(struct thing *event)
		{
		@event_lock(event);
		@event_start(event); /* now */
		@check(event,
		@      event_size(event));
		@if (!event)
		@@return -ENOMEM;
		@if (event->busy)
		@@return -EBUSY;
		@values[n++] = event->id;
		@data->time = clock();
		@return -EINVAL;
		}
	END
	tr @ '\t' <made-up.c | awk -v name=x.c -v first=7 -v list=list -f "$TOP/lab/planted/faults.awk" | grep PLANTED | tr -d '\t' >planted
	assert_file planted <<-'END'
		do { if (!PLANTED(7)) event_start(event); } while (0);
		do { if (!PLANTED(8)) return -EBUSY; } while (0);
		values[n++] = (event->id) + PLANTED(9);
		data->time = (clock()) << PLANTED(10);
	END
	assert_line "8 refusal x.c:10 serve return -EBUSY;" list
}

judges() {
	for number in 1 2 3 4 5 6; do
		echo "$number call x.c:$number f$number lost();"
	done >faults
	printf '%s\n' a b flaky new >suite
	printf '@ %s\n' "reach a xxxx0x" "reach b 0xxx00" "start flaky" \
		"try 1 a" "try 1 a" \
		"try 2 a" "try 2 a" "pass 2 a" "try 2 b" "pass 2 b" \
		"try 3 a" "pass 3 a" \
		"try 4 b" >journal
	for want in reach fault report; do
		awk -v want="$want" -v worker=1 -v workers=1 -f "$TOP/lab/planted/journal.awk" faults suite journal >"$want"
	done
	echo "reach new" | assert_file reach
	printf '%s\n' "fault 4 b a" "fault 3 b" "fault 6 a" | assert_file fault
	assert_line "Left out, as it fails on the healthy kernel: flaky" report
	assert_contains "2 call    unnoticed" report
	assert_contains "5 call    unreached" report
	assert_line "Caught 1 of 6." report
}

check "the three rules plant where they fit" plants
check "a catch takes two failures, and the rest resumes" judges
finish
