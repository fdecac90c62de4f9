// SPDX-License-Identifier: GPL-2.0-only
#include <ctype.h>
#include <errno.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "pmu/cpus.h"
#include "pmu/file.h"

#define WORD_BITS (8 * sizeof(unsigned long))

void cpus_add(struct cpus *cpus, unsigned long cpu)
{
	cpus->bits[cpu / WORD_BITS] |= 1UL << (cpu % WORD_BITS);
}

int cpus_parse(struct cpus *cpus, const char *list)
{
	memset(cpus, 0, sizeof(*cpus));
	while (*list) {
		unsigned long first, last;
		char *end;

		if (!isdigit((unsigned char)*list))
			return -EINVAL;
		first = last = strtoul(list, &end, 10);
		if (*end == '-' && isdigit((unsigned char)end[1]))
			last = strtoul(end + 1, &end, 10);
		if (last < first || (*end && (*end != ',' || !end[1])))
			return -EINVAL;
		if (last >= CPUS_MAX)
			return -ERANGE;
		while (first <= last)
			cpus_add(cpus, first++);
		list = *end ? end + 1 : end;
	}
	return 0;
}

int cpus_read_at(struct cpus *cpus, int dir, const char *path)
{
	char list[5 * CPUS_MAX / 2];
	int err = file_read_at(dir, path, list, sizeof(list));

	return err < 0 ? err : cpus_parse(cpus, list);
}

static int read_system_list(struct cpus *cpus, const char *name)
{
	int dir = sysfs_open_dir("devices/system/cpu");
	int err;

	if (dir < 0)
		return dir;
	err = cpus_read_at(cpus, dir, name);
	close(dir);
	return err;
}

int cpus_online(struct cpus *cpus)
{
	return read_system_list(cpus, "online");
}

int cpus_possible(struct cpus *cpus)
{
	return read_system_list(cpus, "possible");
}

int cpus_allowed(struct cpus *cpus)
{
	return sched_getaffinity(0, sizeof(*cpus), (cpu_set_t *)cpus) ? -errno : 0;
}

bool cpus_has(const struct cpus *cpus, int cpu)
{
	return cpu >= 0 && cpu < CPUS_MAX && (cpus->bits[cpu / WORD_BITS] >> (cpu % WORD_BITS) & 1);
}

int cpus_count(const struct cpus *cpus)
{
	int count = 0;

	for_each_item(word, cpus->bits)
		count += __builtin_popcountl(*word);
	return count;
}

int cpus_next(const struct cpus *cpus, int after)
{
	for (int cpu = after + 1; cpu < CPUS_MAX; cpu++) {
		if (cpus_has(cpus, cpu))
			return cpu;
	}
	return -1;
}

int cpu_pin(int cpu)
{
	struct cpus only = {};

	if (cpu < 0 || cpu >= CPUS_MAX)
		return -EINVAL;
	cpus_add(&only, cpu);
	return sched_setaffinity(0, sizeof(only), (cpu_set_t *)&only) ? -errno : 0;
}
