// SPDX-License-Identifier: GPL-2.0-only
#include <asm/cputable.h>
#include <stdio.h>
#include <sys/auxv.h>

#include "harness/lib/powerpc/power.h"

#define SPR_PVR 287
#define PVR_FAMILY_POWER11 0x82 /* its upper half */

static const struct {
	enum power_cpu cpu;
	const char *name; /* as in caps/pmu_name */
	unsigned long isa; /* its bit of AT_HWCAP2 */
} drivers[] = {
	{ POWER9, "POWER9", PPC_FEATURE2_ARCH_3_00 },
	{ POWER10, "POWER10", PPC_FEATURE2_ARCH_3_1 },
	{ POWER11, "Power11", PPC_FEATURE2_ARCH_3_1 },
};

/* From the drawings at the top of power9-pmu.c and power10-pmu.c, in arch/powerpc/perf. */
static const struct {
	const char *name;
	struct {
		unsigned int shift, width, word;
	} power9, power10;
} fields[POWER_FIELDS] = {
	[POWER_PMCXSEL] = { "pmcxsel", { 0, 8 }, { 0, 8 } },
	[POWER_MARK] = { "mark", { 8, 1 }, { 8, 1 } },
	[POWER_RADIX_SCOPE] = { "radix_scope", {}, { 9, 1 } },
	[POWER_COMBINE] = { "combine", { 10, 2 }, { 10, 2 } },
	[POWER_UNIT] = { "unit", { 12, 4 }, { 12, 4 } },
	[POWER_PMC] = { "pmc", { 16, 4 }, { 16, 4 } },
	[POWER_CACHE_SEL] = { "cache_sel", { 20, 4 }, { 20, 2 } },
	[POWER_SDAR_MODE] = { "sdar_mode", { 50, 2 }, { 22, 2 } },
	[POWER_SAMPLE_MODE] = { "sample_mode", { 24, 5 }, { 24, 5 } },
	[POWER_THRESH_SEL] = { "thresh_sel", { 29, 3 }, { 29, 3 } },
	[POWER_THRESH_STOP] = { "thresh_stop", { 32, 4 }, { 32, 4 } },
	[POWER_THRESH_START] = { "thresh_start", { 36, 4 }, { 36, 4 } },
	[POWER_THRESH_CMP] = { "thresh_cmp", { 40, 10 }, { 0, 18, 1 } },
	[POWER_L2L3_SEL] = { "l2l3_sel", {}, { 40, 5 } },
	[POWER_SRC_SEL] = { "src_sel", {}, { 45, 2 } },
	[POWER_INVERT_BIT] = { "invert_bit", {}, { 47, 1 } },
	[POWER_SRC_MASK] = { "src_mask", {}, { 48, 6 } },
	[POWER_SRC_MATCH] = { "src_match", {}, { 54, 6 } },
};

u32 power_pvr(void)
{
	unsigned long pvr;

	/* The register is privileged, but the kernel emulates this read. */
	asm volatile("mfspr %0, %1" : "=r"(pvr) : "i"(SPR_PVR));
	return pvr;
}

/* Before Linux 6.0 a driver does not tell its name, but each has format fields of its own. */
static const char *name_from_formats(const struct pmu *pmu)
{
	if (pmu_find_format(pmu, "l2l3_sel"))
		return power_pvr() >> 16 == PVR_FAMILY_POWER11 ? "Power11" : "POWER10";
	return pmu_find_format(pmu, "sdar_mode") ? "POWER9" : "an older or generic one";
}

static const char *driver_name(void)
{
	static char text[64];
	static const char *name;
	const struct pmu *pmu;
	int err;

	if (name)
		return name;
	pmu = machine_pmu("cpu");
	if (!pmu)
		return "none";
	assert_pmu_readable(pmu);
	err = pmu_read_file(pmu, "caps/pmu_name", text, sizeof(text));
	if (err < 0 && err != -ENOENT)
		FAIL("cannot read the cpu PMU's caps/pmu_name: %s", errno_name(err));
	name = err < 0 ? name_from_formats(pmu) : text;
	return name;
}

/*
 * The driver is chosen by the real CPU, but reads a code by the ISA that the partition runs. In an
 * older CPU's mode it mixes the rules of the two, and no table here describes that.
 */
static bool in_compatibility_mode(void)
{
	for_each_item(driver, drivers) {
		if (!strcmp(driver_name(), driver->name))
			return !(getauxval(AT_HWCAP2) & driver->isa);
	}
	return false;
}

enum power_cpu power_driver(void)
{
	static enum power_cpu loaded;

	for (size_t i = 0; !loaded && i < ARRAY_SIZE(drivers); i++)
		if (!strcmp(driver_name(), drivers[i].name) && !in_compatibility_mode())
			loaded = drivers[i].cpu;
	return loaded;
}

enum power_cpu require_power(unsigned int mask)
{
	char wanted[64] = "";
	int length = 0;

	if (power_driver() & mask)
		return power_driver();
	if (mask == POWER9_UP)
		require_feature(FEATURE_POWER_DRIVER);
	else
		require_feature(mask & POWER9 ? FEATURE_POWER9_DRIVER : FEATURE_POWER10_DRIVER);
	REQUIRE(!in_compatibility_mode(),
		"needs the %s CPU in its own mode: the partition runs in an older one's",
		driver_name());
	for (size_t i = 0; i < ARRAY_SIZE(drivers); i++)
		if (drivers[i].cpu & mask)
			length += snprintf(wanted + length, sizeof(wanted) - length, "%s%s",
					   length ? " or " : "", drivers[i].name);
	SKIP(leave_case(), "needs the %s PMU driver; the loaded driver is %s", wanted,
	     driver_name());
}

struct power_layout power_layout(enum power_field field)
{
	__auto_type at =
		require_power(POWER9_UP) == POWER9 ? &fields[field].power9 : &fields[field].power10;

	return (struct power_layout){ fields[field].name, at->word, at->shift, at->width };
}

u64 power_get(const struct event *event, enum power_field field)
{
	struct power_layout at = power_layout(field);

	return event_config(event, at.word) >> at.shift & ((1ULL << at.width) - 1);
}

void power_set(struct event *event, enum power_field field, u64 value)
{
	struct power_layout at = power_layout(field);
	u64 mask = ((1ULL << at.width) - 1) << at.shift;

	if (value >> at.width)
		FAIL("%#llx does not fit the %u bits of %s", value, at.width, at.name);
	event_set_config(event, at.word,
			 (event_config(event, at.word) & ~mask) | value << at.shift);
}

struct event power_with(struct event event, enum power_field field, u64 value)
{
	power_set(&event, field, value);
	return event;
}
