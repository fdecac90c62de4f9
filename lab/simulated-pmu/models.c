// SPDX-License-Identifier: GPL-2.0-only
/*
 * Intel's facts are from SDM volume 3B, "Performance Monitoring", in the section of each
 * microarchitecture, and volume 4; the event codes are from its "Pre-defined Architectural
 * Performance Events" and from Intel's perfmon tables. AMD's are from the PPR of each family.
 * Any event that is not listed counts nothing.
 */
#include <string.h>

#include "lab/simulated-pmu/cpu.h"

/* clang-format off */
#define INTEL_ARCHITECTURAL_EVENTS			\
	{ 0x3c, 0x00, SIGNAL_CYCLES },			\
	{ 0x3c, 0x01, SIGNAL_REFERENCE_CYCLES },	\
	{ 0xc0, 0x00, SIGNAL_INSTRUCTIONS },		\
	{ 0xc4, 0x00, SIGNAL_BRANCHES },		\
	{ 0xc5, 0x00, SIGNAL_MISPREDICTS },		\
	{ 0x2e, 0x4f, SIGNAL_FIRST_CACHE_MISSES },	\
	{ 0x2e, 0x41, SIGNAL_LAST_CACHE_MISSES }

#define INTEL_MEMORY_EVENTS				\
	{ 0xd0, 0x81, SIGNAL_LOADS },			\
	{ 0xd0, 0x82, SIGNAL_STORES }
/* clang-format on */

static const struct event_code skylake_events[] = {
	INTEL_ARCHITECTURAL_EVENTS,
	INTEL_MEMORY_EVENTS,
	{ 0x08, 0x0e, SIGNAL_TLB_MISSES },
	{ 0x0e, 0x01, SIGNAL_INSTRUCTIONS }, /* issued uops: each instruction is one */
	{ 0x51, 0x01, SIGNAL_FIRST_CACHE_MISSES },
	{ 0xc2, 0x02, SIGNAL_INSTRUCTIONS }, /* retired uops */
	{ 0xc0, 0x01, SIGNAL_INSTRUCTIONS }, /* INST_RETIRED.PREC_DIST */
	{ 0xc4, 0x01, SIGNAL_CONDITIONAL_BRANCHES },
	{ 0xc4, 0x02, SIGNAL_CALLS },
	{ 0xc4, 0x04, SIGNAL_BRANCHES },
	{ 0xc4, 0x08, SIGNAL_RETURNS },
	{ 0xc4, 0x20, SIGNAL_TAKEN_BRANCHES },
	{ 0xcd, 0x01, SIGNAL_SLOW_LOADS },
	{},
};

/* Sunny Cove and Golden Cove. */
static const struct event_code cove_events[] = {
	INTEL_ARCHITECTURAL_EVENTS,
	INTEL_MEMORY_EVENTS,
	{ 0x08, 0x0e, SIGNAL_TLB_MISSES }, /* Sunny Cove's */
	{ 0x12, 0x0e, SIGNAL_TLB_MISSES },
	{ 0x24, 0xe1, SIGNAL_FIRST_CACHE_MISSES },
	{ 0x51, 0x01, SIGNAL_FIRST_CACHE_MISSES },
	{ 0xa4, 0x01, SIGNAL_SLOTS },
	{ 0xc4, 0x02, SIGNAL_CALLS },
	{ 0xc4, 0x08, SIGNAL_RETURNS },
	{ 0xc4, 0x11, SIGNAL_CONDITIONAL_BRANCHES },
	{ 0xc4, 0x20, SIGNAL_TAKEN_BRANCHES },
	{ 0xcd, 0x01, SIGNAL_SLOW_LOADS },
	{ 0xcd, 0x02, SIGNAL_STORES },
	{},
};

static const struct event_code gracemont_events[] = {
	INTEL_ARCHITECTURAL_EVENTS,
	INTEL_MEMORY_EVENTS,
	{ 0x08, 0x0e, SIGNAL_TLB_MISSES },
	{ 0xc2, 0x00, SIGNAL_INSTRUCTIONS }, /* retiring slots: each instruction has one */
	{ 0xc4, 0x7e, SIGNAL_CONDITIONAL_BRANCHES },
	{ 0xc4, 0xc0, SIGNAL_TAKEN_BRANCHES },
	{ 0xc4, 0xf7, SIGNAL_RETURNS },
	{ 0xc4, 0xf9, SIGNAL_CALLS },
	{ 0xd0, 0x05, SIGNAL_SLOW_LOADS },
	{ 0xd0, 0x06, SIGNAL_STORES },
	{},
};

static const struct event_code zen_events[] = {
	{ 0x40, 0x00, SIGNAL_LOADS }, /* a real CPU counts stores too */
	{ 0x45, 0xf0, SIGNAL_TLB_MISSES },
	{ 0x60, 0xc8, SIGNAL_FIRST_CACHE_MISSES },
	{ 0x60, 0xff, SIGNAL_FIRST_CACHE_MISSES },
	{ 0x64, 0x09, SIGNAL_LAST_CACHE_MISSES },
	{ 0x76, 0x00, SIGNAL_CYCLES },
	{ 0xc0, 0x00, SIGNAL_INSTRUCTIONS },
	{ 0xc1, 0x00, SIGNAL_INSTRUCTIONS }, /* ops: each instruction is one */
	{ 0xc2, 0x00, SIGNAL_BRANCHES },
	{ 0xc3, 0x00, SIGNAL_MISPREDICTS },
	{ 0xc4, 0x00, SIGNAL_TAKEN_BRANCHES },
	{ 0xc8, 0x00, SIGNAL_RETURNS },
	{ 0xd1, 0x00, SIGNAL_CONDITIONAL_BRANCHES },
	{ 0x120, 0x01, SIGNAL_REFERENCE_CYCLES }, /* cycles at P0, from Zen 4 on */
	{},
};

