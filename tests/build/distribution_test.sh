#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# The suite passes when it is built as distributions build their packages.
#
# LTO compiles the library anew for each binary, so this takes only those that depend on the shape
# of their own code: its assembly, its frames, and the functions that it probes.
. "$(dirname "$0")/../lib.sh"
. "$TOP/tests/suite/verdicts.sh"

unset ARCH CROSS_COMPILE LLVM CC

tests='counting_tests-enable_test counting_tests-probe_user_test sampling_tests-callchain_test
	unwind-frames_test unwind-leaf_test'

# Those of Debian, Fedora, Ubuntu and Arch together.
hardening='-U_FORTIFY_SOURCE -D_FORTIFY_SOURCE=3 -fstack-protector-strong -fexceptions -fno-plt'
case $(uname -m) in
x86_64) hardening="$hardening -fstack-clash-protection -fcf-protection" ;;
aarch64) hardening="$hardening -mbranch-protection=standard" ;;
esac

# passes COMPILER LTO-FLAG
passes() {
	need "$1"
	run make -s -C "$TOP" -j"$(nproc)" OUTPUT="$PWD/tree" CC="$1" ONLY="$(echo "$tests" | xargs)" \
		USERCFLAGS="-O2 -g0 -Werror $2 $hardening" USERLDFLAGS="-Wl,-z,relro,-z,now,--as-needed"
	assert_status 0
	# shellcheck disable=SC2086
	run tree/run_tests.sh $tests
	assert_verdicts same
	assert_lacks libunwind-dev
}

# shellcheck disable=SC2086
plain_run $tests
check "gcc, with LTO and hardening" passes gcc -flto=auto
check "clang, with LTO and hardening" passes clang -flto=thin
finish
