/* SPDX-License-Identifier: GPL-2.0-only */
/* Made-up controllers, for the model tests. */
#ifndef NVME_SUPPORT_MOCK_H
#define NVME_SUPPORT_MOCK_H

#include "nvme/backend.h"
#include "nvme/pmu.h"
#include "pmu/event_list.h"

/* Not 1, which code that skips the discovery would guess. */
#define MOCK_ENDURANCE_GROUP 7
#define MOCK_ZONED_NAMESPACE 3

/* All mock controllers show these pages. */
extern struct mock_nvme {
	u8 pages[NR_LOGS][LOG_PAGE_MAX];
	int open_error; /* -errno */
	int results[NR_LOGS]; /* of reading each log */
	bool bare; /* no endurance group and no zoned namespace */
	unsigned int commands;
} mock_nvme;

/* Puts controllers such as "nvme0 nvme1" into a mock sysfs, and returns its PMUs. */
const struct pmus *mock_controllers(const char *names);
void mock_remove_controller(const char *name);

/* Builds and opens a list on the mock's PMUs. Returns the result of opening. */
int mock_open(struct event_list *list, const char *text);

#endif
