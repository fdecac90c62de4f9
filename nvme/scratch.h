/* SPDX-License-Identifier: GPL-2.0-only */
/* The disks that the user gave up for exact counts, writes, removal and commands that may fail. */
#ifndef NVME_SCRATCH_H
#define NVME_SCRATCH_H

#include "nvme/disks.h"

/* All of them, claimed. Skips if none is named; fails if one is absent or in use. */
struct disks *require_scratch_disks(void);

enum disk_kind {
	DISK_PCIE, /* and not zoned */
	DISK_ZONED,
	DISK_FDP, /* with flexible data placement switched on */
	DISK_LOOP, /* the kernel's own target */
};

/* The first of that kind which has a namespace, ready to be written from its start. Or skips. */
struct disk *require_scratch(enum disk_kind kind);

/* The fixture "disk", whose cases find such a disk in self->disk. */
#define DISK_FIXTURE                                         \
	FIXTURE(disk)                                        \
	{                                                    \
		struct disk *disk;                           \
	};                                                   \
	FIXTURE_VARIANT(disk)                                \
	{                                                    \
		enum disk_kind kind;                         \
	};                                                   \
	FIXTURE_SETUP(disk)                                  \
	{                                                    \
		self->disk = require_scratch(variant->kind); \
	}                                                    \
	FIXTURE_TEARDOWN(disk)                               \
	{                                                    \
	}                                                    \
	FIXTURE_VARIANT(disk)

#define ALL_DISKS                         \
	DISK_FIXTURE;                     \
	VARIANT(disk, pcie, DISK_PCIE);   \
	VARIANT(disk, zoned, DISK_ZONED); \
	VARIANT(disk, fdp, DISK_FDP);     \
	VARIANT(disk, loop, DISK_LOOP)

#endif
