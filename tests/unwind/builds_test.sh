#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# The tests of maps/ and unwind/ pass however they are compiled and linked.
. "$(dirname "$0")/../lib.sh"
. "$TOP/tests/suite/verdicts.sh"

unset ARCH CROSS_COMPILE LLVM CC

# build_and_run TREE VARIABLE...: cases that name the same TREE share its objects, and only link.
build_and_run() {
	tree=$SCRATCH/$1
	shift
	run make -s -C "$TOP" -j"$(nproc)" OUTPUT="$tree" FOLDERS="maps unwind" "$@"
	assert_status 0
	run "$tree/run_tests.sh"
	assert_verdicts or_skips
}

# results FOLDER: the result lines of its cases.
results() {
	awk -v folder="$1-" '/^# selftests: / { on = index($NF, folder) == 1 } on && sub(/^# (not )?ok /, "# ran ")' stdout
}

passes() {
	build_and_run "$@"
	assert_lacks libunwind-dev
	[ "$(results maps | grep -cv ' # ')" -ge 12 ] || fail "too few cases of maps ran"
	[ "$(results unwind | grep -cv ' # ')" -ge 30 ] || fail "too few cases of unwind ran"
}

with() {
	need "$1"
	passes "$1$2" CC="$1" USERCFLAGS="$2 -g0 -Werror" USERLDFLAGS="${3:-}"
	readelf -lS "$tree/perf/unwind-frames_test" >elf
}

stripped() {
	with "$1" -O2 -s
	assert_contains INTERP elf
	assert_lacks .symtab elf
}

static() {
	with "$1" "$2" -static
	assert_lacks INTERP elf
}

sanitized() {
	passes sanitized USERCFLAGS="-O0 -g0 -fsanitize=address,undefined -fno-sanitize-recover=all"
	assert_lacks Sanitizer
	assert_lacks "runtime error"
}

# The linker finds a file that is no library before the real one.
without_libunwind() {
	with gcc -O0
	results unwind | cut -d ' ' -f 4 >names
	echo '!' >libunwind-generic.so
	build_and_run gcc-O0 CC=gcc USERCFLAGS="-O0 -g0 -Werror" USERLDFLAGS="-L$PWD"
	results unwind | cut -d ' ' -f 4 | assert_file names
	assert_eq "" "$(results unwind | grep -v ' # SKIP')" "the cases that did not skip"
	assert_contains "install libunwind-dev"
	[ "$(results maps | grep -cv ' # ')" -ge 12 ] || fail "too few cases of maps ran"
}

plain_run maps unwind
check "gcc -O0, and skips that name the package without libunwind" without_libunwind
check "gcc -O2, stripped" stripped gcc
check "gcc -O2, static" static gcc -O2
check "clang -O2, stripped" stripped clang
check "clang -O0" with clang -O0
check "clang -O0, static" static clang -O0
check "ASan and UBSan" sanitized
finish
