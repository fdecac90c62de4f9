#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# How many scenarios are generated, played and judged in a second, and in how much memory.
. "$(dirname "$0")/lib.sh"

need /usr/bin/time
log=$work/log

printf '%9s %6s %10s %14s %9s\n' scenarios steps 'a second' 'a CPU-second' 'peak KB'
for count in 500 5000; do
	/usr/bin/time -f '# took %e %U %S %M' "$OUTPUT/pmu-scenario" --seed 0 --count $count >"$log" 2>&1 ||
		{ cat "$log"; exit 1; }
	awk -v count=$count -F '[ :]' '
		$2 == "steps" { steps = $3 / count }
		$2 == "took" { printf "%9d %6.1f %10d %14d %9d\n", count, steps, count / $3, count / ($4 + $5), $6 }' "$log"
done
