// SPDX-License-Identifier: GPL-2.0-only
#include <errno.h>
#include <fcntl.h>
#include <linux/magic.h>
#include <stdint.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/vfs.h>
#include <unistd.h>

#include "unwind/image.h"

/* Pointer encodings, from the Linux Standard Base. */
#define EH_UDATA4 0x03
#define EH_SDATA4 0x0b
#define EH_PCREL 0x10
#define EH_DATAREL 0x30

#define OWN_CLASS (sizeof(long) == 8 ? ELFCLASS64 : ELFCLASS32)

#define for_each_segment(segment, image)                  \
	for (const Elf_Phdr *segment = (image)->segments; \
	     segment < (image)->segments + (image)->nr_segments; segment++)

static bool is_other_file(int fd, const struct stat *status, const struct map *map)
{
	struct statfs filesystem;

	if (!map->inode || map->inode == status->st_ino)
		return false;
	/* There, a map may show the inode of the layer below. */
	return fstatfs(fd, &filesystem) || filesystem.f_type != OVERLAYFS_SUPER_MAGIC;
}

static int map_descriptor(struct image *image, int fd, const struct map *map)
{
	struct stat status;
	void *bytes;

	if (fstat(fd, &status))
		return -errno;
	if (is_other_file(fd, &status, map))
		return -ESTALE;
	if (!S_ISREG(status.st_mode) || status.st_size < sizeof(Elf_Ehdr))
		return -ENOEXEC;
	bytes = mmap(NULL, status.st_size, PROT_READ, MAP_PRIVATE, fd, 0);
	if (bytes == MAP_FAILED)
		return -errno;
	image->bytes = bytes;
	image->size = status.st_size;
	return 0;
}

static int map_bytes(struct image *image, const struct map *map)
{
	int fd, err;

	if (!strcmp(map->path, "[vdso]")) {
		image->is_vdso = true;
		image->bytes = (const u8 *)getauxval(AT_SYSINFO_EHDR);
		image->size = SIZE_MAX; /* the kernel's own headers bound it */
		return image->bytes ? 0 : -ENOENT;
	}
	if (map->path[0] != '/')
		return -ENOENT;
	fd = open(map->path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
	if (fd < 0)
		return -errno;
	err = map_descriptor(image, fd, map);
	close(fd);
	return err;
}

static int read_headers(struct image *image, const struct map *map)
{
	const Elf_Ehdr *header = (const void *)image->bytes;

	if (memcmp(header->e_ident, ELFMAG, SELFMAG) != 0 ||
	    header->e_ident[EI_CLASS] != OWN_CLASS || header->e_phentsize != sizeof(Elf_Phdr) ||
	    header->e_phoff % sizeof(long) || header->e_phoff > image->size ||
	    header->e_phnum > (image->size - header->e_phoff) / sizeof(Elf_Phdr))
		return -ENOEXEC;
	image->segments = (const void *)(image->bytes + header->e_phoff);
	image->nr_segments = header->e_phnum;

	for_each_segment(segment, image) {
		if (segment->p_type == PT_LOAD && segment->p_flags & PF_X &&
		    segment->p_offset < map->offset + (map->end - map->start) &&
		    map->offset < segment->p_offset + segment->p_filesz) {
			image->bias =
				map->start - map->offset + segment->p_offset - segment->p_vaddr;
			return 0;
		}
	}
	return -ENOEXEC;
}

int image_open(struct image *image, const struct map *map)
{
	int err;

	*image = (struct image){};
	err = map_bytes(image, map);
	if (image->bytes)
		err = read_headers(image, map);
	if (err)
		image_close(image);
	return err;
}

void image_close(struct image *image)
{
	if (image->bytes && !image->is_vdso)
		munmap((void *)image->bytes, image->size);
	*image = (struct image){};
}

const Elf_Phdr *image_segment(const struct image *image, u64 address)
{
	if (!image->segments)
		return NULL;
	for_each_segment(segment, image)
		if (segment->p_type == PT_LOAD &&
		    address - image->bias - segment->p_vaddr < segment->p_filesz)
			return segment;
	return NULL;
}

bool image_read(const struct image *image, u64 address, void *buffer, size_t size)
{
	/* libunwind reads aligned words, and a segment may start within one. */
	const Elf_Phdr *segment =
		image_segment(image, address) ?: image_segment(image, address + size - 1);
	u64 offset;

	if (!segment)
		return false;
	offset = address - image->bias - segment->p_vaddr + segment->p_offset;
	if (offset >= image->size)
		return false;
	memset(buffer, 0, size);
	memcpy(buffer, image->bytes + offset,
	       size < image->size - offset ? size : image->size - offset);
	return true;
}

static bool arm_index(const struct image *image, struct frame_index *index)
{
	for_each_segment(segment, image) {
		if (segment->p_type != PT_ARM_EXIDX)
			continue;
		index->header = segment->p_vaddr + image->bias;
		index->entries = index->header;
		index->nr_entries = segment->p_filesz / INDEX_ENTRY_SIZE;
		return index->nr_entries;
	}
	return false;
}

static bool dwarf_index(const struct image *image, struct frame_index *index)
{
	/* A version, then the encodings of the next two fields and of the entries. */
	static const u8 usual[] = { 1, EH_PCREL | EH_SDATA4, EH_UDATA4, EH_DATAREL | EH_SDATA4 };
	struct {
		u8 format[4];
		s32 eh_frame;
		u32 nr_entries;
	} header;

	for_each_segment(segment, image) {
		if (segment->p_type != PT_GNU_EH_FRAME)
			continue;
		index->header = segment->p_vaddr + image->bias;
		if (!image_read(image, index->header, &header, sizeof(header)))
			return false;
		index->entries = index->header + sizeof(header);
		index->nr_entries = header.nr_entries;
		return !memcmp(header.format, usual, sizeof(usual)) && index->nr_entries &&
		       sizeof(header) + index->nr_entries * INDEX_ENTRY_SIZE <= segment->p_filesz;
	}
	return false;
}

bool image_frame_index(const struct image *image, struct frame_index *index)
{
	const Elf_Ehdr *header = (const void *)image->bytes;

	if (!image->segments)
		return false;
	return header->e_machine == EM_ARM ? arm_index(image, index) : dwarf_index(image, index);
}