/* MSR_OFFCORE_RSP_0 and 1, and MSR_PEBS_FRONTEND. */
static const u32 core_event_msrs[] = { 0x1a6, 0x1a7, 0x3f7, 0 };
static const u32 atom_event_msrs[] = { 0x1a6, 0x1a7, 0 };

static const u32 client_energy[] = { MSR_PKG_ENERGY, MSR_PP0_ENERGY, MSR_DRAM_ENERGY, 0 };
static const u32 server_energy[] = { MSR_PKG_ENERGY, MSR_DRAM_ENERGY, 0 };
static const u32 zen_energy[] = { MSR_AMD_PKG_ENERGY, MSR_AMD_CORE_ENERGY, 0 };

/* The residency counters that move. The others stay at 0, as QEMU has them. */
static const u32 c6_residency[] = { MSR_CORE_C6_RESIDENCY, MSR_PKG_C6_RESIDENCY, 0 };

static const u32 skylake_uncore[] = { 0x394, 0x395, 0xe01, 0 };
static const u32 icelake_uncore[] = { 0x394, 0x395, 0 }; /* [driver] It sets no global control. */
static const u32 alderlake_uncore[] = { 0x2fde, 0x2fdf, 0x2ff0, 0 };

static const struct model skylake = {
	.name = "skylake",
	.version = 4,
	.nr_general = 4, /* as with Hyper-Threading */
	.nr_fixed = 3,
	.width = 48,
	.slots_per_cycle = 4,
	.events = skylake_events,
	.event_msrs = core_event_msrs,
	.pebs_format = 3,
	.pebs_counters = LOW_BITS(4),
	.lbr = LBR_MODEL_SPECIFIC,
	.lbr_depth = 32,
	.energy_msrs = client_energy,
	.residency_msrs = c6_residency,
	.uncore_msrs = skylake_uncore,
};

static const struct model icelake = {
	.name = "icelake",
	.version = 5,
	.nr_general = 8,
	.nr_fixed = 4,
	.width = 48,
	.slots_per_cycle = 5,
	.nr_metrics = 4,
	.events = cove_events,
	.event_msrs = core_event_msrs,
	.pebs_format = 4,
	.pebs_counters = LOW_BITS(8) | LOW_BITS(4) << FIXED,
	.pebs_without_skid = BIT(FIXED),
	.lbr = LBR_MODEL_SPECIFIC,
	.lbr_depth = 32,
	.energy_msrs = client_energy,
	.residency_msrs = c6_residency,
	.uncore_msrs = icelake_uncore,
};

/* clang-format off */
#define GOLDEN_COVE						\
	.version = 5,						\
	.nr_general = 8,					\
	.nr_fixed = 4,						\
	.width = 48,						\
	.slots_per_cycle = 6,					\
	.nr_metrics = 8,					\
	.events = cove_events,					\
	.event_msrs = core_event_msrs,				\
	.pebs_format = 4,					\
	.pebs_counters = LOW_BITS(8) | LOW_BITS(4) << FIXED,	\
	.pebs_without_skid = BIT(0) | BIT(FIXED),		\
	.pebs_has_two_latencies = true,				\
	.lbr = LBR_ARCHITECTURAL,				\
	.lbr_depth = 32,					\
	.residency_msrs = c6_residency
/* clang-format on */

static const struct model sapphire_rapids = {
	.name = "sapphire-rapids",
	GOLDEN_COVE,
	.energy_msrs = server_energy,
};

static const struct model gracemont = {
	.version = 5,
	.nr_general = 6,
	.nr_fixed = 3,
	.width = 48,
	.slots_per_cycle = 5,
	.events = gracemont_events,
	.event_msrs = atom_event_msrs,
	.core_type = 0x20,
	.pebs_format = 4,
	.pebs_counters = LOW_BITS(6) | LOW_BITS(3) << FIXED,
	.pebs_without_skid = LOW_BITS(6) | LOW_BITS(3) << FIXED,
	.pebs_lock_before_tlb = true,
	.lbr = LBR_ARCHITECTURAL,
	.lbr_depth = 32,
	.energy_msrs = client_energy,
	.residency_msrs = c6_residency,
	.uncore_msrs = alderlake_uncore,
};

static const struct model alderlake = {
	.name = "alderlake",
	GOLDEN_COVE,
	.core_type = 0x40,
	.small_core = &gracemont,
	.energy_msrs = client_energy,
	.uncore_msrs = alderlake_uncore,
};

static const struct model zen2 = {
	.name = "zen2",
	.amd = true,
	.version = 1,
	.nr_general = 6,
	.width = 48,
	.events = zen_events,
	.ibs = true,
	.energy_msrs = zen_energy,
};

static const struct model zen4 = {
	.name = "zen4",
	.amd = true,
	.version = 2,
	.nr_general = 6,
	.width = 48,
	.events = zen_events,
	.lbr = LBR_AMD_V2,
	.lbr_depth = 16,
	.ibs = true,
	.energy_msrs = zen_energy,
};

const struct model *find_model(const char *name)
{
	static const struct model *const models[] = { &skylake,	  &icelake, &sapphire_rapids,
						      &alderlake, &zen2,    &zen4 };

	for (size_t i = 0; i < ARRAY_SIZE(models); i++) {
		if (!strcmp(models[i]->name, name))
			return models[i];
	}
	return NULL;
}
