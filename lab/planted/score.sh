#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# Scores the suite against faults planted in kernel/events/. For "make score"; see docs/faults.md.
#
#	SAMPLE	how many faults to draw (100), or "all"
#	SEED	for the draw (1)
#	FAULTS	numbers of faults to try instead
#	GUESTS	how many to run at once (one for each CPU)
set -eu

TOP=$(cd "$(dirname "$0")/../.." && pwd -P)
here=$TOP/lab/planted
. "$TOP/lab/lib/all.sh"

SAMPLE=${SAMPLE:-100} SEED=${SEED:-1} GUESTS=${GUESTS:-$(nproc)}
TEST_SECONDS=30
case ${SAMPLE#all}$SEED$GUESTS in
*[!0-9]*) die "SAMPLE, SEED and GUESTS are whole numbers, not '$SAMPLE', '$SEED' and '$GUESTS'" ;;
esac
case ${FAULTS:-} in
*[!0-9\ ]*) die "FAULTS holds numbers and spaces, not '$FAULTS'" ;;
esac
[ "$GUESTS" -gt 0 ] || die "GUESTS must be at least 1"

# A shuffle by Park and Miller's generator, which unlike rand() is the same in every awk.
draw() {
	awk -v state="$((SEED % 2147483646 + 1))" -v wanted="$SAMPLE" -v named=" ${FAULTS:-} " '
		function next_number() { return state = state * 48271 % 2147483647 }
		named != "  " { if (index(named, " " $1 " ")) print; next }
		{ line[++nr] = $0 }
		END {
			next_number()
			for (; nr && (wanted == "all" || wanted--); line[pick] = line[nr--])
				print line[pick = 1 + next_number() % nr]
		}' "$1" | sort -n
}

journals() {
	awk "$@" -f "$here/journal.awk" "$WORK/faults" "$WORK/suite" "$state"/journal.*
}

# work WANT WORKER: boots guests until this worker's share is done.
work() {
	LOGS=$state/logs.$2
	mine=$WORK/worker$2
	mkdir -p "$LOGS" "$mine"
	trap 'stop_guest; exit 1' HUP TERM
	while journals -v want="$1" -v worker="$2" -v workers="$GUESTS" >"$mine/work" && [ -s "$mine/work" ]; do
		say "guest $2: $(wc -l <"$mine/work") left to $1"
		(cd "$mine" && echo work | cpio -o -H newc --quiet) | cat "$WORK/initramfs" - >"$mine/initramfs"
		shared=$WORK WORK=$mine
		run_guest "$mine/initramfs" $((3 * TEST_SECONDS + 30)) >>"$state/journal.$2" 2>/dev/null
		WORK=$shared
		grep -q '^@' "$LOGS/tap.log" || die "the guest did no work: see $LOGS"
	done
}

in_parallel() {
	for worker in $(seq "$GUESTS"); do
		work "$1" "$worker" &
		workers="$workers $!"
	done
	for pid in $workers; do
		wait "$pid"
	done
	workers=''
}

WORK=$(mktemp -d) workers=''
# shellcheck disable=SC2016
on_exit '[ -z "$workers" ] || kill $workers 2>/dev/null; wait; rm -rf "$WORK"'
KERNEL=$("$here/kernel.sh" faults x86 "$here/x86.config" "$here/plant-faults.sh")
list=${KERNEL%/build/*}/source/planted.list
draw "$list" >"$WORK/faults"
[ -s "$WORK/faults" ] || die "no fault is chosen, of $(wc -l <"$list")"

load_machine x86_64
in_guest "FAULTS=$(wc -l <"$list") TEST_SECONDS=$TEST_SECONDS"
in_guest "$(cat "$here/score-guest.sh")"
# Closing a probe then waits far less for RCU.
APPEND=rcupdate.rcu_expedited=1
qemu_prepare
pack_initramfs "$WORK/initramfs"
sed -n '/_model_test$/d; s/^perf://p' "$WORK/root/suite/kselftest-list.txt" >"$WORK/suite"

# What was learnt holds for as long as the faults and the tests stay the same.
state=$LAB_BUILD/score/$(cat "$list" "$WORK/root/job" "$WORK"/root/suite/perf/* | cksum | cut -d ' ' -f 1)
mkdir -p "$state"
: >>"$state/journal.1"
say "$(wc -l <"$WORK/faults") of $(wc -l <"$list") faults; the journals are in $state"
in_parallel reach
in_parallel fault
journals -v want=report
finish 0
