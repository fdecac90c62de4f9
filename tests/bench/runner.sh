#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# "make bench-runner": the suite beside perf test, and the runner beside a shell loop.
# Each pair is measured in turn, ROUNDS times, and the least time of each counts.
set -eu

ROUNDS=${ROUNDS:-5}
# perf's tests of events, records, breakpoints, maps and unwinding.
PERF_TESTS='Detect openat|mmap interface|PERF_RECORD_|Breakpoint|Watchpoint|exit events|Software clock|dummy software|Share thread maps|Track with sched_switch|Event times|backward ring|Sigtrap|dwarf unwind|bp modify'

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
trap 'exit 130' INT TERM

# timed NAME COMMAND...: notes its milliseconds, and keeps its output.
timed() {
	name=$1
	shift
	start=$(date +%s%N)
	"$@" >"$work/$name.out" 2>&1 || :
	echo $((($(date +%s%N) - start) / 1000000)) >>"$work/$name.ms"
}

least() {
	sort -n "$work/$1.ms" | head -n 1
}

ratio() {
	awk -v a="$1" -v b="$2" 'BEGIN { printf "%.2f", a / (b ? b : 1) }'
}

# mock_tree NAME COUNT PROGRAM
mock_tree() {
	mkdir -p "$work/$1/perf"
	cp "$OUTPUT/run_tests.sh" "$work/$1"
	cp "$OUTPUT/perf/supervisor" "$work/$1/perf"
	seq -f 'perf:t%g' "$2" >"$work/$1/kselftest-list.txt"
	seq -f "$work/$1/perf/t%g" "$2" | xargs -n 1 -P 2 ln "$3"
}

shell_loop() {
	for program in "$work/$1"/perf/t*; do
		"$program"
	done
}

# peak NAME: the runner's largest resident size, in kB.
peak() {
	/usr/bin/time -f %M -o "$work/peak" "$work/$1/run_tests.sh" >/dev/null || :
	tail -n 1 "$work/peak"
}

beside_perf() {
	numbers=$(perf test list 2>&1 | sed -nE "s/^ *([0-9]+): .*($PERF_TESTS).*/\1/p")
	# perf mounts tracefs and leaves it.
	private=$(! unshare -m true 2>/dev/null || echo unshare -m)
	for _ in $(seq "$ROUNDS"); do
		# shellcheck disable=SC2086
		timed perf $private perf test $numbers
		timed suite "$OUTPUT/run_tests.sh"
	done
	theirs=$(grep -c ': Ok$' "$work/perf.out" || :)
	ours=$(awk '/^# selftests: / { kernel = $NF !~ /_model_test$/ } kernel && /^# ok [^#]*$/' "$work/suite.out" | wc -l)
	echo "perf test:  $theirs passes in $(least perf) ms"
	echo "the suite:  $ours kernel cases pass in $(least suite) ms: $(ratio "$(least suite)" "$(least perf)") times as long, $(ratio "$ours" "$theirs") times the cases"
}

beside_a_loop() {
	printf '#include <stdio.h>\nint main(void) { return puts("1..1\\nok 1 tiny") < 0; }\n' | cc -O2 -x c -o "$work/tiny" -
	mock_tree few 2000 "$work/tiny"
	mock_tree many 20000 "$work/tiny"
	for _ in $(seq "$ROUNDS"); do
		timed loop shell_loop few
		timed few "$work/few/run_tests.sh"
		timed serial "$work/few/run_tests.sh" -j 1
	done
	timed many "$work/many/run_tests.sh"
	echo "shell loop: 2,000 tiny binaries in $(least loop) ms"
	echo "the runner: $(least few) ms, $(ratio "$(least few)" "$(least loop)") times as long, in $(peak few) kB"
	echo "  -j 1:     $(least serial) ms, $(ratio "$(least serial)" "$(least loop)") times as long"
	echo "  20,000:   $(least many) ms, $(ratio "$(least many)" "$(least few)") times 2,000, in $(peak many) kB"
}

floods() {
	for size in 100MB 1GB; do
		printf '#!/bin/sh\nyes "a line of output, of the usual length for one" | head -c %s\n' $size >"$work/flood"
		chmod +x "$work/flood"
		mock_tree $size 1 "$work/flood"
		rm "$work/flood"
		timed $size "$work/$size/run_tests.sh"
		echo "  $size of output: $(least $size) ms, in $(peak $size) kB"
	done
}

for program in perf /usr/bin/time cc; do
	command -v $program >/dev/null || { echo "$program is missing: run \"make setup bench\"" >&2 && exit 1; }
done
beside_perf
beside_a_loop
floods
