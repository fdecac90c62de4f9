#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# pmu-explain, at the prompt.
. "$(dirname "$0")/../lib.sh"

explain() {
	run "$OUTPUT/pmu-explain" "$@"
}

on_a_mock() {
	pmu=sys/bus/event_source/devices/cpu
	mkdir -p "$pmu/format" "$pmu/events"
	echo 4 >"$pmu/type"
	echo config:8-15 >"$pmu/format/umask"
	echo umask=4 >"$pmu/events/slots"
	SYSFS_PATH=$PWD/sys explain 'cs,{instructions,r8000}:u'
	assert_status 0
	assert_file stdout <<-END
		leader=0 type=1 config=0x3 config1=0x0 name=cs
		leader=1 type=4 config=0x400 config1=0x0 name=slots:u
		leader=1 type=0 config=0x1 config1=0x0 name=instructions:u
		leader=1 type=4 config=0x8000 config1=0x0 name=r8000:u
	END
	assert_contains 'for the kernel as cs,{slots:u,instructions:u,r8000:u}' stderr
	SYSFS_PATH=$PWD/sys explain 'cs,{slots,r8000}'
	assert_file stderr </dev/null
	explain '{cs,faults:D}'
	assert_contains 'column 5: D and e go to the leader' stderr
}

opens() {
	explain --open '{cs,faults}:u'
	assert_status 0
	explain --open '{software/config=999/,cs}:u,faults:u'
	assert_status 1
	assert_file stdout <<-END
		leader=0 type=1 config=0x3e7 config1=0x0 name=software/config=999/u open=ENOENT
		leader=0 type=1 config=0x3 config1=0x0 name=cs:u open=no-leader
		leader=2 type=1 config=0x2 config1=0x0 name=faults:u open=ok
	END
}

gives_causes() {
	explain --open 'software/config=999/u'
	assert_contains 'column 1: ENOENT: no PMU of this machine has such an event' stderr
	explain --open 'cs:u,cs/freq=1000000000/u'
	assert_contains 'column 6: EINVAL: it opens without its period or freq' stderr
}

points_at_the_error() {
	explain cs,fuults
	assert_status 2
	assert_file stderr <<-END
		pmu-explain: column 4: unknown event 'fuults'; did you mean 'faults'?
		  cs,fuults
		     ^
	END
}

bad_usage() {
	explain
	assert_status 2
	SYSFS_PATH=/absent explain cs
	assert_status 2
	assert_contains "/absent: ENOENT" stderr
}

check "it prints the events in the order of opening" on_a_mock
check "--open gives the kernel's verdict on each" opens
check "--open gives the likely cause of a refusal" gives_causes
check "an error has its column and the nearest name" points_at_the_error
check "bad usage is named" bad_usage
finish
