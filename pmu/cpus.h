/* SPDX-License-Identifier: GPL-2.0-only */
/* Sets of CPUs. They may have holes: never assume that CPUs 0 to n-1 are online. */
#ifndef PMU_CPUS_H
#define PMU_CPUS_H

#include "pmu/abi.h"

#define CPUS_MAX 8192

struct cpus {
	unsigned long bits[CPUS_MAX / (8 * sizeof(unsigned long))];
};

#define for_each_cpu(cpu, cpus) \
	for (int cpu = cpus_next(cpus, -1); cpu >= 0; cpu = cpus_next(cpus, cpu))

/* Parses the kernel's list form, such as "0,2-3". */
int cpus_parse(struct cpus *cpus, const char *list);
int cpus_read_at(struct cpus *cpus, int dir, const char *path);

int cpus_online(struct cpus *cpus);
int cpus_possible(struct cpus *cpus);
/* The online CPUs that the caller may run on. */
int cpus_allowed(struct cpus *cpus);

/* @cpu must be below CPUS_MAX. */
void cpus_add(struct cpus *cpus, unsigned long cpu);
bool cpus_has(const struct cpus *cpus, int cpu);
int cpus_count(const struct cpus *cpus);
/* The lowest CPU above @after, or -1. */
int cpus_next(const struct cpus *cpus, int after);

/* Moves the calling thread to @cpu and keeps it there. */
int cpu_pin(int cpu);

#endif
