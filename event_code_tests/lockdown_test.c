// SPDX-License-Identifier: GPL-2.0-only
/*
 * lockdown=confidentiality keeps the kernel's memory secret even from root, so it refuses what
 * would show the kernel's registers. The other levels refuse nothing. Other tests skip on such a
 * refusal; this one holds it to the level that securityfs shows.
 */
#include "harness/lib/kprobe.h"
#include "harness/lib/test.h"
#include "pmu/lockdown.h"
#include "pmu/mount.h"

#define SECURITYFS "/sys/kernel/security"

/* EPERM or 0. The file lists all levels, with the current one in brackets. */
static int answer_of_the_lockdown(void)
{
	int root = access(SECURITYFS "/lsm", F_OK) ? mount_detached("securityfs", "") :
						     MUST(ERRNO(open(SECURITYFS, O_PATH)));
	char levels[128];
	int length;

	REQUIRE(root != -ENODEV && root != -EPERM && root != -EACCES && root != -ENOSYS,
		"needs securityfs: CONFIG_SECURITYFS, and mount it on " SECURITYFS);
	ASSERT_OK(root);
	length = file_read_at(root, "lockdown", levels, sizeof(levels));
	if (length == -ENOENT)
		return 0; /* the kernel runs without that security module */
	REQUIRE(length != -EACCES, "needs to read " SECURITYFS "/lockdown: run as root");
	ASSERT_OK(length);
	return strstr(levels, "[confidentiality]") ? EPERM : 0;
}

TEST(decides_on_interrupt_registers)
{
	struct event event = software_event(PERF_COUNT_SW_DUMMY);
	int error = answer_of_the_lockdown();

	event.attr.sample_regs_user = event.attr.sample_regs_intr = 1;
	EXPECT_ACCEPTED(sampling(event, PERF_SAMPLE_REGS_USER), NO_GROUP);
	EXPECT_OPEN_RESULT(error, sampling(event, PERF_SAMPLE_REGS_INTR), NO_GROUP);
	EXPECT_EQ(error == EPERM, kernel_is_locked_down());
}

TEST(decides_on_kprobes)
{
	struct event event = typed_event(require_pmu("kprobe", "CONFIG_KPROBE_EVENTS")->type, 0);
	int error = answer_of_the_lockdown();

	REQUIRE_CAPABILITY(CAP_PERFMON);
	event.attr.kprobe_func = (uintptr_t) "find_task_by_vpid";
	EXPECT_ACCEPTED(software_event(PERF_COUNT_SW_DUMMY), NO_GROUP);
	if (!error)
		assert_entry_can_be_probed(event);
	EXPECT_OPEN_RESULT(error, event, NO_GROUP);
}

TEST_HARNESS_MAIN
