#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# Which kernels lab/run --tree links the test PMU into, with a fake tree and a mock for the emulator.
. "$(dirname "$0")/../lib.sh"
. "$TOP/tests/lab/mock.sh"
. "$TOP/tests/lab/fake_tree.sh"

# tree_of VERSION PATCHLEVEL: it notes the objects that it is to link in BUILD/linked, and says of them
# that they do not compile if it has a file "changed".
# shellcheck disable=SC2016
tree_of() {
	fake_tree linux
	printf 'VERSION = %s\nPATCHLEVEL = %s\n' "$1" "$2" >>linux/Makefile
	sed 's/^>/\t/' >>linux/Makefile <<-'END'
		bzImage: $(drivers-m)
		$(shell echo $(drivers-m) >$(O)/linked)
		$(drivers-m):
		>@test -f $(O)/$(@:.o=.c) -a ! -e changed
	END
}

from_tree() {
	mock_healthy_guest
	run "$TOP/lab/run" --logs logs --tree linux --build-dir out x86_64 "${1:-*-times_test}"
}

is_linked() {
	tree_of "$1" "$2"
	from_tree
	assert_status 0
	assert_contains lab/test-pmu/counters.o out/linked
	[ ! -e linux/lab ] || fail "the tree was changed"
}

is_left_out() {
	tree_of "$1" "$2"
	from_tree
	assert_status 0
	assert_eq "" "$(cat out/linked)" "what is linked"
	assert_lacks "test PMU" stderr
}

does_not_fit() {
	tree_of 7 9
	touch linux/changed
	from_tree
	assert_status 0
	assert_contains "building without it" stderr
	assert_eq "" "$(cat out/linked)" "what is linked"
}

tree_is_broken() {
	tree_of 6 12
	echo '#error broken' >>linux/kernel/events/core.c
	from_tree
	assert_status 125
	assert_lacks "test PMU" stderr
}

variant_is_for_guests() {
	tree_of 6 12
	from_tree '*-enable_test:source.test_pmu.*'
	assert_status 0
	[ ! -e /dev/perf-test-pmu ] || return 0
	run "$OUTPUT/perf/counting_tests-enable_test" -l
	assert_contains source.fault.
	assert_lacks source.test_pmu.
}

check "Linux 6.12 gets the test PMU, from outside its tree" is_linked 6 12
check "so does 7.0" is_linked 7 0
check "6.9 does not" is_left_out 6 9
check "a tree that it does not fit is tested without it" does_not_fit
check "a tree that does not build is not blamed on it" tree_is_broken
check "its variant can be selected in the lab, and is not listed elsewhere" variant_is_for_guests
finish
