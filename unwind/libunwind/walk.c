// SPDX-License-Identifier: GPL-2.0-only
/* Stepping from frame to frame, and accepting only what the tables and the stack copy prove. */
#include <errno.h>
#include <sys/mman.h>

#include "pmu/arch.h"
#include "unwind/arch.h"
#include "unwind/libunwind/target.h"

struct frame {
	unw_word_t ip, sp;
};

const char *unwind_missing(void)
{
	return arch_unwind_regs ? NULL : "x86, Arm, powerpc64le, riscv64 or s390x";
}

bool unwind_reads_signed_frames(void)
{
	return HAS_PTRAUTH_ACCESSOR;
}

/* Whether more of the stack would have held @address. Records need not show the stack's map. */
static bool is_beyond_copy(const struct target *target, u64 address)
{
	const struct map *map = maps_find(target->maps, address);

	if (address < target->sp)
		return false;
	return map ? map->prot & PROT_WRITE : !maps_find(target->maps, target->sp);
}

static bool is_caller(const struct target *target, struct frame callee, struct frame caller)
{
	if (!target_code(target, caller.ip) || target_image(target, caller.sp))
		return false;
	/* A leaf may have no frame of its own. */
	if (caller.sp == callee.sp)
		return caller.ip != callee.ip;
	/* Only a signal frame leads down, from an alternate stack to another. */
	return caller.sp > callee.sp || caller.sp < target->sp;
}

#ifdef UNW_TARGET_RISCV
/*
 * After a signal frame, libunwind 1.8 takes the interrupted instruction for a return address, and so
 * uses the tables of the one before. A new cursor takes its first instruction for what it is.
 */
static int step_cursor(struct target *target, unw_cursor_t *cursor)
{
	bool leaves_handler = unw_is_signal_frame(cursor) > 0;
	int stepped = unw_step(cursor);

	if (!leaves_handler || stepped <= 0)
		return stepped;
	/* Every register is sampled, so each is at the place of its PERF_REG_ number. */
	for (int reg = 0; reg <= UNW_REG_LAST; reg++) {
		unw_word_t value;

		if (arch_perf_reg(reg) < 0)
			continue;
		if (unw_get_reg(cursor, reg, &value))
			return -UNW_EBADFRAME;
		target->interrupted[arch_perf_reg(reg)] = value;
	}
	target->regs.values = target->interrupted;
	return unw_init_remote(cursor, target->space, target) ?: stepped;
}
#elif defined(UNW_TARGET_S390X) || defined(UNW_TARGET_X86)
/*
 * libunwind finds no table for the signal frame on s390x, nor in Linux 7's vDSO for i386. It knows
 * the frame by the trampoline's code, and guesses nothing.
 */
static int step_cursor(struct target *target, unw_cursor_t *cursor)
{
	bool leaves_handler = unw_is_signal_frame(cursor) > 0;
	int stepped = unw_step(cursor);

	if (leaves_handler)
		target->step.no_tables = false;
	return stepped;
}
#else
#define step_cursor(target, cursor) unw_step(cursor)
#endif

/* Moves @frame to its caller, or says in @end why not. */
static bool step(struct target *target, unw_cursor_t *cursor, struct frame *frame,
		 enum chain_end *end)
{
	struct frame callee = *frame;
	int stepped;

	target->step = (struct step){};
	stepped = step_cursor(target, cursor);
	if (stepped > 0 && (unw_get_reg(cursor, UNW_REG_IP, &frame->ip) ||
			    unw_get_reg(cursor, UNW_REG_SP, &frame->sp)))
		stepped = -UNW_EBADFRAME;

	if (target->step.no_tables)
		*end = CHAIN_NO_TABLES;
	else if (target->step.bad_read)
		*end = is_beyond_copy(target, target->step.bad_address) ? CHAIN_CUT_OFF :
									  CHAIN_DAMAGED;
	else if (!stepped || (stepped > 0 && !frame->ip))
		*end = CHAIN_COMPLETE;
	else if (stepped < 0 || !is_caller(target, callee, *frame))
		*end = CHAIN_DAMAGED;
	else
		return true;
	return false;
}

static void walk(struct target *target, unw_cursor_t *cursor, struct frame frame,
		 struct chain *chain)
{
	do {
		if (chain->nr == CHAIN_MAX) {
			chain->end = CHAIN_TOO_LONG;
			return;
		}
		chain->ips[chain->nr++] = frame.ip;
	} while (step(target, cursor, &frame, &chain->end));
}

int unwind_sample(const struct maps *maps, const struct sample *sample, struct chain *chain)
{
	const struct sample_regs *regs = &sample->regs_user;
	struct target target = { .maps = maps, .sample = sample, .regs = *regs };
	unw_cursor_t cursor;
	int err;
	u64 ip;

	*chain = (struct chain){};
	if (unwind_missing())
		return -EOPNOTSUPP;
	if (!(regs->abi & OWN_REGS_ABI) || arch_unwind_regs & ~regs->mask ||
	    sample_reg(regs, arch_ip_reg, &ip) || sample_reg(regs, arch_sp_reg, &target.sp))
		return -EINVAL;

	target.space = unw_create_addr_space(&target_accessors, 0);
	if (!target.space)
		return -ENOMEM;
	err = unw_init_remote(&cursor, target.space, &target) ? -EINVAL : 0;
	if (!err)
		walk(&target, &cursor, (struct frame){ ip, target.sp }, chain);
	unw_destroy_addr_space(target.space);
	target_close(&target);
	return err;
}
