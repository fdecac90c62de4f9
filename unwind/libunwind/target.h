/* SPDX-License-Identifier: GPL-2.0-only */
/* The sampled process, as libunwind's accessors show it. */
#ifndef UNWIND_LIBUNWIND_TARGET_H
#define UNWIND_LIBUNWIND_TARGET_H

#include <libunwind.h>

#include "unwind/image.h"
#include "unwind/unwind.h"

#define HAS_PTRAUTH_ACCESSOR (UNW_VERSION >= UNW_VERSION_CODE(1, 7))

/* What a step went through. libunwind hides both failures, and guesses the frame instead. */
struct step {
	bool no_tables;
	bool bad_read;
	u64 bad_address;
	unsigned int reads;
	bool in_tables;
};

struct target {
	const struct maps *maps;
	const struct sample *sample;
	u64 sp; /* where the stack copy starts */
	struct sample_regs regs; /* that a cursor starts from */
	u64 interrupted[64]; /* their values after a signal frame */
	unw_addr_space_t space;
	struct step step;
	unsigned int nr_images;
	struct {
		u64 start; /* of its map */
		struct image image; /* empty if it could not be opened */
	} images[CHAIN_MAX + 1];
};

/* Their argument is a struct target. */
extern unw_accessors_t target_accessors;

/* The executable map that holds @address, or NULL. */
const struct map *target_code(const struct target *target, u64 address);
/* Among the files opened so far, the one that holds @address, or NULL. */
const struct image *target_image(const struct target *target, u64 address);
void target_close(struct target *target);

/* find_proc_info() within one file's index. */
int search_index(unw_addr_space_t space, unw_word_t ip, const struct frame_index *index,
		 unw_proc_info_t *info, int need_unwind_info, struct target *target);

#endif
