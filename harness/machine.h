/* SPDX-License-Identifier: GPL-2.0-only */
/* What the description of a machine, such as one of the lab's, states about single cases. */
#ifndef HARNESS_MACHINE_H
#define HARNESS_MACHINE_H

/*
 * The environment variable holds lines of "GLOB TEXT". Returns the text of the first whose glob
 * matches BINARY:CASE, or NULL. It lasts until the next call.
 */
const char *machine_statement(const char *variable, const char *case_name);

#endif
