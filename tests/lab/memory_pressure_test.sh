#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# Counts of page faults in a guest with two NUMA nodes, eager balancing, swap and migration.
. "$(dirname "$0")/../lib.sh"

under_pressure() {
	[ "$(uname -m)" = x86_64 ] || skip "needs an x86-64 host, whose programs the guest can run"
	cc -static -s -o move_pages "$OUTPUT/obj/tests/tools/move_pages.o" "$OUTPUT/obj/libperf-selftests.a"
	cat >machine <<-END
		like x86_64
		options="\$options -smp 2,sockets=2"
		options="\$options -object memory-backend-ram,id=m0,size=256M -numa node,cpus=0,memdev=m0"
		options="\$options -object memory-backend-ram,id=m1,size=256M -numa node,cpus=1,memdev=m1"
		modules="\$modules zram"
		guest_file "$PWD/move_pages"
		may_skip 'needs its pages left alone*'
		in_guest 'echo 64M >/sys/block/zram0/disksize; mkswap /dev/zram0; swapon /dev/zram0'
		in_guest 'echo 1 >/proc/sys/kernel/numa_balancing; mount -t debugfs none /sys/kernel/debug'
		# The default size of a scan puts a floor of 100 ms under its period, and few cases run for so long.
		in_guest 'for knob in size_mb delay_ms period_min_ms period_max_ms; do echo 1 >/sys/kernel/debug/sched/numa_balancing/scan_\$knob; done'
		in_guest 'after_tests() { grep -E "^(pswpout|numa_pte_updates|pgmigrate_success) " /proc/vmstat | sed "s/^/# /"; }'
		in_guest 'move_pages &'
	END
	run "$TOP/lab/run" --logs logs ./machine counting_tests-exec_test counting_tests-prctl_test \
		sampling_tests-inherited_sample_test sampling_tests-callchain_test
	grep -B6 '^# not ok' stdout | head -n 60
	assert_status 0
	[ "$(grep -c '^# ok [^#]*$' stdout)" -ge 10 ] || fail "fewer than 10 cases passed"
	for counter in pswpout numa_pte_updates pgmigrate_success; do
		grep -aq "^# $counter [1-9]" stdout || fail "$counter stayed 0"
	done
}

check "no case fails while its pages are balanced, moved and swapped" under_pressure
finish
