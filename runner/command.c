// SPDX-License-Identifier: GPL-2.0-only
/* The command that starts a test from its collection's folder. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "runner/supervisor.h"

/* Like the kernel's runner, start a script that has lost its x bit by its "#!" line. */
static void add_interpreter(const struct test *test, struct strings *argv)
{
	char *path = format("%s/%s/%s", options.tree, test->collection, test->name);
	FILE *script = access(path, X_OK) ? fopen(path, "re") : NULL;
	char line[256];

	if (script) {
		if (fgets(line, sizeof(line), script) && starts_with(line, "#!"))
			strings_add_words(argv, line + 2);
		fclose(script);
	}
	free(path);
}

/* KSELFTEST_<NAME>_ARGS is split at blanks; quotes and globs mean nothing in it. */
static void add_arguments(const struct test *test, struct strings *argv)
{
	const char *slash = strrchr(test->name, '/');
	char *variable = format("KSELFTEST_%s_ARGS", slash ? slash + 1 : test->name);
	char *to = variable;

	for (const unsigned char *from = (unsigned char *)variable; *from; from++)
		if (!isblank(*from) && !iscntrl(*from))
			*to++ = isalnum(*from) ? toupper(*from) : '_';
	*to = '\0';
	strings_add_words(argv, getenv(variable) ?: "");
	free(variable);
}

void command_build(const struct test *test, struct strings *argv)
{
	char *program = format("./%s", test->name);

	add_interpreter(test, argv);
	strings_add(argv, program);
	add_arguments(test, argv);
	free(program);
}
