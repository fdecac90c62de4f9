#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# Where a stack dump could reach the end of user space, a case starts further down.
. "$(dirname "$0")/../lib.sh"

not_randomized() {
	need setarch
	setarch -R true || skip "this machine cannot turn off address randomization"
	run setarch -R "$OUTPUT/tests/harness/stack_gap"
	assert_status 0
}

in_32_bits() {
	need i686-linux-gnu-gcc
	echo 'int main(void) { return 0; }' | i686-linux-gnu-gcc -static -x c -o probe -
	./probe || skip "this machine runs no i386 programs"
	unset CROSS_COMPILE LLVM CC
	make -s -C "$TOP" OUTPUT="$PWD" ARCH=i386 USERCFLAGS='-O0 -g0' USERLDFLAGS=-static "$PWD/tests/harness/stack_gap"
	run tests/harness/stack_gap
	assert_status 0
}

check "without address randomization" not_randomized
check "in a 32-bit program" in_32_bits
finish
