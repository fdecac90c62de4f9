// SPDX-License-Identifier: GPL-2.0-only
#include <errno.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "pmu/clock.h"
#include "pmu/file.h"
#include "pmu/prefault.h"
#include "scenario_tests/support/board.h"

#define ARENA_SIZE (3UL * getpagesize())

static int map_arena(void)
{
	void *arena = mmap((void *)ARENA, ARENA_SIZE, PROT_READ | PROT_WRITE,
			   MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

	if (arena == MAP_FAILED)
		return -errno;
	if (arena != (void *)ARENA) {
		munmap(arena, ARENA_SIZE);
		return -EADDRINUSE;
	}
	keep_resident(arena, getpagesize());
	return 0;
}

struct board *board_attach(int fd)
{
	struct board *board;
	int err;

	/* First, or prefault_process() would lock the page that a hit has to drop. */
	err = prefault_note_program() ?: map_arena();
	if (err) {
		errno = -err;
		return NULL;
	}
	board = mmap(NULL, sizeof(*board), PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
	if (board == MAP_FAILED) {
		munmap((void *)ARENA, ARENA_SIZE);
		return NULL;
	}
	keep_resident(board, sizeof(*board));
	/* A page that is first read is mapped clean, and ARM and POWER fault again at its first write. */
	for (size_t offset = 0; offset < sizeof(*board); offset += getpagesize())
		__atomic_fetch_add((volatile int *)((char *)board + offset), 0, __ATOMIC_RELAXED);
	return board;
}

/* Asked once, since host_clock_ns() reads a file each time. */
static bool clock_has_offset(void)
{
	u64 before = clock_ns(CLOCK_MONOTONIC_RAW), host = host_clock_ns(CLOCK_MONOTONIC_RAW);

	return host < before || host > clock_ns(CLOCK_MONOTONIC_RAW);
}

struct board *board_create(const struct abilities *abilities)
{
	int fd = memfd_create("scenario", 0);
	struct board *board = NULL;

	if (fd >= 0 && !ftruncate(fd, sizeof(*board)))
		board = board_attach(fd);
	if (!board) {
		if (fd >= 0)
			close(fd);
		return NULL;
	}
	board->fd = fd;
	board->abilities = *abilities;
	board->in_time_namespace = clock_has_offset();
	/* No process has so high an id. */
	board->mark = 1 << 30 | (int)(clock_ns(CLOCK_MONOTONIC) % (1 << 30));
	memset(board->pipes, -1, sizeof(board->pipes));
	for (int actor = 0; actor <= MAIN; actor++) {
		if (pipe(board->pipes[actor])) {
			board_destroy(board);
			return NULL;
		}
	}
	return board;
}

void board_destroy(struct board *board)
{
	for (int actor = 0; actor <= MAIN && board->pipes[actor][0] >= 0; actor++) {
		close(board->pipes[actor][0]);
		close(board->pipes[actor][1]);
	}
	close(board->fd);
	munmap(board, sizeof(*board));
	munmap((void *)ARENA, ARENA_SIZE);
}

int board_next_actor(const struct board *board)
{
	int at = board->outcome.nr_steps;

	if (at == board->scenario.nr_steps || (at && board->outcome.steps[at - 1].result))
		return NONE;
	return board->scenario.steps[at].actor;
}

/* The tasks share one errno, and these two run outside a turn. So they use calls that cannot fail. */
void board_pass_turn(const struct board *board, int actor)
{
	RETRY_EINTR(write(board->pipes[actor][1], "", 1));
}

void board_await_turn(const struct board *board, int actor)
{
	char byte;

	RETRY_EINTR(read(board->pipes[actor][0], &byte, 1));
}

const struct step *board_step(const struct board *board)
{
	return &board->scenario.steps[board->outcome.nr_steps];
}

struct step_outcome *board_step_outcome(struct board *board)
{
	return &board->outcome.steps[board->outcome.nr_steps];
}

static u64 now(const struct board *board)
{
	return board->in_time_namespace ? host_clock_ns(CLOCK_MONOTONIC_RAW) :
					  clock_ns(CLOCK_MONOTONIC_RAW);
}

void board_begin_step(struct board *board)
{
	board_step_outcome(board)->start = now(board);
}

void board_end_step(struct board *board, int result)
{
	board_step_outcome(board)->result = result;
	board_step_outcome(board)->end = now(board);
	board->outcome.nr_steps++;
}
