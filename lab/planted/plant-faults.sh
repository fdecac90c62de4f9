#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# Run in a kernel tree by kernel.sh: plants the faults, and lists them in planted.list.
#
# In the running kernel, /sys/module/planted/parameters/fault holds the number of the fault that is
# on, or 0. Letter N of "reached" beside it turns to "x" whenever fault N's statement is reached.
set -eu

here=$(cd "$(dirname "$0")" && pwd -P)
export LC_ALL=C

: >planted.list
for name in core.c ring_buffer.c callchain.c hw_breakpoint.c; do
	file=kernel/events/$name
	cp -p "$file" "$file.pristine"
	first=$(($(wc -l <planted.list) + 1))
	{
		cat <<-'END'
			extern int planted_fault;
			extern char planted_reached[];
			#define PLANTED(n) (planted_reached[(n) - 1] = 'x', *(volatile int *)&planted_fault == (n))
			#line 1
		END
		awk -v name="$name" -v first="$first" -v list=planted.list -f "$here/faults.awk" "$file.pristine"
	} >"$file"
done

count=$(wc -l <planted.list)
if [ "$count" -ge 1024 ]; then
	echo "error: $count faults are more than a kernel parameter can tell of" >&2
	exit 1
fi
cat >>kernel/events/callchain.c <<'END'
#include <linux/moduleparam.h>
#undef MODULE_PARAM_PREFIX
#define MODULE_PARAM_PREFIX "planted."
int planted_fault;
char planted_reached[1024];
module_param_named(fault, planted_fault, int, 0600);
module_param_string(reached, planted_reached, sizeof(planted_reached), 0600);
END
