/* SPDX-License-Identifier: GPL-2.0-only */
/* The 25 events. Each is a little-endian field of a log page. */
#ifndef NVME_FIELDS_H
#define NVME_FIELDS_H

#include "pmu/abi.h"

enum log_kind {
	LOG_SMART,
	LOG_ENDURANCE,
	LOG_FDP,
	LOG_ERROR,
	LOG_ZONES,
	NR_LOGS
};

#define LOG_PAGE_MAX 4096

/* config = log << 24 | size << 16 | offset, both in bytes. */
#define FIELD_CONFIG(log, size, offset) ((u64)(log) << 24 | (size) << 16 | (offset))
#define FIELD_LOG(config) ((enum log_kind)((config) >> 24))
#define FIELD_SIZE(config) ((size_t)((config) >> 16 & 0xff))
#define FIELD_OFFSET(config) ((size_t)((config)&0xffff))

struct nvme_field {
	const char *name;
	u64 config;
	const char *unit;
	double scale;
	bool gauge; /* it reads as it stands; a counter reads as its change while enabled */
};

extern const struct nvme_field nvme_fields[25];

/* NULL if @config is none of them. */
const struct nvme_field *nvme_field_of(u64 config);

/* 128 bits, also where the compiler has no such type. */
struct wide {
	u64 low, high;
};

struct wide field_value(const struct nvme_field *field, const u8 *page);
/* Adds @now - @then, modulo the field's width, to *@total. -EOVERFLOW past 64 bits. */
int field_add_change(const struct nvme_field *field, struct wide then, struct wide now, u64 *total);

#endif
