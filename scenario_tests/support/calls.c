// SPDX-License-Identifier: GPL-2.0-only
#include <errno.h>
#include <poll.h>
#include <stdio.h>
#include <unistd.h>

#include "scenario_tests/support/calls.h"

static int descriptor(const struct board *board, int event)
{
	return event == NONE ? -1 : board->events[event].fd;
}

/* It is enabled only once it has its filter, or it could count another program's call. */
static int open_filtered(const struct board *board, struct event *event, int leader)
{
	bool disabled = event->attr.disabled;
	char filter[32];
	int err;

	snprintf(filter, sizeof(filter), "pid == %d", board->mark);
	event->attr.disabled = 1;
	err = event_open_with_group(event, leader) ?: event_set_filter(event, filter);
	return err || disabled ? err : event_ioctl(event, PERF_EVENT_IOC_ENABLE, 0);
}

static int open_step(struct board *board, const struct step *step)
{
	const struct event_spec *spec = &step->spec;
	struct event *event = &board->events[step->event];
	int leader = descriptor(board, spec->leader), err;

	if (spec->scope == SCOPE_TASK)
		event->pid = spec->task == step->actor ? 0 : board->outcome.tids[spec->task];
	if (spec->scope == SCOPE_ALL && spec->source == SOURCE_SYSCALL)
		err = open_filtered(board, event, leader);
	else
		err = event_open_with_group(event, leader);
	return err ?: event_id(event, &board->outcome.ids[step->event]);
}

/* The bytes as they come: the judge knows the layout, and checks the length too. */
static int read_step(struct board *board, int fd)
{
	ssize_t size = read(fd, board->answers[board->outcome.nr_steps], sizeof(*board->answers));

	if (size < 0)
		return -errno;
	board_step_outcome(board)->size = size;
	return 0;
}

static int poll_step(struct board *board, int fd)
{
	struct pollfd asked = { .fd = fd, .events = POLLIN };

	if (poll(&asked, 1, 0) < 0)
		return -errno;
	board->answers[board->outcome.nr_steps][0] = asked.revents;
	board_step_outcome(board)->size = sizeof(u64);
	return 0;
}

int call_on_descriptor(struct board *board)
{
	const struct step *step = board_step(board);
	struct event *event = &board->events[step->event];
	unsigned long reach = step->whole_group ? PERF_IOC_FLAG_GROUP : 0;

	switch (step->verb) {
	case DO_OPEN:
		return open_step(board, step);
	case DO_CLOSE:
		event_close(event);
		return 0;
	case DO_ENABLE:
		return event_ioctl(event, PERF_EVENT_IOC_ENABLE, reach);
	case DO_DISABLE:
		return event_ioctl(event, PERF_EVENT_IOC_DISABLE, reach);
	case DO_RESET:
		return event_ioctl(event, PERF_EVENT_IOC_RESET, reach);
	case DO_REFRESH:
		return event_refresh(event, step->number);
	case DO_PERIOD:
		return event_set_period(event, step->number);
	case DO_REDIRECT:
		return event_set_output(event, descriptor(board, step->number));
	case DO_PAUSE:
	case DO_RESUME:
		return event_pause_output(event, step->verb == DO_PAUSE);
	case DO_READ:
		return read_step(board, event->fd);
	case DO_POLL:
		return poll_step(board, event->fd);
	default:
		return -ENOSYS;
	}
}
