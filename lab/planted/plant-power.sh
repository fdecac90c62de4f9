#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# Run by kernel.sh in its copy of the kernel. Gives the POWER driver a switch: booted with
# planted=NAME, it lacks that check of power.checks. Without the parameter it behaves as before.
set -eu

checks=$(dirname "$0")/power.checks
common=arch/powerpc/perf/isa207-common.c
core=arch/powerpc/perf/core-book3s.c

# edit FILE EXPRESSION: returns 1 if it changes nothing.
edit() {
	before=$(cksum <"$1")
	sed -i "$2" "$1"
	[ "$(cksum <"$1")" != "$before" ]
}

no_place() {
	echo "error: found no place for \"$1\" in this kernel's POWER driver: see $checks" >&2
	exit 1
}

for file in $common $core; do
	sed -i.pristine '1a\
#include <linux/moduleparam.h>\
#include <linux/string.h>\
extern char planted[32];' "$file"
done
cat >>$common <<-END
	#undef MODULE_PARAM_PREFIX
	#define MODULE_PARAM_PREFIX ""
	char planted[32];
	module_param_string(planted, planted, sizeof(planted), 0);
END

grep -v '^#' "$checks" | while read -r name _ _ kind what; do
	chosen="if (!strcmp(planted, \"$name\"))"
	if [ "$kind" = bits ]; then
		edit $common "/^[[:space:]]*\\*maskp = /i $chosen { mask &= ~($what); value &= ~($what); }" ||
			no_place "$name"
	else
		early="/^[a-z].* ${what%=*}(.*)\$/{n;s/^{/{ $chosen return ${what#*=};/}"
		edit $common "$early" || edit $core "$early" || no_place "$name"
	fi
done
