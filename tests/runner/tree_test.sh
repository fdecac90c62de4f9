#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# The script finds its tree from anywhere, and needs no more than busybox.
# Mocks are quoted scripts, and check calls the cases:
# shellcheck disable=SC2016,SC2119,SC2317

# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"
# shellcheck source=tests/runner/tree.sh
. "$TOP/tests/runner/tree.sh"

# passes COMMAND...
passes() {
	run "$@"
	assert_status 0
	assert_line "ok 1 selftests: perf: a"
}

moved() {
	mock a
	mv tree "a b*"
	chmod -R a-w "a b*"
	passes "$PWD/a b*/run_kselftest.sh"
	(cd "a b*" && CDPATH=/ sh run_tests.sh) | cmp - stdout
}

through_links() {
	mock a
	mkdir bin
	ln -s ../tree/run_tests.sh bin/first
	ln -s first bin/second
	passes bin/second
	passes env PATH="$PWD/bin:$PATH" second
}

unprivileged_and_read_only() {
	mock a
	chmod -R a-w,a+rX tree
	if [ "$(id -u)" = 0 ]; then
		need setpriv
		chmod a+rx "$SCRATCH" .
		set -- setpriv --reuid 65534 --regid 65534 --clear-groups
	fi
	passes "$@" tree/run_tests.sh
	run "$@" tree/run_tests.sh -s
	assert_refused "output.log: Permission denied; use -p DIR"
}

source_tree() {
	mock a
	mkdir -p src/runner
	cp "$TOP/run_tests.sh" src/
	passes env OUTPUT="$PWD/tree" src/run_tests.sh
	passes env OUTPUT=../tree src/run_tests.sh
	run env OUTPUT= src/run_tests.sh
	assert_refused "nothing is built in src/build: run make"
	mv tree src/build
	passes env OUTPUT= src/run_tests.sh
}

installed_tree_ignores_output() {
	mock a
	passes env OUTPUT=/nonexistent tree/run_tests.sh
}

lacks() {
	mock a
	rm "tree/$1"
	runner
	assert_refused "tree/$1 is missing"
}

# same_under SHELL...: with a PATH that holds busybox's readlink at most.
same_under() {
	need "$1"
	mock a 'echo "ok 1 x # SKIP why"'
	mock b 'exit 1'
	runner
	mv stdout expected
	mkdir bin
	ln -s "$(command -v busybox || command -v readlink)" bin/readlink
	ln -s tree/run_tests.sh link
	shell=$(command -v "$1")
	shift
	run env PATH="$PWD/bin" "$shell" "$@" ./link
	assert_status 1
	assert_file stdout <expected
}

check "moved to a path with a space and a star" moved
check "through symbolic links" through_links
check "read-only, as an ordinary user" unprivileged_and_read_only
check "the source tree uses OUTPUT or build" source_tree
check "an installed tree ignores OUTPUT" installed_tree_ignores_output
check "a missing list is named" lacks kselftest-list.txt
check "a missing supervisor is named" lacks perf/supervisor
check "dash" same_under dash
check "busybox alone" same_under busybox sh
finish
