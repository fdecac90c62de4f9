#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# Whatever a container or a CI agent puts around the suite, no case fails for it.
. "$(dirname "$0")/../lib.sh"
. "$TOP/tests/suite/verdicts.sh"

# survives LEAST COMMAND...: the command runs the suite, and at least so many cases do not skip.
survives() {
	least=$1
	shift
	need "$1"
	"$@" true 2>/dev/null || skip "this machine cannot: $*"
	run "$@" "$OUTPUT/run_tests.sh"
	assert_verdicts or_skips
	assert_ran "$least"
}

# after LEAST SHELL-COMMANDS [UNSHARE OPTION]...
after() {
	least=$1 commands=$2
	shift 2
	survives "$least" unshare "$@" sh -ec "$commands; exec \"\$@\"" -
}

skips_for() {
	cause=$1
	shift
	after 0 "$@"
	assert_contains "$cause"
}

# shellcheck disable=SC2016
with_signals() {
	survives 300 perl -MPOSIX -e '$SIG{$_} = "IGNORE" for qw(CHLD PIPE TRAP IO ALRM USR1 INT);
		$all = POSIX::SigSet->new; $all->fillset; sigprocmask(SIG_BLOCK, $all); exec @ARGV'
}

first_cpu=$(sed -n 's/^Cpus_allowed_list:[^0-9]*\([0-9]*\).*/\1/p' /proc/self/status)

plain_run
check "PID and mount namespaces" survives 300 unshare -pf --mount-proc
check "a PID namespace that shows the outer /proc" skips_for "needs /proc" : -pf
check "user, PID, cgroup, UTS and network namespaces" survives 300 unshare -UrpfCun --mount-proc
check "a time namespace" survives 300 unshare -Tf --monotonic 86400 --boottime 3600
check "a container's few capabilities" survives 300 setpriv --bounding-set -all,+chown,+kill,+setuid,+setgid
# shellcheck disable=SC2016
check "root without capabilities, who can read tracefs" after 300 \
	'mount -t tracefs none /sys/kernel/tracing || :; set -- setpriv --bounding-set -all "$@"' -m
check "no sysfs" skips_for "needs sysfs" 'mount -t tmpfs none /sys' -m
check "no /proc" skips_for "needs /proc" 'mount -t tmpfs none /proc' -m
# shellcheck disable=SC2016
check "no folder to write to" after 300 'for dir in /tmp /dev/shm; do mount --rbind $dir $dir; mount -o remount,bind,ro $dir; done' -m
check "one CPU, at the lowest priority" survives 300 taskset -c "$first_cpu" nice -n 19
check "few descriptors, a small stack and no core files" after 300 'ulimit -n 64; ulimit -s 1024; ulimit -c 0'
check "no locked memory, and no right to exceed it" after 300 'ulimit -l 0; set -- setpriv --bounding-set -ipc_lock "$@"'
check "signals ignored and blocked" with_signals
check "odd descriptors, mask and environment" after 300 \
	'exec <&- 3</dev/null 9</dev/null; umask 777; export TMPDIR=/absent HOME= LC_ALL=tr_TR.UTF-8 POSIXLY_CORRECT=1 KSFT_TAP_LEVEL=1'
check "no address randomization" survives 300 setarch -R
finish
