// SPDX-License-Identifier: GPL-2.0-only
/* Event strings: spellings, expansion, errors and limits. perf_agrees_test checks the encodings. */
#include "harness/mock/intel.h"
#include "harness/mock/sysfs.h"
#include "harness/lib/test.h"

static struct string_error error;
static struct event_list list;

static int build(const char *text)
{
	if (!getenv("SYSFS_PATH")) {
		mock_intel(ICE_LAKE);
		mock_pmu("cpu", "events/mem-loads=event=0xcd,umask=0x1,ldlat=3");
		mock_pmu("uncore_imc_0",
			 "type=20 format/event=config:0-3,8-11 events/Reads=event=0x21");
		mock_pmu("uncore_imc_1", "type=21 format/event=config:0-7 events/Reads=event=0x22");
		mock_pmu("uncore_imc_free_0", "type=22 format/event=config:0-7");
		mock_pmu("hv", "type=23 format/core=config3:4-7 events/ticks=config=5,core=?");
	}
	event_list_free(&list);
	return event_list_build(&list, machine_pmus(), text, &error);
}

static void expect_list(const char *expected, const char *text)
{
	char actual[256];

	ASSERT_THAT(!build(text), "%s: %s", text, error.message);
	EXPECT_STREQ(expected, event_list_format(&list, actual, sizeof(actual)));
}

TEST(case_and_spaces_change_nothing)
{
	static const char plain[] =
		"{cycles:u,cpu/event=0xc0,edge/uk},L1-dcache-load-misses,r1a,mem:0x10/8:w:u";

	expect_list(plain, plain);
	expect_list(
		plain,
		" { CYCLES , Cpu / EVENT = 0XC0 , Edge / K } : U ,\tl1-DCACHE-load-Misses\r\n, R1A , MEM : 0X10 / 8 : W : u ");
}

TEST(case_counts_where_perf_has_both)
{
	expect_list("cs:h,cs:H,cs:p,cs:P,Mine", "cs:h,cs:H,cs:p,cs:P,cs/NAME=Mine/u");
	EXPECT_TRUE(list.events[0].event.attr.exclude_user &&
		    !list.events[1].event.attr.exclude_user);
	expect_list("a, b", "cs/name='a, b'/");
}

TEST(numbered_pmus)
{
	static const char *const texts[] = { "reads", "imc/reads/", "uncore_imc/reads/",
					     "*imc*/reads/" };

	for_each_item(text, texts) {
		ASSERT_OK(build(*text));
		ASSERT_EQ(2, list.nr);
		EXPECT_TRUE(list.events[0].event.attr.type == 20 &&
			    list.events[1].event.attr.type == 21);
		EXPECT_EQ(0x201, list.events[0].event.attr.config);
		EXPECT_EQ(0x22, list.events[1].event.attr.config);
	}
	expect_list(
		"{uncore_imc_0/Reads/,cs,uncore_imc_0/event=1/},{uncore_imc_1/Reads/,uncore_imc_1/event=1/}",
		"{reads,cs,imc/event=1/}");
}

TEST(terms_replace_the_aliases_fields)
{
	ASSERT_OK(build("cpu/ldlat=4,mem-loads,period=7/,hv/ticks,core=15/,cs/freq=9/"));
	EXPECT_EQ(0x1cd, list.events[0].event.attr.config);
	EXPECT_EQ(4, list.events[0].event.attr.config1);
	EXPECT_EQ(7, list.events[0].event.attr.sample_period);
	EXPECT_EQ(0xf0, list.events[1].event.newer.config3);
	EXPECT_TRUE(list.events[2].event.attr.freq && list.events[2].event.attr.sample_freq == 9);
}

