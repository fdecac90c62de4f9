// SPDX-License-Identifier: GPL-2.0-only
/* Each software event counts what it is named for, as getrusage() does where it knows the same. */
/*
 * ABI: PERF_COUNT_SW_PAGE_FAULTS PERF_COUNT_SW_PAGE_FAULTS_MIN PERF_COUNT_SW_PAGE_FAULTS_MAJ
 * PERF_COUNT_SW_CONTEXT_SWITCHES PERF_COUNT_SW_CPU_MIGRATIONS PERF_COUNT_SW_CGROUP_SWITCHES
 * PERF_COUNT_SW_DUMMY
 */
/* ABI default: PERF_COUNT_SW_ALIGNMENT_FAULTS PERF_COUNT_SW_EMULATION_FAULTS */
#include "harness/lib/test.h"

#include <linux/magic.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/statfs.h>

#include "harness/lib/timing.h"
#include "harness/lib/cgroup.h"
#include "harness/scratch.h"
#include "pmu/mount.h"

/* Each turn of another task on the case's CPU is at least one switch away from the case. */
#define TURNS 10

static struct event open_counter(u64 config, int group_fd)
{
	struct event event = enabled(software_event(config));

	ASSERT_OPEN(&event, group_fd);
	return event;
}

/* The scheduler's events happen in the kernel. */
static struct event scheduler_event(u64 config)
{
	struct event event = software_event(config);

	require_access(ACCESS_KERNEL);
	event.attr.exclude_kernel = 0;
	event.attr.read_format = PERF_FORMAT_GROUP;
	return event;
}

static struct event open_scheduler_counter(u64 config, int group_fd)
{
	struct event event = enabled(scheduler_event(config));

	ASSERT_OPEN(&event, group_fd);
	return event;
}

TEST(fresh_page_is_a_minor_fault)
{
	struct event minor, major;

	require_workload(WORKLOAD_FAULT);
	minor = open_counter(PERF_COUNT_SW_PAGE_FAULTS_MIN, NO_GROUP);
	major = open_counter(PERF_COUNT_SW_PAGE_FAULTS_MAJ, NO_GROUP);
	ASSERT_OK(workload_run(WORKLOAD_FAULT, 9));
	EXPECT_COUNT(9, &minor);
	EXPECT_COUNT(0, &major);
}

/* A hole in a file has to be read in, except on tmpfs. */
static int folder_with_major_faults(void)
{
	int dir = (int)MUST(ERRNO(open(scratch_dir(), O_DIRECTORY | O_CLOEXEC)));
	struct statfs info;

	ASSERT_OK(ERRNO(fstatfs(dir, &info)));
	if (info.f_type != TMPFS_MAGIC)
		return dir;
	dir = mount_detached("ramfs", "");
	REQUIRE(dir != -EPERM && dir != -ENOSYS,
		"needs a folder that is not on tmpfs: set TMPDIR, or run as root");
	return MUST(dir);
}

/* mm_account_fault() feeds both the events and getrusage(), so they must agree. */
TEST(page_that_is_read_in_is_a_major_fault)
{
	int file = (int)MUST(
		ERRNO(openat(folder_with_major_faults(), "holes", O_RDWR | O_CREAT, 0600)));
	size_t page = getpagesize(), size = 5 * page;
	struct rusage before, after;
	struct event minor, major;
	volatile char *holes;

	require_workload(WORKLOAD_FAULT);
	ASSERT_OK(ERRNO(ftruncate(file, size)));
	holes = mmap(NULL, size, PROT_READ, MAP_SHARED, file, 0);
	/* No readahead, so that each page takes a fault of its own. */
	ASSERT_OK(ERRNO(madvise((void *)holes, size, MADV_RANDOM)));
	minor = open_counter(PERF_COUNT_SW_PAGE_FAULTS_MIN, NO_GROUP);
	major = open_counter(PERF_COUNT_SW_PAGE_FAULTS_MAJ, NO_GROUP);
	getrusage(RUSAGE_THREAD, &before);
	for (size_t at = 0; at < size; at += page)
		(void)holes[at];
	getrusage(RUSAGE_THREAD, &after);
	REQUIRE(after.ru_majflt > before.ru_majflt,
		"needs a file system that reads holes in: set TMPDIR");
	EXPECT_COUNT(after.ru_majflt - before.ru_majflt, &major);
	EXPECT_COUNT(after.ru_minflt - before.ru_minflt, &minor);
}

