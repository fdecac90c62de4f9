// SPDX-License-Identifier: GPL-2.0-only
/* The controllers in sysfs, as PMUs. */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

#include "nvme/pmu.h"
#include "pmu/dir.h"
#include "pmu/file.h"

#define CONTROLLERS_MAX 0x10000

static int add_controller(struct pmus *pmus, unsigned int number)
{
	struct pmu *pmu;
	char text[32];
	int err = 0;

	snprintf(text, sizeof(text), "nvme_nvme%u", number);
	pmu = pmus_add(pmus, text);
	if (!pmu)
		return -ENOMEM;
	pmu->type = NVME_PMU_TYPE + number;
	pmu->provider = &nvme_provider;
	for_each_item(field, nvme_fields) {
		snprintf(text, sizeof(text), "config=0x%llx", field->config);
		err = err ?: pmu_add_alias(pmu, field->name, text, field->unit, field->scale);
	}
	return err;
}

/* Controllers are named nvmeN. */
static int add_if_controller(void *pmus, int dir, const char *name)
{
	long number;

	if (strncmp(name, "nvme", 4) || !name[4] || name[4 + strspn(name + 4, "0123456789")])
		return 0;
	number = strtol(name + 4, NULL, 10);
	return number < CONTROLLERS_MAX ? add_controller(pmus, number) : 0;
}

static int compare_types(const void *left, const void *right)
{
	const struct pmu *a = left, *b = right;

	return (a->type > b->type) - (a->type < b->type);
}

int nvme_add_pmus(struct pmus *pmus)
{
	size_t before = pmus->nr;
	int err = dir_each(sysfs_open_dir("class/nvme"), add_if_controller, pmus);

	if (pmus->nr > before)
		qsort(pmus->list + before, pmus->nr - before, sizeof(*pmus->list), compare_types);
	return err ?: (int)(pmus->nr - before);
}
