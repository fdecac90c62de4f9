/* SPDX-License-Identifier: GPL-2.0-only */
/* Say what this run tests: the suite's version, the kernel, the hardware and the privilege. */
#ifndef RUNNER_MACHINE_H
#define RUNNER_MACHINE_H

void machine_state_facts(void);

#endif
