/* SPDX-License-Identifier: GPL-2.0-only */
/* What a CPU's PEBS records hold, and the ways in which the driver collects them. */
#ifndef SAMPLING_TESTS_SUPPORT_X86_PEBS_H
#define SAMPLING_TESTS_SUPPORT_X86_PEBS_H

#include "harness/lib/sampler.h"

/* Whether software can choose the groups of a record, as on Ice Lake and later; and a skip if not. */
bool has_adaptive_pebs(const struct pmu *core);
void require_adaptive_pebs(const struct pmu *core);
/* Skips where a record has only the basic group, with no registers or operand, as in a KVM guest. */
void require_full_pebs_records(const struct pmu *core);
/* A PEBS event for instructions, with the address and the registers of marked_loop.h. */
struct event require_marked_pebs(const struct pmu *core, u64 period);

/* A PEBS event that sysfs lists, such as mem-loads. */
struct event require_pebs_alias(const struct pmu *core, const char *name, u64 period,
				u64 sample_type);
#define ATOM_STORE_LATENCY 0x06d0 /* what mem-stores is on a small core */
/* Golden Cove gives a load's source only while mem-loads-aux counts too. Returns a group_fd. */
int open_auxiliary_leader(const struct pmu *core);

/* The rules are those of intel_pmu_hw_config(). */
enum collection {
	RELOADED_BY_DRIVER, /* each record has an interrupt, whose handler starts the next period */
	RELOADED_BY_CPU, /* each has an interrupt too */
	BATCHED, /* they wait in the CPU's buffer, unless the event asks for what no record has */
};

struct event collected(struct event event, enum collection collection);

/* Skips if an enabled event has found no counter. Goldmont has PEBS on only one. */
void require_pebs_counter(const struct event *event);

/* A turn is so many periods of the marked loop, for an event that counts instructions. */
#define TURN_PERIOD 20011
#define TURN_PERIODS 8
int run_marked_turn(void *unused);
/* @samples, which @sampler has taken, are those of so many turns. */
void expect_turns(int turns, const struct sampler *sampler, u64 samples);

#endif
