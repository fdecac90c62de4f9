/* SPDX-License-Identifier: GPL-2.0-only */
/* Known amounts of I/O on a disk's namespace, past the page cache. */
#ifndef NVME_SUPPORT_IO_H
#define NVME_SUPPORT_IO_H

#include "nvme/support/disks.h"

#define BLOCKS_PER_DATA_UNIT 125 /* a data unit of the SMART log is 512,000 bytes */

/*
 * Reads one block, and tells whether the SMART log shows that. If not, it notes why: the namespace
 * cannot be read, the device leaves the field at 0, or it brings its log up to date only now and then.
 */
bool probe_counts_io(const struct disk *disk);

/*
 * I/O from the namespace's start, in @nr calls of @size bytes. Only scratch is written. They return
 * once the device has counted the commands, or has had its time for that.
 */
void disk_read(const struct disk *disk, size_t nr, size_t size);
void disk_write(const struct disk *disk, size_t nr, size_t size);

#endif
