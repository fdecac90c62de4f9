#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
#
# Find the built or installed tree and hand over to its supervisor, which does
# the rest. Installed as run_kselftest.sh too. See --help and docs/running.md.

die() {
	printf '%s: %s\n' "${PERF_SELFTESTS_COMMAND:-run_tests.sh}" "$1" >&2
	exit 1
}

# A package links to it by this name.
[ "${0##*/}" != perf-selftests ] || export PERF_SELFTESTS_COMMAND=perf-selftests

self=$0
if [ -L "$self" ]; then
	self=$(readlink -f -- "$self") || die "cannot follow the link $0"
fi
case $self in
*/*) tree=${self%/*} ;;
*) tree=. ;;
esac

if [ ! -e "$tree/kselftest-list.txt" ]; then
	[ -d "$tree/runner" ] || die "$tree/kselftest-list.txt is missing"
	# The source tree. As for make, a relative OUTPUT starts at its top.
	case ${OUTPUT:-} in
	/*) tree=$OUTPUT ;;
	*) tree=$tree/${OUTPUT:-build} ;;
	esac
	[ -e "$tree/kselftest-list.txt" ] || die "nothing is built in $tree: run make first"
fi

[ -x "$tree/perf/supervisor" ] || die "$tree/perf/supervisor is missing or not executable"
exec "$tree/perf/supervisor" "$tree" "$@"
