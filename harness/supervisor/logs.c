// SPDX-License-Identifier: GPL-2.0-only
/* Where a test's output goes: the TAP stream, output.log (-s) or a file of its own (-p). */
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "supervisor.h"

static struct output *summary;

/* The default folder is /tmp, where anyone can leave a link under a test's name. */
static struct output *create(char *path)
{
	int fd = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW | O_CLOEXEC, 0666);
	struct output *log;

	if (fd < 0)
		return NULL;
	log = checked(malloc(sizeof(*log)));
	log->fd = fd;
	log->name = path;
	log->used = 0;
	return log;
}

static void make_log_dir(const char *dir)
{
	char *path = format("%s/", dir);

	if (!*dir)
		die("-p needs a folder, not an empty word");
	for (char *slash = path + 1; (slash = strchr(slash, '/')); slash++) {
		*slash = '\0';
		if (access(path, F_OK) && mkdir(path, 0777) && errno != EEXIST)
			die("-p: cannot create %s: %s", path, strerror(errno));
		*slash = '/';
	}
	if (access(path, W_OK | X_OK))
		die("-p: cannot write logs in %s: %s", dir, strerror(errno));
	free(path);
}

void logs_prepare(void)
{
	if (options.log_dir)
		make_log_dir(options.log_dir);
	if (options.summary) {
		char *path = format("%s/output.log", options.tree);

		summary = create(path);
		if (!summary)
			die("-s: cannot write %s: %s; use -p DIR instead", path, strerror(errno));
	}
}

/* DIR/TEST, or DIR/COLLECTION:TEST if another collection's test has taken that. */
static char *log_path(const struct test *test)
{
	static void *taken;
	char *path = format("%s/%s", options.log_dir,
			    set_add(&taken, test->name) ? test->name : test->id);

	replace_char(path + strlen(options.log_dir) + 1, '/', '-');
	return path;
}

struct output *log_open(const struct test *test)
{
	struct output *log = summary;

	if (options.log_dir) {
		char *path = log_path(test);

		log = create(path);
		if (!log) {
			tap_note(&tap_stream, "cannot write %s: %s; the output follows here", path,
				 strerror(errno));
			output_flush(&tap_stream);
			free(path);
		}
	}
	if (!log)
		return &tap_stream;
	tap_announce(log, test);
	return log;
}

void log_close(struct output *log)
{
	if (log == &tap_stream)
		return;
	output_flush(log);
	if (log == summary)
		return;
	close(log->fd);
	free((char *)log->name);
	free(log);
}
