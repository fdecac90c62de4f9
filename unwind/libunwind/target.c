// SPDX-License-Identifier: GPL-2.0-only
#include <string.h>
#include <sys/mman.h>

#include "unwind/arch.h"
#include "unwind/libunwind/target.h"

/* Tables hold programs, and a damaged one may loop. Real steps take some hundred reads. */
#define MAX_READS_PER_STEP 1000000

const struct map *target_code(const struct target *target, u64 address)
{
	const struct map *map = maps_find(target->maps, address);

	return map && map->prot & PROT_EXEC ? map : NULL;
}

const struct image *target_image(const struct target *target, u64 address)
{
	for (unsigned int i = 0; i < target->nr_images; i++)
		if (image_segment(&target->images[i].image, address))
			return &target->images[i].image;
	return NULL;
}

void target_close(struct target *target)
{
	while (target->nr_images)
		image_close(&target->images[--target->nr_images].image);
}

static const struct image *image_of_code(struct target *target, u64 address)
{
	const struct map *map = target_code(target, address);
	unsigned int i = 0;

	if (!map)
		return NULL;
	while (i < target->nr_images && target->images[i].start != map->start)
		i++;
	if (i == ARRAY_SIZE(target->images))
		return NULL;
	if (i == target->nr_images) {
		target->images[target->nr_images++].start = map->start;
		image_open(&target->images[i].image, map);
	}
	return &target->images[i].image;
}

static int find_proc_info(unw_addr_space_t space, unw_word_t ip, unw_proc_info_t *info,
			  int need_unwind_info, void *argument)
{
	struct target *target = argument;
	const struct image *image = image_of_code(target, ip);
	struct frame_index index;
	int err = -UNW_ENOINFO;

	if (image && image_frame_index(image, &index)) {
		target->step.in_tables = true;
		err = search_index(space, ip, &index, info, need_unwind_info, target);
		target->step.in_tables = false;
	}
	if (err < 0)
		target->step.no_tables = true;
	return err;
}

static bool read_word(struct target *target, u64 address, unw_word_t *value)
{
	const struct sample *sample = target->sample;
	u64 offset = address - target->sp;
	const struct image *image;

	if (offset < sample->stack.dyn_size && sample->stack.dyn_size - offset >= sizeof(*value)) {
		memcpy(value, sample->stack.data + offset, sizeof(*value));
		return true;
	}

	*value = 0;
	image = image_of_code(target, address);
	if (image) {
		/* libunwind looks at code to spot trampolines. Code without a file is none. */
		image_read(image, address, value, sizeof(*value));
		return true;
	}
	image = target_image(target, address) ?: target_image(target, address + sizeof(*value) - 1);
	return image && image_read(image, address, value, sizeof(*value));
}

static int access_mem(unw_addr_space_t space, unw_word_t address, unw_word_t *value, int write,
		      void *argument)
{
	struct target *target = argument;
	struct step *step = &target->step;

	if (++step->reads > MAX_READS_PER_STEP) {
		step->no_tables = true;
		return -UNW_EINVAL;
	}
	if (!write && read_word(target, address, value))
		return 0;
	if (!step->in_tables && !step->bad_read) {
		step->bad_read = true;
		step->bad_address = address;
	}
	return -UNW_EINVAL;
}

static int access_reg(unw_addr_space_t space, unw_regnum_t reg, unw_word_t *value, int write,
		      void *argument)
{
	const struct target *target = argument;
	u64 sampled;

	if (write)
		return -UNW_EREADONLYREG;
	if (sample_reg(&target->regs, arch_perf_reg(reg), &sampled))
		return -UNW_EBADREG;
	*value = sampled;
	return 0;
}

static int access_fpreg(unw_addr_space_t space, unw_regnum_t reg, unw_fpreg_t *value, int write,
			void *argument)
{
	return -UNW_EBADREG;
}

static int get_dyn_info_list_addr(unw_addr_space_t space, unw_word_t *address, void *argument)
{
	return -UNW_ENOINFO;
}

/* libunwind frees what it takes from a table itself. */
static void put_unwind_info(unw_addr_space_t space, unw_proc_info_t *info, void *argument)
{
}

/* When a step fails on arm64, libunwind 1.8 asks where the function starts, to guess its frame. */
static int get_proc_name(unw_addr_space_t space, unw_word_t ip, char *name, size_t size,
			 unw_word_t *offset, void *argument)
{
	return -UNW_ENOINFO;
}

static int resume(unw_addr_space_t space, unw_cursor_t *cursor, void *argument)
{
	return -UNW_EINVAL;
}

#if HAS_PTRAUTH_ACCESSOR
static unw_word_t ptrauth_insn_mask(unw_addr_space_t space, void *argument)
{
	return arch_signature_mask();
}
#endif

/* libunwind may call any of its original eight unchecked. It tests the later ones for NULL. */
unw_accessors_t target_accessors = {
	.find_proc_info = find_proc_info,
	.put_unwind_info = put_unwind_info,
	.get_dyn_info_list_addr = get_dyn_info_list_addr,
	.access_mem = access_mem,
	.access_reg = access_reg,
	.access_fpreg = access_fpreg,
	.resume = resume,
	.get_proc_name = get_proc_name,
#if HAS_PTRAUTH_ACCESSOR
	.ptrauth_insn_mask = ptrauth_insn_mask,
#endif
};
