#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# "make bench-build": the CPU time of a first build, beside that of the release.
. "$(dirname "$0")/lib.sh"

# measure NAME SOURCE: sets each, the CPU's milliseconds for one test.
measure() {
	plain CCACHE_DISABLE=1 /usr/bin/time -f '%U %S' -o "$work/cpu" make -s -C "$2" OUTPUT="$work/build-$1" all
	tests=$(wc -l <"$work/build-$1/kselftest-list.txt")
	each=$(awk -v tests="$tests" '{ printf "%d", 1000 * ($1 + $2) / tests }' "$work/cpu")
	echo "first build of $1: $((each * tests / 1000)) CPU-seconds for $tests tests, $each ms each"
}

need /usr/bin/time
unpack_release
measure "$RELEASE" "$work/release"
before=$each
measure today "$TOP"
echo "  $(ratio "$each" "$before") times as long for each test"
