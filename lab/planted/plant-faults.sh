#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# Run in a kernel tree by kernel.sh: plants the faults, and lists them in planted.list.
set -eu

TOP=$(cd "$(dirname "$0")/../.." && pwd -P)
. "$TOP/lab/planted/switch.sh"
export LC_ALL=C

: >planted.list
for name in core.c ring_buffer.c callchain.c hw_breakpoint.c; do
	file=kernel/events/$name
	cp -p "$file" "$file.pristine"
	first=$(($(wc -l <planted.list) + 1))
	{
		declare_switch
		awk -v name="$name" -v first="$first" -v list=planted.list -f "$TOP/lab/planted/faults.awk" "$file.pristine"
	} >"$file"
done
define_switch
