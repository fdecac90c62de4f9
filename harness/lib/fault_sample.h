/* SPDX-License-Identifier: GPL-2.0-only */
/* One sample of a page fault, taken in user mode or in the kernel. */
#ifndef HARNESS_LIB_FAULT_SAMPLE_H
#define HARNESS_LIB_FAULT_SAMPLE_H

#include "harness/lib/recording.h"
#include "pmu/arch.h"

/* The event that samples each fault in user mode with these fields. */
struct event user_faults(u64 sample_type);
/* The same in the kernel. Skips without the privilege. */
struct event kernel_faults(u64 sample_type);
/* Sets both register masks to the instruction and stack pointers, or skips. */
struct event with_ip_and_sp(struct event event);

/* Has the kernel write to the page of WORKLOAD_FAULT, which faults. */
void fault_in_kernel(void);
/* Disables an event that has counted a fault, and faults once more to see that it has stopped. */
void stop_sampling_faults(struct recording *recording);
/* Records one fault, in the mode that @event is for, and returns its sample. */
struct record sample_a_fault(struct event event);

/* Whether samples can have a user page's frame and size. Only some architectures may say no. */
bool kernel_looks_up_pages(void);
void require_page_lookup(void);

u64 sampled_reg(const struct sample_regs *regs, int number);
/* Whether @ip can be the kernel's. Where that takes its symbols, this skips without them. */
bool is_kernel_code(u64 ip);

#endif
