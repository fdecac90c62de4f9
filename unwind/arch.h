/* SPDX-License-Identifier: GPL-2.0-only */
/* What unwinding needs of an architecture. Make picks unwind/ARCH/registers.c. */
#ifndef UNWIND_ARCH_H
#define UNWIND_ARCH_H

#include "pmu/abi.h"

/* For sample_regs_user; 0 where there is no port. */
extern const u64 arch_unwind_regs;
/* PERF_REG_ numbers. */
extern const unsigned int arch_ip_reg, arch_sp_reg;

/* The PERF_REG_ number for one of libunwind's, or -1. */
int arch_perf_reg(int unwind_reg);

/* The bits of a saved return address that hold its signature; 0 if this machine signs none. */
u64 arch_signature_mask(void);

/*
 * Declares a function in assembly that has no landing pad, so that no call goes through the GOT.
 * Its first two arguments are in registers.
 */
#ifdef __i386__
#define CALLED_DIRECTLY __attribute__((visibility("hidden"), regparm(2)))
#else
#define CALLED_DIRECTLY __attribute__((visibility("hidden")))
#endif

/* Stores the caller's registers, as they are when this returns, by their PERF_REG_ numbers. */
CALLED_DIRECTLY void arch_capture_regs(u64 values[64]);

/* A function in assembly, without unwind tables or with them. See unwind/folder.mk about LTO. */
#define ASM_BARE_FUNCTION(name, body)                                            \
	__asm__(".pushsection .text\n.balign 16\n.globl " #name "\n.type " #name \
		", %function\n" #name ":\n" body ".size " #name ", . - " #name "\n.popsection")
#ifdef __arm__
#define ASM_FUNCTION(name, body) ASM_BARE_FUNCTION(name, ".fnstart\n" body ".fnend\n")
#else
#define ASM_FUNCTION(name, body) ASM_BARE_FUNCTION(name, ".cfi_startproc\n" body ".cfi_endproc\n")
#endif

#endif
