# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=sh
# A copy of the project with one test, which builds quickly.

unset KSRC ARCH CROSS_COMPILE LLVM CC INSTALL_PATH FORMAT OUTPUT

copy_to() {
	mkdir -p "$1/counting_tests"
	(cd "$TOP" && cp -R Makefile run_tests.sh settings compat defects harness nvme pmu runner tools "$1")
	rm "$1"/nvme/*_test.c
	cp "$TOP/counting_tests/times_test.c" "$1/counting_tests"
}
