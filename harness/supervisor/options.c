// SPDX-License-Identifier: GPL-2.0-only
/* The command line: the tree, then the arguments of run_tests.sh. */
#include <getopt.h>
#include <stdlib.h>

#include "supervisor.h"

struct options options = { .timeout = -1 };

static const char usage[] =
	"Usage: run_tests.sh [OPTION]... [FOLDER | TEST]...\n"
	"Run the listed tests, or those selected, and print TAP.\n"
	"\n"
	"  -t, --test COLLECTION:TEST      select this test\n"
	"  -c, --collection COLLECTION     select this collection\n"
	"  -S, --skip COLLECTION:TEST      leave out this test or folder\n"
	"  -l, --list                      print the selected entries and stop\n"
	"  -d, --dry-run                   print the commands and stop\n"
	"  -s, --summary                   send the tests' output to output.log in the tree\n"
	"  -p, --per-test-log [DIR]        send each test's output to DIR/TEST (default /tmp)\n"
	"  -o, --override-timeout SECONDS  limit for each binary and each case; 0 for none\n"
	"  -n, --netns                     run each test in a new network namespace\n"
	"  -f, --no-error-on-fail          exit 0 even if tests failed\n"
	"      --require PATTERN           fail if a matching TEST or TEST:CASE skips,\n"
	"                                  or if nothing matches\n"
	"      --require-file FILE         the same, for each line of FILE\n"
	"      --allow-skip GLOB           except a skip whose REASON or TEST:REASON matches\n"
	"      --strict                    fail on known kernel defects too\n"
	"      --own-machine               also run the tests that change sysctls or take\n"
	"                                  a CPU offline, and put them back\n"
	"  -h, --help                      print this text\n"
	"\n"
	"KSELFTEST_<TEST>_ARGS holds a test's arguments; <TEST> is its name in upper\n"
	"case, with _ for punctuation.\n";

enum {
	OPT_REQUIRE = 256,
	OPT_REQUIRE_FILE,
	OPT_ALLOW_SKIP,
	OPT_STRICT,
	OPT_OWN_MACHINE,
};

static const struct option long_options[] = {
	{ "test", required_argument, NULL, 't' },
	{ "collection", required_argument, NULL, 'c' },
	{ "skip", required_argument, NULL, 'S' },
	{ "list", no_argument, NULL, 'l' },
	{ "dry-run", no_argument, NULL, 'd' },
	{ "summary", no_argument, NULL, 's' },
	{ "per-test-log", optional_argument, NULL, 'p' },
	{ "override-timeout", required_argument, NULL, 'o' },
	{ "netns", no_argument, NULL, 'n' },
	{ "no-error-on-fail", no_argument, NULL, 'f' },
	{ "require", required_argument, NULL, OPT_REQUIRE },
	{ "require-file", required_argument, NULL, OPT_REQUIRE_FILE },
	{ "allow-skip", required_argument, NULL, OPT_ALLOW_SKIP },
	{ "strict", no_argument, NULL, OPT_STRICT },
	{ "own-machine", no_argument, NULL, OPT_OWN_MACHINE },
	{ "help", no_argument, NULL, 'h' },
	{},
};

/* As for the kernel's runner, the folder is the next word unless that is an option. */
static const char *log_dir_argument(int argc, char **argv)
{
	if (optarg)
		return optarg;
	if (optind < argc && argv[optind][0] != '-')
		return argv[optind++];
	return "/tmp";
}

static void take_option(int option, int argc, char **argv)
{
	switch (option) {
	case 1:
		strings_add(&options.selectors, optarg);
		break;
	case 't':
		strings_add(&options.tests, optarg);
		break;
	case 'c':
		strings_add(&options.collections, optarg);
		break;
	case 'S':
		strings_add(&options.skips, optarg);
		break;
	case 'l':
		options.list = true;
		break;
	case 'd':
		options.dry_run = true;
		break;
	case 's':
		options.summary = true;
		break;
	case 'p':
		options.log_dir = log_dir_argument(argc, argv);
		break;
	case 'o':
		if (!parse_seconds(optarg, &options.timeout))
			die("-o needs a whole number of seconds, not '%s'", optarg);
		break;
	case 'n':
		options.netns = true;
		break;
	case 'f':
		options.no_error_on_fail = true;
		break;
	case OPT_REQUIRE:
		require_add(optarg);
		break;
	case OPT_REQUIRE_FILE:
		require_add_file(optarg);
		break;
	case OPT_ALLOW_SKIP:
		require_allow(optarg);
		break;
	case OPT_STRICT:
		setenv("PERF_SELFTESTS_STRICT", "1", 1);
		break;
	case OPT_OWN_MACHINE:
		setenv("PERF_SELFTESTS_OWN_MACHINE", "1", 1);
		break;
	case 'h':
		fputs(usage, stdout);
		exit(0);
	default:
		die("see --help for the options");
	}
}

void options_parse(int argc, char **argv)
{
	int option;

	if (argc < 2 || argv[1][0] == '-')
		die("start the supervisor through run_tests.sh");
	options.tree = argv[1];

	/* getopt names the program in its messages. */
	argc--;
	argv++;
	argv[0] = "run_tests.sh";
	while ((option = getopt_long(argc, argv, "-t:c:S:ldsp::o:nfh", long_options, NULL)) != -1)
		take_option(option, argc, argv);
	while (optind < argc)
		strings_add(&options.selectors, argv[optind++]);

	if (options.summary && options.log_dir)
		die("-s and -p cannot be used together");
}
