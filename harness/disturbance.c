// SPDX-License-Identifier: GPL-2.0-only
#include <fcntl.h>
#include <unistd.h>

#include "harness/disturbance.h"
#include "harness/verdict.h"
#include "pmu/arch.h"
#include "pmu/prefault.h"
#include "pmu/strays.h"

static int reports[2] = { -1, -1 };

void disturbance_prepare(void)
{
	if (reports[0] >= 0 || pipe2(reports, O_CLOEXEC | O_NONBLOCK))
		return;
	if (!&binary_has_first_rules)
		strays_report_to(reports[1]);
	prefault_note_program();
}

void note_disturbed(void)
{
	note_skip(
		"needs its pages left alone, and the kernel took some away: raise ulimit -l, or stop compaction%s",
		arch_faults_on_old_pages ? " and DAMON" : "");
}

void disturbance_judge(void)
{
	char bytes[4096];
	ssize_t size, strays = 0;

	while ((size = read(reports[0], bytes, sizeof(bytes))) > 0)
		strays += size;
	if (!strays)
		return;
	log_line("stray page faults: %zd", strays);
	if (!verdict->failed || verdict->ended_badly)
		return;
	verdict->failed = false;
	note_disturbed();
}
