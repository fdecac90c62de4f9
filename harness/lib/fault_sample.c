// SPDX-License-Identifier: GPL-2.0-only
#include <sys/syscall.h>
#include <unistd.h>

#include "harness/require.h"
#include "harness/lib/sources.h"
#include "harness/lib/fault_sample.h"
#include "harness/lib/kallsyms.h"

struct event user_faults(u64 sample_type)
{
	return sampling(require_workload(WORKLOAD_FAULT), sample_type);
}

struct event kernel_faults(u64 sample_type)
{
	struct event event = user_faults(sample_type);

	require_access(ACCESS_KERNEL);
	event.attr.exclude_kernel = 0;
	event.attr.exclude_user = 1;
	return event;
}

struct event with_ip_and_sp(struct event event)
{
	REQUIRE(arch_reg_ip >= 0, "needs this architecture's register numbers");
	event.attr.sample_regs_user = 1ULL << arch_reg_ip | 1ULL << arch_reg_sp;
	event.attr.sample_regs_intr = event.attr.sample_regs_user;
	return event;
}

void fault_in_kernel(void)
{
	void *page = (void *)workload_address(WORKLOAD_FAULT);

	ASSERT_OK(workload_drop_page());
	ASSERT_OK(ERRNO(syscall(SYS_uname, page)));
}

static void fault_for(const struct event *event)
{
	if (event->attr.exclude_user)
		fault_in_kernel();
	else
		ASSERT_OK(workload_run(WORKLOAD_FAULT, 1));
}

void stop_sampling_faults(struct recording *recording)
{
	u64 count;

	DISABLE(&recording->event);
	count = COUNT(&recording->event);
	fault_for(&recording->event);
	MUST_HOLD(count, "the event has counted no fault");
	MUST_HOLD(COUNT(&recording->event) == count, "the event counts although it is disabled");
}

struct record sample_a_fault(struct event event)
{
	struct recording recording;

	/* Room for a record of the largest size. */
	record_into(&recording, event, event.attr.sample_stack_user > 1024 ? 65536 : 4096);
	fault_for(&event);
	stop_sampling_faults(&recording);
	return NEXT_RECORD(&recording.ring, SAMPLE);
}

/* The option cannot be read, so its effect must do: the size of the page that the sample came from. */
bool kernel_looks_up_pages(void)
{
	return !arch_may_lack_fast_gup ||
	       sample_a_fault(user_faults(PERF_SAMPLE_CODE_PAGE_SIZE)).sample.code_page_size;
}

void require_page_lookup(void)
{
	REQUIRE_FEATURE(FEATURE_PAGE_LOOKUP, kernel_looks_up_pages(),
			"needs CONFIG_HAVE_GUP_FAST, which on ARM comes with CONFIG_ARM_LPAE");
}

u64 sampled_reg(const struct sample_regs *regs, int number)
{
	u64 value = 0;

	ASSERT_OK(sample_reg(regs, number, &value));
	return value;
}

bool is_kernel_code(u64 ip)
{
	if (arch_kernel_is_above_user)
		return ip > (uintptr_t)&ip;
	return ip >= kernel_symbol_address("_stext") && ip < kernel_symbol_address("_etext");
}
