// SPDX-License-Identifier: GPL-2.0-only
/* The commands are those of Documentation/trace/uprobetracer.rst. */
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "harness/expect.h"
#include "harness/lib/named_uprobe.h"
#include "pmu/tracefs.h"

#define BUSY_PAUSE_US 10000
#define BUSY_PAUSES 500

/* O_TRUNC would remove every uprobe of the machine. */
static int write_command(const char *text)
{
	int root = tracefs_open(), file, err;

	if (root < 0)
		return root;
	file = (int)ERRNO(openat(root, "uprobe_events", O_WRONLY | O_APPEND | O_CLOEXEC));
	close(root);
	if (file < 0)
		return file;
	err = (int)ERRNO(write(file, text, strlen(text)));
	close(file);
	return err < 0 ? err : 0;
}

bool can_name_uprobes(void)
{
	return !write_command("\n");
}

int named_uprobe_add(const char *name, const struct event *uprobe)
{
	char text[160];

	snprintf(text, sizeof(text), "p:" NAMED_UPROBE_SYSTEM "/%s /proc/self/exe:%#llx", name,
		 (unsigned long long)uprobe->attr.probe_offset);
	return write_command(text);
}

int named_uprobe_remove(const char *name)
{
	char text[160];

	snprintf(text, sizeof(text), "-:" NAMED_UPROBE_SYSTEM "/%s", name);
	return write_command(text);
}

/*
 * A ring keeps its event open after its task has ended, for as long as anybody looks at that task's
 * memory. Nothing announces the end of that.
 */
int named_uprobe_undo(void *name)
{
	int err = named_uprobe_remove(name);

	for (int i = 0; err == -EBUSY && i < BUSY_PAUSES; i++) {
		usleep(BUSY_PAUSE_US);
		err = named_uprobe_remove(name);
	}
	return err == -ENOENT ? 0 : err;
}
