#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# The hardware tests' decisions, on a mock sysfs. This says nothing about any PMU driver.
#
# A mock core PMU has the software PMU's type. Its "cycles" are then the task clock, which
# counts; or the dummy event, which opens, runs and reads 0, as a dead counter does.
. "$(dirname "$0")/../lib.sh"

ALIVE=1 DEAD=9 UNKNOWN=999
ALIVE_TEST=$OUTPUT/perf/counting_tests-hardware_alive_test
COUNT_TEST=$OUTPUT/perf/counting_tests-hardware_count_test

# mock_pmu NAME [CONFIG [CPUS]]
mock_pmu() {
	export SYSFS_PATH="$PWD/sys"
	pmu=$SYSFS_PATH/bus/event_source/devices/$1
	mkdir -p "$pmu/events"
	echo 1 >"$pmu/type"
	[ -z "${2:-}" ] || echo "config=$2" | tee "$pmu/events/cpu-cycles" >"$pmu/events/instructions"
	[ -z "${3:-}" ] || echo "$3" >"$pmu/cpus"
}

# Sets $big and $small to two CPUs that we may use.
two_cpus() {
	need taskset
	# shellcheck disable=SC2046
	set -- $(sed -n 's/^Cpus_allowed_list://p' /proc/self/status | tr ',-' '  ')
	[ $# -ge 2 ] || skip "needs 2 CPUs"
	big=$1 small=$2
}

# Runs every hardware test, and leaves the results of their cases in the file "cases".
run_hardware_tests() {
	for binary in "$OUTPUT"/perf/*-hardware_*_test; do
		"$binary" || :
	done >log
	grep -E '^(not )?ok ' log >cases
	[ "$(wc -l <cases)" -ge 30 ] || fail "fewer than 30 cases ran"
}

no_pmu() {
	mock_pmu software
	run_hardware_tests
	assert_eq "" "$(grep -v '# SKIP needs a core PMU, and sysfs lists none' cases)"
}

dead_counter() {
	two_cpus # for the migration test
	mock_pmu cpu "$DEAD"
	run_hardware_tests
	assert_eq "not ok 1 global.every_core_pmu_counts" \
		"$(grep -v '# SKIP the [a-z]* counter of cpu is dead' cases)"
	assert_contains "the cycles counter of cpu is dead: it opens and runs, but reads 0" log
}

live_counter() {
	mock_pmu cpu "$ALIVE"
	run "$ALIVE_TEST"
	assert_status 0
	run "$COUNT_TEST" -r core.cycles.counts_a_loop
	assert_status 0
}

unlisted_event() {
	mock_pmu cpu "$ALIVE"
	rm "$pmu/events/instructions"
	run "$COUNT_TEST" -r core.instructions.counts_a_loop
	assert_status 4
	assert_contains "needs an event for instructions, and the cpu PMU lists none"
}

refused_event() {
	mock_pmu cpu "$UNKNOWN"
	run "$COUNT_TEST" -r core.cycles.counts_a_loop
	assert_status 1
	assert_contains "cannot start an event that sysfs lists: ENOENT"
}

# The other kind's event reads 0, as it does for a task that is not on its cores.
one_kind_of_core() {
	two_cpus
	mock_pmu cpu_core "$DEAD" "$big"
	mock_pmu cpu_atom "$ALIVE" "$small"
	run taskset -c "$small" "$ALIVE_TEST"
	assert_status 0
	run taskset -c "$small" "$COUNT_TEST" -r core.cycles.counts_a_loop
	assert_status 0
	run taskset -c "$big" "$COUNT_TEST" -r core.cycles.counts_a_loop
	assert_status 4
	assert_contains "counter of cpu_core is dead"
}

each_kind_is_probed() {
	two_cpus
	mock_pmu cpu_core "$ALIVE" "$big"
	mock_pmu cpu_atom "$DEAD" "$small"
	run "$ALIVE_TEST"
	assert_status 1
	assert_contains "counter of cpu_atom is dead"
	assert_lacks "cpu_core"
}

# The task clock counts on every CPU, which no hybrid PMU may.
counting_on_the_wrong_kind() {
	two_cpus
	mock_pmu cpu_core "$ALIVE" "$big"
	mock_pmu cpu_atom "$ALIVE" "$small"
	run taskset -c "$big,$small" "$OUTPUT/perf/counting_tests-hardware_migration_test"
	assert_status 1
	assert_contains "on CPU $small, which is another PMU's"
	assert_lacks "its own"
}

check "without a core PMU, every hardware case skips" no_pmu
check "a dead counter is one failure, and the cause of every skip" dead_counter
check "a live counter passes" live_counter
check "an event that sysfs does not list is a skip" unlisted_event
check "a listed event that does not open is a failure" refused_event
check "a task on a small core gets that core's PMU" one_kind_of_core
check "each kind of core is probed" each_kind_is_probed
check "a PMU that counts on another's core is a failure" counting_on_the_wrong_kind
finish
