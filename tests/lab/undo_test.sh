#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# tests/runner/undo_test.sh in a guest, where it may also change a sysctl and take a CPU offline.
. "$(dirname "$0")/../lib.sh"

in_a_guest() {
	[ "$(uname -m)" = x86_64 ] || skip "needs an x86-64 host, whose programs the guest can run"
	mkdir -p src/tests/runner src/build/tests/harness src/build/perf
	cp "$TOP/run_tests.sh" "$TOP/settings" src
	cp "$TOP/tests/lib.sh" src/tests
	cp "$TOP/tests/runner/tree.sh" "$TOP/tests/runner/undo_test.sh" src/tests/runner
	cc -static -s -o src/build/tests/harness/changes "$OUTPUT/obj/tests/harness/changes.o" \
		"$OUTPUT/obj/libperf-selftests.a"
	tar -cf src.tar src
	cat >machine <<-END
		like x86_64
		guest_file "$PWD/src.tar"
		in_guest 'tar -xf /bin/src.tar; cp /suite/perf/supervisor /src/build/perf'
		in_guest 'mount -t cgroup2 none /sys/fs/cgroup'
		in_guest 'printf "#!/bin/sh\nUNDO_KINDS=\"folder cgroup probe held sysctl cpu\" exec /src/tests/runner/undo_test.sh\n" \
			>/suite/perf/counting_tests-times_test'
	END
	run "$TOP/lab/run" --logs logs ./machine -o 900 counting_tests-times_test
	assert_status 0
	assert_contains "a sysctl change is undone"
	assert_contains "a cpu change is undone"
	grep -q '^# Totals of cases: .* fail:0 .* skip:0$' stdout || fail "not every case passed"
}

check "a sysctl and an offline CPU are put back, however the run ends" in_a_guest
finish
