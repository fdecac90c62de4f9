/* SPDX-License-Identifier: GPL-2.0-only */
/* Released names. Nothing in the project uses them. */
#ifndef COMPAT_MAPS_MACHINE_H
#define COMPAT_MAPS_MACHINE_H

#include "maps/thread_table.h"

/* Not a macro for the new name: "machine" also names a fixture, and so its cases. */
struct machine {
	union {
		struct {
			size_t nr_threads;
			void *by_tid, *by_pid;
		};
		struct thread_table table;
	};
};

#define machine_clear(m) thread_table_clear(&(m)->table)
#define machine_find_thread(m, ...) thread_table_find(&(m)->table, __VA_ARGS__)
#define machine_findnew_thread(m, ...) thread_table_findnew(&(m)->table, __VA_ARGS__)
#define machine_remove_thread(m, ...) thread_table_remove(&(m)->table, __VA_ARGS__)
#define machine_remove_process(m, ...) thread_table_remove_process(&(m)->table, __VA_ARGS__)
#define machine_read_process(m, ...) thread_table_read_process(&(m)->table, __VA_ARGS__)
#define machine_apply(m, ...) thread_table_apply(&(m)->table, __VA_ARGS__)

#endif
