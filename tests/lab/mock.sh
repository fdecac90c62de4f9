# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=sh
# For tests of the lab that need no real boot.

# mock_guest [COMMANDS] <LINES: the x86 emulator notes its arguments in "booted", copies "kernel" and
# "initramfs", sends the lines as a guest would, and ends with the commands.
# shellcheck disable=SC2120
mock_guest() {
	mkdir -p bin
	cat >lines
	cat >bin/qemu-system-x86_64 <<-END
		#!/bin/sh
		[ "\$1" != --version ] || exec echo "QEMU emulator version 10.0.0"
		printf '%s\n' "\$@" >booted
		while [ \$# -gt 0 ]; do
			case \$1 in
			-kernel) cp "\$2" kernel ;;
			-initrd) cp "\$2" initramfs ;;
			esac
			shift
		done
		cat lines
		${1:-}
	END
	chmod +x bin/qemu-system-x86_64
	PATH=$PWD/bin:$PATH
}

# A guest in which one test passes.
mock_healthy_guest() {
	mock_guest <<-END
		lab-booted mock
		TAP version 13
		1..1
		ok 1 selftests: perf: a_test
		lab-exit 0
	END
}

# refuses TEXT ARGUMENT...: the lab says so, and boots nothing.
refuses() {
	text=$1
	shift
	mock_healthy_guest
	run "$TOP/lab/run" "$@"
	assert_status 128
	assert_contains "$text" stderr
	assert_eq "" "$(cat stdout)" stdout
	[ ! -e booted ] || fail "a guest was booted"
}

# Prints "SUITE CASE" for each failure in stdout, which must be valid XML.
junit_failures() {
	python3 -c '
import xml.etree.ElementTree as tree
for case in tree.parse("stdout").iterfind(".//testcase[failure]"):
    print(case.get("classname"), case.get("name"))'
}