/*
 * A switch can come between any two calls, so one pair of getrusage() lies inside the reads and one
 * outside.
 */
TEST(context_switches_agree_with_getrusage)
{
	u64 outer, inner, count;
	struct event event;
	struct child other;

	stay_on_cpu();
	ASSERT_OK(child_fork(&other));
	event = open_scheduler_counter(PERF_COUNT_SW_CONTEXT_SWITCHES, NO_GROUP);
	outer = thread_switches();
	count = COUNT(&event);
	inner = thread_switches();
	for (int round = 0; round < TURNS; round++)
		ASSERT_OK(child_run(&other, WORKLOAD_FAULT, 0));
	inner = thread_switches() - inner;
	count = COUNT(&event) - count;
	EXPECT_LE(TURNS, count);
	EXPECT_BETWEEN(inner, thread_switches() - outer, count);
}

/*
 * The kernel counts it when the task next gets a CPU. The sleep adds a switch that is no migration.
 */
TEST(each_move_is_one_migration)
{
	struct event event;
	int cpus[2];

	require_cpus(cpus, 2);
	event = scheduler_event(PERF_COUNT_SW_CPU_MIGRATIONS);
	ASSERT_OPEN(&event, NO_GROUP);
	/* A move while the event is disabled uses up the mark that DEFECT_STALE_MIGRATION may leave. */
	ASSERT_OK(cpu_pin(cpus[1]));
	ASSERT_OK(cpu_pin(cpus[0]));
	ENABLE(&event);
	for (int move = 1; move <= 5; move++) {
		ASSERT_OK(cpu_pin(cpus[move % 2]));
		usleep(10);
		EXPECT_COUNT(move, &event);
	}
}

/* Returns a group that counts context switches, and then cgroup switches. */
static struct event open_switch_group(void)
{
	struct event leader = scheduler_event(PERF_COUNT_SW_CONTEXT_SWITCHES);

	ASSERT_OPEN(&leader, NO_GROUP);
	open_scheduler_counter(PERF_COUNT_SW_CGROUP_SWITCHES, leader.fd);
	ENABLE(&leader);
	return leader;
}

/* A switch is a cgroup switch if the next task is in another cgroup, as the idle task is too. */
TEST(task_alone_in_a_cgroup_leaves_it_at_each_switch)
{
	struct cgroup cgroup = cgroup_make(NULL);
	struct counts counts;
	struct event group;
	struct child other;

	stay_on_cpu();
	ASSERT_OK(child_fork(&other));
	cgroup_enter(&cgroup, 0);
	group = open_switch_group();
	for (int round = 0; round < TURNS; round++)
		ASSERT_OK(child_run(&other, WORKLOAD_FAULT, 0));
	counts = COUNTS(&group);
	EXPECT_LE(TURNS, counts.member[0].value);
	EXPECT_EQ(counts.member[0].value, counts.member[1].value);
}

/* A load can come between the two tasks, but not every time. */
TEST(switch_within_a_cgroup_is_no_cgroup_switch)
{
	struct counts counts;
	struct event group;
	struct child other;

	stay_on_cpu();
	ASSERT_OK(child_fork(&other));
	group = open_switch_group();
	for (int round = 0; round < 10 * TURNS; round++)
		ASSERT_OK(child_run(&other, WORKLOAD_FAULT, 0));
	counts = COUNTS(&group);
	EXPECT_LT(counts.member[1].value, counts.member[0].value);
}

/* The first and the last only carry records. The others count traps that this work never takes. */
TABLE_FIXTURE(quiet, u64 config;);
VARIANT(quiet, dummy, .config = PERF_COUNT_SW_DUMMY);
VARIANT(quiet, alignment_faults, .config = PERF_COUNT_SW_ALIGNMENT_FAULTS);
VARIANT(quiet, emulation_faults, .config = PERF_COUNT_SW_EMULATION_FAULTS);
VARIANT(quiet, bpf_output, .config = PERF_COUNT_SW_BPF_OUTPUT);

TEST_F(quiet, ordinary_work_counts_nothing)
{
	struct event event = enabled(timed_event(variant->config));
	u64 start = wall_ns(), worked;

	ASSERT_OPEN(&event, NO_GROUP);
	ASSERT_OK(workload_run(WORKLOAD_FAULT, 5));
	usleep(10);
	worked = work_on_cpu();
	EXPECT_COUNT(0, &event);
	EXPECT_RAN_SINCE(worked, start, &event);
}

TEST_HARNESS_MAIN
