/* SPDX-License-Identifier: GPL-2.0-only */
/* Admin commands by the bare ioctl: what a controller offers, learnt without the library. */
#ifndef NVME_ADMIN_H
#define NVME_ADMIN_H

#include "nvme/disks.h"

#define GET_LOG_PAGE 0x02
#define STATUS_FDP_DISABLED 0x29

/* The specifications' identifier of each log, and an event in it. */
extern const struct log_facts {
	u8 id;
	const char *name, *event;
} log_facts[NR_LOGS];

/* Whether the log is mandatory, or Identify announces it. Safe on any disk. */
bool advertises(const struct disk *disk, enum log_kind log);
/* That of the disk's namespace, or else 1. */
u16 endurance_group(const struct disk *disk);

/* Asks for the log, and returns the NVMe status. That may fail, so it takes a scratch disk. */
int log_status(const struct disk *disk, enum log_kind log);
/* The same for any log identifier. */
int log_id_status(const struct disk *disk, u8 id);

/* The first scratch disk that serves the log, or skips. */
struct disk *require_log(enum log_kind log);

/* The fixture "log", with a variant for each. */
#define ALL_LOGS                                \
	TABLE_FIXTURE(log, enum log_kind log;); \
	VARIANT(log, smart, LOG_SMART);         \
	VARIANT(log, endurance, LOG_ENDURANCE); \
	VARIANT(log, fdp, LOG_FDP);             \
	VARIANT(log, error, LOG_ERROR);         \
	VARIANT(log, zones, LOG_ZONES)

#endif
