#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# Counts of page faults in a guest with two NUMA nodes, eager balancing, and swap.
. "$(dirname "$0")/../lib.sh"

# attacked HOW: runs tests of the fault source under tests/tools/strays_shim.c.
attacked() {
	cat >machine <<-END
		like x86_64
		options="\$options -object memory-backend-ram,id=m0,size=256M -numa node,cpus=0,memdev=m0"
		options="\$options -object memory-backend-ram,id=m1,size=256M -numa node,cpus=1,memdev=m1"
		modules="\$modules zram"
		guest_file "$OUTPUT/tests/tools/strays_shim.so"
		in_guest 'echo 64M >/sys/block/zram0/disksize; mkswap /dev/zram0; swapon /dev/zram0'
		in_guest 'echo 1 >/proc/sys/kernel/numa_balancing; mount -t debugfs none /sys/kernel/debug'
		in_guest 'for knob in delay period_min period_max; do echo 10 >/sys/kernel/debug/sched/numa_balancing/scan_\${knob}_ms; done'
		in_guest 'export STRAYS=$1 LD_PRELOAD=/bin/strays_shim.so'
		in_guest 'reboot() { grep -E "^(pswpout|numa_pte_updates|pgmigrate_success) " /proc/vmstat; busybox reboot "\$@"; }'
	END
	run "$TOP/lab/run" --logs logs ./machine --allow-skip 'needs its pages left alone*' \
		counting_tests-inherit_family_test counting_tests-exec_test counting_tests-exclude_test \
		sampling_tests-inherited_sample_test sampling_tests-callchain_test
	grep -B6 '^# not ok' stdout | head -n 60
	assert_status 0
	[ "$(grep -c '^# ok [^#]*$' stdout)" -ge 30 ] || fail "fewer than 30 cases passed"
}

# happened COUNTER: of /proc/vmstat.
happened() {
	grep -aq "^$1 [1-9]" logs/console.log || fail "$1 stayed 0"
}

swapped() {
	attacked page_out
	happened pswpout
	happened numa_pte_updates
}

migrated() {
	attacked migrate
	happened pgmigrate_success
}

check "paged out to swap, and balanced" swapped
check "moved between the nodes" migrated
finish
