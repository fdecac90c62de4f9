#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# "make bench-runner": the runner beside a shell loop, and beside the runner of the release.
. "$(dirname "$0")/lib.sh"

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

beside_a_loop() {
	printf '#include <stdio.h>\nint main(void) { return puts("1..1\\nok 1 tiny") < 0; }\n' | cc -O2 -x c -o "$work/tiny" -
	mock_tree few 2000 "$work/tiny"
	mock_tree many 20000 "$work/tiny"
	unpack_release
	plain make -s -C "$work/release" "$work/release/build/perf/supervisor" "$work/release/build/run_tests.sh"
	(OUTPUT=$work/release/build && mock_tree released 2000 "$work/tiny")
	for _ in $(seq "$ROUNDS"); do
		timed loop shell_loop few
		timed few "$work/few/run_tests.sh"
		timed released "$work/released/run_tests.sh"
		timed serial "$work/few/run_tests.sh" -j 1
	done
	timed many "$work/many/run_tests.sh"
	echo "shell loop: 2,000 tiny binaries in $(least loop) ms"
	echo "the runner: $(times_as_long few loop), in $(peak few) kB"
	echo "  $RELEASE:  $(times_as_long released loop)"
	echo "  -j 1:     $(times_as_long serial loop)"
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

need /usr/bin/time cc
beside_a_loop
floods
