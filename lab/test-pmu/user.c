// SPDX-License-Identifier: GPL-2.0-only
/*
 * A user of perf inside the kernel, as KVM is for a guest's counters. An open file of the device
 * holds at most one counter, which watches the task that asked for it.
 */
#include <linux/fs.h>
#include <linux/mutex.h>
#include <linux/slab.h>

#include "lab/test-pmu/driver.h"

struct kernel_user {
	struct perf_event *event;
	atomic64_t overflows;
};

static void note_overflow(struct perf_event *event, struct perf_sample_data *data,
			  struct pt_regs *regs)
{
	atomic64_inc(event->overflow_handler_context);
}

static int create_counter(struct file *file, u64 period)
{
	struct perf_event_attr attr = {
		.size = sizeof(attr),
		.type = test_pmu_counters_type(),
		.sample_period = period,
	};
	struct kernel_user *user = kzalloc(sizeof(*user), GFP_KERNEL);
	int err;

	if (!user)
		return -ENOMEM;
	user->event = perf_event_create_kernel_counter(&attr, -1, current, note_overflow,
						       &user->overflows);
	err = PTR_ERR_OR_ZERO(user->event);
	if (err)
		kfree(user);
	else
		file->private_data = user;
	return err;
}

int test_pmu_use_counter(struct file *file, struct test_pmu_use *use)
{
	static DEFINE_MUTEX(lock);
	struct kernel_user *user;
	u64 enabled, running;

	guard(mutex)(&lock);
	user = file->private_data;
	if (!user)
		return use->call == TEST_PMU_CREATE ? create_counter(file, use->value) : -ENOENT;

	switch (use->call) {
	case TEST_PMU_READ:
		use->value = perf_event_read_value(user->event, &enabled, &running);
		return 0;
	case TEST_PMU_READ_OVERFLOWS:
		use->value = atomic64_read(&user->overflows);
		return 0;
	case TEST_PMU_PAUSE:
		use->value = perf_event_pause(user->event, use->value);
		return 0;
	case TEST_PMU_ENABLE:
		perf_event_enable(user->event);
		return 0;
	case TEST_PMU_SET_PERIOD:
		return perf_event_period(user->event, use->value);
	default:
		return -EINVAL;
	}
}

void test_pmu_release_counter(struct file *file)
{
	struct kernel_user *user = file->private_data;

	if (user)
		perf_event_release_kernel(user->event);
	kfree(user);
}
