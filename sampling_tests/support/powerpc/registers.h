/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * The PMU's control registers, as a sample carries them. Bits are numbered as IBM does, from 0 at
 * the most significant. The positions are those of the kernel's driver and its comments.
 */
#ifndef SAMPLING_TESTS_SUPPORT_POWERPC_REGISTERS_H
#define SAMPLING_TESTS_SUPPORT_POWERPC_REGISTERS_H

#include <asm/perf_regs.h>

#include "harness/expect_event.h"
#include "harness/lib/hardware.h"
#include "harness/lib/powerpc/events.h"
#include "harness/lib/powerpc/power.h"

struct field {
	const char *name;
	unsigned int reg, first, last;
};

#define BITS(reg, name, first, last) \
	((struct field){ #reg "[" name "]", PERF_REG_POWERPC_##reg, first, last })
#define REG_BIT(reg) (1ULL << PERF_REG_POWERPC_##reg)

#define MSR_HYPERVISOR BITS(MSR, "HV", 3, 3)
#define MSR_USER BITS(MSR, "PR", 49, 49)

/* Each PMC's copy of a field follows that of the one before. */
#define PER_PMC(reg, name, first, width, pmc) \
	BITS(reg, name, (first) + (width) * ((pmc)-1), (first) + (width) * (pmc)-1)

/* Every register that all supported CPUs offer, and the three that ISA 3.1 added. */
#define REGS_ISA_3_1 (REG_BIT(MMCR3) | REG_BIT(SIER2) | REG_BIT(SIER3))
#define REGS_COMMON ((2 * REG_BIT(SIAR) - 1) & ~REGS_ISA_3_1)

u64 sampled_field(const struct sample *sample, struct field field);

#define EXPECT_FIELD(expected, sample, field) check_field(HERE, expected, sample, field)
void check_field(struct place place, u64 expected, const struct sample *sample, struct field field);

/* The code of an event that counts on @pmc, 1 to 6, under emulation too. */
u64 counting_code(int pmc);

/*
 * Pins the caller to a CPU, and returns an event that samples all registers and shares them with no
 * other group. Skips unless the CPU is one of @cpus and all six counters are free.
 */
struct event stay_on_cpu_with_sampler(unsigned int cpus, u64 code);

/* @event, made to sample the branches of this PERF_SAMPLE_BRANCH_ type too. */
struct event with_branches(struct event event, u64 type);

/* Opens a group, and returns a sample that @leader took in the loop of pmu/loop.h. */
struct sample open_group_and_sample(struct event leader, const struct event *siblings, int nr);
/*
 * Pins the caller likewise, and returns a sample that shows how @code is programmed. The event need
 * not count: it is opened under a leader on PMC5, which samples.
 */
struct sample stay_on_cpu_and_sample_code(unsigned int cpus, u64 code, u64 config1);

#endif
