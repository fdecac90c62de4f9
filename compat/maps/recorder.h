/* SPDX-License-Identifier: GPL-2.0-only */
/* Released names. Nothing in the project uses them. */
#ifndef COMPAT_MAPS_RECORDER_H
#define COMPAT_MAPS_RECORDER_H

#include "harness/lib/placement.h"
#include "maps/machine.h"
#include "maps/support/mapping.h"
#include "maps/support/recorder.h"

/* The released fields, over the same bytes. */
struct released_recorder {
	union {
		struct recorder current;
		struct {
			union {
				struct recording recording;
				struct {
					struct event event;
					struct ring ring;
				};
			};
			struct machine machine;
		};
	};
};

_Static_assert(offsetof(struct released_recorder, ring) ==
		       offsetof(struct recorder, recording.ring),
	       "");
_Static_assert(offsetof(struct released_recorder, machine) == offsetof(struct recorder, threads),
	       "");

#define recorder released_recorder
#define recorder_event(...) recorder_event(stay_on_cpu())
#define recorder_start(r, ...) recorder_start(&(r)->current, __VA_ARGS__)
#define recorder_stop(r) recorder_stop(&(r)->current)
#define recorded_thread(r, ...) recorded_thread(&(r)->current, __VA_ARGS__)
#define check_as_in_proc(place, r, ...) check_as_in_proc(place, &(r)->current, __VA_ARGS__)

#endif
