// SPDX-License-Identifier: GPL-2.0-only
/* Reading maps and threads from /proc. */
#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <sys/mman.h>

#include "maps/thread_table.h"
#include "pmu/file.h"

/* /proc writes a newline in a path as \012. */
static void unescape(char *path)
{
	path[strcspn(path, "\n")] = '\0';
	while ((path = strstr(path, "\\012"))) {
		*path++ = '\n';
		memmove(path, path + 3, strlen(path + 3) + 1);
	}
}

static int insert_line(struct maps *maps, char *line)
{
	struct map map = {};
	char access[5] = {};
	int used = 0;

	if (sscanf(line, "%llx-%llx %4s %llx %x:%x %llu %n", &map.start, &map.end, access,
		   &map.offset, &map.major, &map.minor, &map.inode, &used) != 7)
		return -EBADMSG;
	map.prot = (access[0] == 'r' ? PROT_READ : 0) | (access[1] == 'w' ? PROT_WRITE : 0) |
		   (access[2] == 'x' ? PROT_EXEC : 0);
	map.flags = access[3] == 's' ? MAP_SHARED : MAP_PRIVATE;
	unescape(line + used);
	/* Records know nothing of the names that a process gives to anonymous memory. */
	map.path = strncmp(line + used, "[anon:", 6) ? line + used : "";
	return maps_insert(maps, &map);
}

int maps_read_stream(struct maps *maps, FILE *stream)
{
	char *line = NULL;
	size_t room = 0;
	int err = 0;

	while (!err && getline(&line, &room, stream) > 0)
		err = insert_line(maps, line);
	free(line);
	return err ?: ferror(stream) ? -EIO : 0;
}

int maps_read_proc(struct maps *maps, pid_t pid)
{
	char path[32];
	FILE *stream;
	int err;

	snprintf(path, sizeof(path), "/proc/%d/maps", pid);
	stream = fopen(path, "re");
	if (!stream)
		return -errno;
	err = maps_read_stream(maps, stream);
	fclose(stream);
	return err;
}

static int read_thread(struct thread_table *table, pid_t pid, pid_t tid)
{
	struct thread *thread = thread_table_findnew(table, pid, tid);
	char path[48], comm[64] = "";
	int err = 0;

	if (!thread)
		return -ENOMEM;
	snprintf(path, sizeof(path), "/proc/%d/task/%d/comm", pid, tid);
	file_read(path, comm, sizeof(comm));
	snprintf(thread->comm, sizeof(thread->comm), "%.15s", comm);
	/* A leader that has exited shows no maps; the next thread does. */
	if (!thread->maps->nr)
		err = maps_read_proc(thread->maps, tid);
	thread_put(thread);
	return err;
}

int thread_table_read_process(struct thread_table *table, pid_t pid)
{
	struct dirent *entry;
	char path[32];
	int err = 0;
	DIR *tasks;

	snprintf(path, sizeof(path), "/proc/%d/task", pid);
	tasks = opendir(path);
	if (!tasks)
		return -errno;
	thread_table_remove_process(table, pid);
	while (!err && (entry = readdir(tasks))) {
		if (entry->d_name[0] != '.')
			err = read_thread(table, pid, (pid_t)strtol(entry->d_name, NULL, 10));
	}
	closedir(tasks);
	return err;
}
