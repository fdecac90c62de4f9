/* SPDX-License-Identifier: GPL-2.0-only */
/* An ELF file as a process had loaded it. Only program headers are used, so it may be stripped. */
#ifndef UNWIND_IMAGE_H
#define UNWIND_IMAGE_H

#include <link.h>

#include "maps/maps.h"

/* Files are of the program's own word size. */
typedef ElfW(Ehdr) Elf_Ehdr;
typedef ElfW(Phdr) Elf_Phdr;

struct image {
	const u8 *bytes;
	size_t size;
	bool is_vdso;
	const Elf_Phdr *segments;
	unsigned int nr_segments;
	u64 bias; /* an address in the process, less that in the file's headers */
};

/*
 * Opens the file behind an executable map. For "[vdso]" that is the caller's own.
 * -ESTALE: the path now leads to another file. -ENOEXEC: it is no ELF file with such a segment.
 */
int image_open(struct image *image, const struct map *map);
void image_close(struct image *image);

/* The loaded segment whose bytes in the file include @address, or NULL. */
const Elf_Phdr *image_segment(const struct image *image, u64 address);
/* Copies from such a segment. What lies beyond the file's end reads as 0. */
bool image_read(const struct image *image, u64 address, void *buffer, size_t size);

/* The sorted table in .eh_frame_hdr; or on 32-bit ARM that in .ARM.exidx, whose header is empty. */
#define INDEX_ENTRY_SIZE 8
struct frame_index {
	u64 header, entries, nr_entries;
};

bool image_frame_index(const struct image *image, struct frame_index *index);

#endif
