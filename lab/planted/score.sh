#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# Scores the suite against planted faults. For "make score"; see docs/results.md.
#
#	FOLDER	where to plant them: kernel/events (the default) or arch/x86/events
#	MACHINES where to try each, until one catches it (x86_64; for the drivers, those of the simulated PMU)
#	SAMPLE	how many faults to draw (100), or "all"
#	SEED	for the draw (1)
#	FAULTS	numbers of faults to try instead
#	TESTS	patterns for the test binaries to try (all; for the drivers, those that test the hardware),
#		or "baseline"
#	GUESTS	how many to run at once (one for each CPU)
set -eu

TOP=$(cd "$(dirname "$0")/../.." && pwd -P)
here=$TOP/lab/planted
. "$TOP/lab/lib/all.sh"
. "$TOP/lab/planted/trials.sh"

SAMPLE=${SAMPLE:-100} SEED=${SEED:-1} FOLDER=${FOLDER:-kernel/events}
FOLDER=${FOLDER%/}
case $FOLDER in
kernel/events | arch/x86/events) ;;
*) die "FOLDER is kernel/events or arch/x86/events, not '$FOLDER'" ;;
esac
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

# shellcheck disable=SC2317
report() {
	awk -f "$here/report.awk" "$WORK/drawn" "$1"
}

TOGETHER=1
begin_trials
if [ "$FOLDER" = kernel/events ]; then
	# The published scores are of a kernel without overlayfs and io_uring.
	grep -hv 'OVERLAY_FS\|IO_URING' "$TOP/config" "$CONFIGS/boot.config" "$here/x86.config" >"$WORK/options"
	set -- faults x86 "$WORK/options"
	MACHINES=${MACHINES:-x86_64}
else
	set -- driver-faults x86 lab
	MACHINES=${MACHINES:-alderlake zen4 skylake icelake sapphire-rapids zen2}
	# Under the NMI watchdog every binary reaches much of the driver, and each miss would cost whole runs.
	TESTS=${TESTS:-'*hardware* *topdown* *user_clock* *probe_callchain*'}
fi
for machine in $(words "$MACHINES"); do
	load_machine "$machine"
done
KERNEL=$(FOLDER=$FOLDER "$here/kernel.sh" "$@" "$here/plant-faults.sh")
planted=${KERNEL%/build/*}/source/planted.list
draw "$planted" >"$WORK/drawn"
[ -s "$WORK/drawn" ] || die "no fault is chosen, of $(wc -l <"$planted")"

for machine in $(words "$MACHINES"); do
	awk 'FILENAME == ARGV[1] { if ($2 == "caught") caught[$1]; next } !($1 in caught)' \
		"$WORK/outcomes" "$WORK/drawn" >"$WORK/faults"
	[ ! -s "$WORK/faults" ] || try_on "$machine" score "$planted"
done
report_both report
finish 0