TEST(errors_have_a_column_and_a_cause)
{
	static const struct {
		const char *text;
		size_t column;
		const char *message;
	} bad[] = {
		{ "", 1, "expected an event, but the string ends" },
		{ "cs,", 4, "expected an event" },
		{ "cs,,cs", 4, "not ','" },
		{ "cs cs", 4, "expected ',' or the end" },
		{ "{cs", 4, "closing '}'" },
		{ "{}", 2, "expected an event" },
		{ "{cs,{cs}}", 5, "do not nest" },
		{ "cs,\xc3\xa9", 4, "the byte 0xc3" },
		{ "cs,intsructions", 4, "did you mean 'instructions'?" },
		{ "topdown-retring:u", 1, "did you mean 'topdown-retiring'?" },
		{ "L1-icache-stores", 1, "unknown event" },
		{ "cup/event=1/", 1, "did you mean 'cpu'?" },
		{ "cpu/event=1,umsak=1/", 13, "did you mean 'umask'?" },
		{ "cpu/event=1", 12, "closing '/'" },
		{ "cpu/event=256/", 11, "too wide for 'event', whose greatest value is 0xff" },
		{ "cpu/event=-1/", 11, "not a decimal number" },
		{ "cpu/config=0x10000000000000000/", 12, "64 bits" },
		{ "r10000000000000000", 1, "64 bits" },
		{ "cs/period=0x8000000000000000/", 11, "too wide" },
		{ "cpu/edge,EDGE/", 10, "given twice" },
		{ "cpu/slots,instructions/", 11, "second event" },
		{ "cycles/umask=1/", 8, "unknown term" },
		{ "cs/period/", 4, "needs a value" },
		{ "cs/period=1,freq=1/", 4, "exclude each other" },
		{ "ticks", 1, "needs a value for 'core'" },
		{ "cs:uz", 5, "unknown modifier 'z'" },
		{ "cs:uU", 5, "given twice" },
		{ "{cs:pp}:pp", 9, "greatest precision" },
		{ "cs:W", 4, "for groups" },
		{ "cs:b", 4, "perf tool" },
		{ "mem:here", 5, "not a decimal number" },
		{ "mem:0x10:wx", 10, "not on both" },
		{ "mem:0x10/0", 10, "length" },
	};

	for_each_item(row, bad) {
		EXPECT_ERROR(EINVAL, build(row->text));
		EXPECT_THAT(error.column == row->column && strstr(error.message, row->message),
			    "%s: column %zu: %s", row->text, error.column, error.message);
		EXPECT_EQ(0, list.nr);
	}
}

static const char *repeated(const char *item, size_t times)
{
	static char text[2 * EVENT_STRING_MAX];
	char *end = text;

	while (times--)
		end = stpcpy(stpcpy(end, item), times ? "," : "");
	return text;
}

TEST(limits)
{
	static char spaces[EVENT_STRING_MAX + 2];

	EXPECT_OK(build(repeated("cs", 4096)));
	EXPECT_ERROR(E2BIG, build(repeated("cs", 4097)));
	EXPECT_OK(build(repeated("r8000", 2048)));
	EXPECT_ERROR(E2BIG, build(repeated("r8000", 2049)));

	snprintf(spaces, sizeof(spaces), "%65537s", "cs");
	EXPECT_OK(build(spaces + 1));
	EXPECT_ERROR(E2BIG, build(spaces));
}

static int provided_open(const struct event *event, int group_fd)
{
	return 1000 + (int)event->attr.config;
}

static void provided_close(const struct event *event)
{
}

static int provided_ioctl(const struct event *event, unsigned long request, unsigned long argument)
{
	return -EXDEV;
}

static int provided_read(const struct event *event, struct counts *counts)
{
	counts->member[0].value = event->fd;
	return 0;
}

TEST(pmu_in_user_space)
{
	static const struct event_provider provider = { provided_open, provided_close,
							provided_ioctl, provided_read };
	struct pmus pmus = {};
	struct pmu *pmu = pmus_add(&pmus, "mine0");

	pmu->provider = &provider;
	pmu->type = 99;
	ASSERT_OK(pmu_add_alias(pmu, "apples", "config=7", "", 1));
	ASSERT_OK(event_list_build(&list, &pmus, "{cs,apples}", &error));
	ASSERT_EQ(1, list.events[1].leader);
	ASSERT_OK(event_list_open_one(&list, 1));
	EXPECT_COUNT(1007, &list.events[1].event);
	EXPECT_ERROR(EXDEV, event_enable(&list.events[1].event));
}

TEST_HARNESS_MAIN
