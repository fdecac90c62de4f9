// SPDX-License-Identifier: GPL-2.0-only
/* Our encodings equal those that the installed perf prints with "perf stat -vv". */
#include <sched.h>
#include <sys/mount.h>

#include "harness/mock/intel.h"
#include "harness/mock/sysfs.h"
#include "harness/lib/test.h"

#define OUTPUT_MAX 65536
#define MARK "perf_event_attr:"

/* A field of the attr that starts at @attr. perf leaves out those that are 0. */
static u64 field(const char *attr, const char *name)
{
	const char *end = strstr(attr, "\n---") ?: attr + strlen(attr);
	char wanted[64];
	const char *at;

	snprintf(wanted, sizeof(wanted), " %s ", name);
	at = strstr(attr, wanted);
	return at && at < end ?
		       strtoull(at + strlen(wanted) + strspn(at + strlen(wanted), " }"), NULL, 0) :
		       0;
}

static void ask_perf(const char *text, char *output)
{
	size_t size;
	FILE *perf;

	REQUIRE(!system("perf --version >/dev/null 2>&1"), "needs perf: install linux-perf");
	require_access(ACCESS_KERNEL);
	setenv("STRING", text, 1);
	perf = popen("perf stat -vv -e \"$STRING\" true 2>&1", "re");
	ASSERT_NE(NULL, perf);
	size = fread(output, 1, OUTPUT_MAX - 1, perf);
	output[size] = '\0';
	pclose(perf);
}

#define SAME(name)                                                             \
	EXPECT_THAT(field(theirs, #name) == ours->name,                        \
		    "%s: " #name " is %#llx for perf, and %#llx for us", text, \
		    field(theirs, #name), (u64)ours->name)

static void compare(const char *text)
{
	static char output[OUTPUT_MAX];
	struct string_error error;
	const char *theirs = output;
	struct event_list list;

	ask_perf(text, output);
	ASSERT_THAT(!event_list_parse(&list, machine_pmus(), text, &error), "%s: %s", text,
		    error.message);
	for (size_t i = 0; i < list.nr; i++) {
		const struct perf_event_attr *ours = &list.events[i].event.attr;

		theirs = strstr(theirs + 1, MARK);
		ASSERT_THAT(theirs, "%s: perf printed no attr:\n%s", text, output);
		SAME(type);
		SAME(config);
		SAME(config1);
		SAME(config2);
		SAME(bp_type);
		SAME(exclude_user);
		SAME(exclude_kernel);
		SAME(exclude_hv);
		SAME(exclude_idle);
		SAME(exclude_host);
		SAME(precise_ip);
		SAME(pinned);
		SAME(exclusive);
		/* Unasked, perf sets this one in some versions. */
		if (strpbrk(list.events[i].modifiers, "GH"))
			SAME(exclude_guest);
	}
	event_list_free(&list);
}

static void compare_each(const char *strings)
{
	char *rest = strdup(strings);
	size_t count = 0;

	for (const char *text; (text = strsep(&rest, " ")); count++)
		compare(text);
	log_line("compared %zu strings", count);
}

TEST(generic_names)
{
	compare_each("cycles cpu-cycles instructions cache-references cache-misses branches "
		     "branch-instructions branch-misses bus-cycles stalled-cycles-frontend "
		     "idle-cycles-frontend stalled-cycles-backend idle-cycles-backend ref-cycles "
		     "cpu-clock task-clock page-faults faults context-switches cs cpu-migrations "
		     "migrations minor-faults major-faults alignment-faults emulation-faults dummy "
		     "bpf-output cgroup-switches");
}

TEST(cache_names)
{
	compare_each(
		"L1-dcache-loads L1-dcache-load-misses L1-dcache-stores L1-dcache-store-misses "
		"L1-dcache-prefetches L1-icache-load-misses L1-icache-prefetch-misses LLC-loads "
		"LLC-store-misses dTLB-loads dTLB-store-misses iTLB-load-misses branch-loads "
		"branch-load-misses node-stores node-prefetch-misses l1d l1-d-write-miss l1i-misses "
		"L2-refs Data-TLB-speculative-read-access bpu-miss-read");
}

TEST(modifiers)
{
	compare_each("cs:u cs:k cs:h cs:uk cs:ukh cs:I cs:G cs:H cs:GH cs:D cs:e cs:uD cycles:p "
		     "cycles:ppu cycles:ppp {cs,faults}:u {cs:k,faults}:u {cs,faults}:D "
		     "{cs,faults:k},dummy:u {cs:u,faults}:e cs/period=5/k");
}

TEST(raw_codes_and_breakpoints)
{
	compare_each(
		"1:3 0x1:2:u 4:0x1a8 r0 r1a8 r1A8:u rffffffffffffffff mem:0x1000 mem:4096:r mem:0x1000:w mem:0x1000:rw "
		"mem:0x1000:x mem:0x1000/1 mem:0x1000/2:w mem:0x1000/8:w:u mem:0x1000:k");
}

TEST(this_machines_pmus)
{
	const struct pmu *msr = require_pmu("msr", "an x86 CPU");

	compare_each("software/config=2/ software/config=3,config1=4,config2=5/u msr/event=0/ tsc");
	for (size_t i = 0; i < msr->nr_aliases; i++) {
		char text[64];

		snprintf(text, sizeof(text), "msr/%s/", msr->aliases[i].name);
		compare(text);
	}
}

TEST(tracepoints)
{
	require_tracepoint("sched", "sched_switch", "CONFIG_FTRACE");
	/* perf mounts tracefs where it is missing. */
	REQUIRE(!unshare(CLONE_NEWNS) && !mount(NULL, "/", NULL, MS_REC | MS_PRIVATE, NULL),
		"needs a mount namespace: run as root");
	compare_each("sched:sched_switch sched:sched_process_exit:k sched:sched_process_fo*");
}

TEST(mock_pmus)
{
	mock_intel(SAPPHIRE_RAPIDS);
	mock_pmu("cpu", "events/mem-loads=event=0xcd,umask=0x1,ldlat=3");
	mock_pmu(
		"split",
		"type=40 format/event=config:0-7,32-35 format/far=config2:8-15,63 events/odd=event=0xabc,far=0x1ff");
	mock_pmu("../../../devices/system/cpu", "online=0 possible=0 present=0");
	compare_each(
		"cpu/event=0x3c/ cpu/event=60,umask=1/ cpu/event=0xc0,edge,inv,cmask=255/u "
		"cpu/event=0xb7,umask=1,offcore_rsp=0xffffffffffffffff/ cpu/pc=1,frontend=0xffffff/k "
		"cpu/config=0x1234,config1=5,config2=6/ cpu/r1a8/ cpu/branch-misses/ cpu/slots/ "
		"cpu/slots,metrics_clear=1/ slots cpu/mem-loads/pp cpu/mem-loads,ldlat=7/ "
		"cpu/event=1,name=mine,period=1000/ split/event=0xfff/ split/event=0x100,far=0x100/ "
		"split/odd/ odd split/odd,config1=1/ cpu/event=mem-loads/");
}

TEST_HARNESS_MAIN
