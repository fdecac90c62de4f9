/* SPDX-License-Identifier: GPL-2.0-only */
/* As much of an x86 instruction as a PMU needs to know. */
#ifndef SIMULATED_PMU_DECODE_H
#define SIMULATED_PMU_DECODE_H

#include "lab/simulated-pmu/types.h"

#define MAX_INSN_LENGTH 15

enum insn_kind {
	INSN_NONE,
	INSN_SIMPLE, /* it uses only registers, and cannot fault */
	INSN_COMPLEX,
	INSN_PAUSE,

	INSN_JCC,
	INSN_JMP,
	INSN_INDIRECT_JMP,
	INSN_CALL,
	INSN_INDIRECT_CALL,
	INSN_RET,

	/* The plugin is called for each of the following, whether or not it single-steps. */
	INSN_FAR, /* it may change the privilege level */
	INSN_INT,
	INSN_INT3,

	INSN_REP,
	INSN_CPUID,
	INSN_RDMSR,
	INSN_WRMSR,
	INSN_RDPMC,
	INSN_RDTSC,
	INSN_VMRUN,
	INSN_APIC_LOAD,
	INSN_APIC_STORE,
};

/* It fits the one word that QEMU passes to a callback, so no translation allocates memory. */
struct insn {
	s64 pc : 48;
	u64 length : 4;
	u64 kind : 5;
	u64 reg : 4; /* what an INSN_APIC_LOAD loads */
	u64 locked : 1; /* it has the prefix */
};

/* What an instruction costs depends on its class alone: see events.c. */
enum insn_class {
	CLASS_SIMPLE,
	CLASS_BRANCH,
	CLASS_COMPLEX,
	NR_CLASSES
};

static inline bool is_branch(struct insn insn)
{
	return insn.kind >= INSN_JCC && insn.kind <= INSN_INT3;
}

static inline bool is_watched(struct insn insn)
{
	return insn.kind >= INSN_FAR;
}

static inline bool may_fault(struct insn insn)
{
	return insn.kind != INSN_SIMPLE && insn.kind != INSN_JCC && insn.kind != INSN_JMP;
}

static inline enum insn_class class_of(struct insn insn)
{
	if (is_branch(insn))
		return CLASS_BRANCH;
	return insn.kind == INSN_SIMPLE ? CLASS_SIMPLE : CLASS_COMPLEX;
}

static inline u64 pc_after(struct insn insn)
{
	return (u64)insn.pc + insn.length;
}

/* @code is padded with zeros. With @find_apic, accesses to the local APIC get their own kinds. */
struct insn decode(u64 pc, const u8 *code, unsigned int length, bool find_apic);

#endif
