#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# Tests that were written against a release still build, unchanged, and their cases still exist.
. "$(dirname "$0")/../lib.sh"
built=$OUTPUT
KSELFTEST_DIR=${KSELFTEST_DIR:-$OUTPUT/obj/kselftest}
. "$TOP/tests/build/copy.sh"

RELEASE=c572b8a
folders='counting_tests event_code_tests sampling_tests maps unwind nvme'
tree=$SCRATCH/tree

prepare() {
	need git
	git -C "$TOP" cat-file -e "$RELEASE" 2>/dev/null || skip "needs the project's git history"
	[ ! -d "$tree" ] || return 0
	mkdir "$tree"
	git -C "$TOP" ls-files --cached --others --exclude-standard -- . ':!*_test.c' | tar -C "$TOP" -cf - -T - | tar -C "$tree" -xf -
	for folder in $folders; do
		git -C "$TOP" archive "$RELEASE" "$folder/*_test.c" | tar -C "$tree" -xf -
	done
}

builds() {
	prepare
	run make -s -C "$tree" -j2 USERCFLAGS="-O0 -g0 -Werror"
	assert_status 0
}

cases_of() {
	for test in "$1"/perf/*_test; do
		"$test" -l | sed "s/^/${test##*/}:/"
	done | sort
}

keeps_its_cases() {
	builds
	cases_of "$tree/build" >released
	cases_of "$built" >now
	[ "$(wc -l <released)" -ge 1000 ] || fail "the release has too few cases"
	assert_eq "" "$(comm -23 released now)" "the cases that are gone"
}

# The tests of other architectures are only compiled.
compiles_for() {
	prepare
	need "$2-gcc"
	cd "$tree"
	run "$2-gcc" -std=gnu11 -D_GNU_SOURCE -D__SANE_USERSPACE_TYPES__ -I. -Icompat -isystem "$KSELFTEST_DIR" \
		-Werror -fsyntax-only ./*/"$1"/*_test.c
	assert_status 0
}

every_header_is_there() {
	prepare
	for header in $(git -C "$TOP" ls-tree -r --name-only "$RELEASE" | grep '\.h$' | grep -v '^harness/supervisor/'); do
		[ -f "$TOP/$header" ] || [ -f "$TOP/compat/$header" ] || fail "$header is gone"
	done
}

steps_still_count() {
	cat >steps_model_test.c <<-'END'
		#include "harness/test.h"
		TEST(only_a_step) { ASSERT_OK(0); }
		TEST(nothing) {}
		TEST_HARNESS_MAIN
	END
	cc -D_GNU_SOURCE -I"$TOP" -I"$TOP/compat" -isystem "$KSELFTEST_DIR" steps_model_test.c \
		"$built/obj/libperf-selftests.a" -pthread -o steps
	run ./steps
	assert_line "ok 1 global.only_a_step"
	assert_line "not ok 2 global.nothing"
}

check "a released test's ASSERT_OK is still a check" steps_still_count
check "the released tests build" builds
check "each released case is still there" keeps_its_cases
check "the released POWER tests compile" compiles_for powerpc powerpc64le-linux-gnu
check "each released header is still there" every_header_is_there
finish
