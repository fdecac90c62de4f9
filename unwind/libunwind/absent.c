// SPDX-License-Identifier: GPL-2.0-only
#include <errno.h>

#include "unwind/unwind.h"

const char *unwind_missing(void)
{
	return "libunwind: install libunwind-dev and liblzma-dev, and build again";
}

bool unwind_reads_signed_frames(void)
{
	return false;
}

int unwind_sample(const struct maps *maps, const struct sample *sample, struct chain *chain)
{
	return -EOPNOTSUPP;
}
