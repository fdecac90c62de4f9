// SPDX-License-Identifier: GPL-2.0-only
#include <errno.h>
#include <link.h>
#include <stdint.h>

#include "pmu/pmu.h"
#include "pmu/uprobe.h"

struct search {
	uintptr_t address;
	s64 offset;
};

static int find_file_offset(struct dl_phdr_info *object, size_t size, void *data)
{
	struct search *search = data;

	for (int i = 0; i < object->dlpi_phnum; i++) {
		const ElfW(Phdr) *segment = &object->dlpi_phdr[i];
		uintptr_t inside = search->address - object->dlpi_addr - segment->p_vaddr;

		if (segment->p_type == PT_LOAD && inside < segment->p_filesz)
			search->offset = (s64)segment->p_offset + (s64)inside;
	}
	return 1; /* the executable is the first object */
}

int uprobe_event(struct event *event, const void *function, bool on_return)
{
	struct search search = { .address = (uintptr_t)function, .offset = -1 };
	struct pmus pmus;
	struct pmu *pmu;
	int err;

	dl_iterate_phdr(find_file_offset, &search);
	if (search.offset < 0)
		return -EFAULT;
	err = pmus_load_core(&pmus);
	if (err)
		return err;

	pmu = (struct pmu *)pmus_find(&pmus, "uprobe");
	err = pmu ? pmu_describe(pmu) : -ENOENT;
	if (!err) {
		*event = typed_event(pmu->type, 0);
		event->attr.uprobe_path = (uintptr_t) "/proc/self/exe";
		event->attr.probe_offset = search.offset;
		err = pmu_set_term(pmu, event, "retprobe", on_return);
	}
	pmus_free(&pmus);
	return err;
}
