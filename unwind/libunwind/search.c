// SPDX-License-Identifier: GPL-2.0-only
/* Having libunwind search a file's index. 32-bit ARM has tables of its own; all others use DWARF's. */
#include "unwind/libunwind/target.h"

/* libunwind exports these, but does not declare them. */
typedef int search_fn(unw_addr_space_t space, unw_word_t ip, unw_dyn_info_t *table,
		      unw_proc_info_t *info, int need_unwind_info, void *argument);
search_fn UNW_OBJ(search_unwind_table), UNW_OBJ(dwarf_search_unwind_table);

static unw_dyn_info_t table_of(const struct frame_index *index, unw_word_t ip, int format,
			       size_t length_unit)
{
	return (unw_dyn_info_t){
		.format = format,
		.start_ip = ip,
		.end_ip = ip + 1,
		.u.rti.segbase = index->header,
		.u.rti.table_data = index->entries,
		.u.rti.table_len = index->nr_entries * INDEX_ENTRY_SIZE / length_unit,
	};
}

#ifdef UNW_TARGET_ARM
/* From the Exception Handling ABI: the second word of the entry for code without tables. */
#define EXIDX_CANTUNWIND 1

int search_index(unw_addr_space_t space, unw_word_t ip, const struct frame_index *index,
		 unw_proc_info_t *info, int need_unwind_info, struct target *target)
{
	unw_dyn_info_t table = table_of(index, ip, UNW_INFO_FORMAT_ARM_EXIDX, 1);
	int err = UNW_OBJ(search_unwind_table)(space, ip, &table, info, true, target);
	const struct image *image = target_image(target, index->entries);
	u32 entry[2];

	if (err)
		return err;
	/* libunwind would take such an entry for the outermost frame. An index may also lead nowhere. */
	if (!image || !image_read(image, (uintptr_t)info->unwind_info, entry, sizeof(entry)) ||
	    entry[1] == EXIDX_CANTUNWIND || !image_segment(image, info->start_ip))
		return -UNW_ENOINFO;
	return 0;
}
#else
int search_index(unw_addr_space_t space, unw_word_t ip, const struct frame_index *index,
		 unw_proc_info_t *info, int need_unwind_info, struct target *target)
{
	unw_dyn_info_t table =
		table_of(index, ip, UNW_INFO_FORMAT_REMOTE_TABLE, sizeof(unw_word_t));

	return UNW_OBJ(dwarf_search_unwind_table)(space, ip, &table, info, need_unwind_info,
						  target);
}
#endif
