// SPDX-License-Identifier: GPL-2.0-only
/* Which kernels the list excuses. The strings are as those kernels give them. */
#include "harness/lib/test.h"

#include "defects/standing.h"

TABLE_FIXTURE(kernel, const char *build; const char *version; const char *signature;
	      const char *upstream;);
VARIANT(kernel, plain, .build = "6.18.44-fc-v5701",
	.version = "#1 SMP Tue Jan  1 00:00:00 UTC 1980", .upstream = "6.18.44");
VARIANT(kernel, mainline, .build = "7.3.0", .version = "#12 SMP Mon Oct 19 07:03:09 CEST 2026",
	.upstream = "7.3.0");
VARIANT(kernel, debian_12, .build = "6.1.0-59-cloud-amd64",
	.version = "#1 SMP PREEMPT_DYNAMIC Debian 6.1.195-1 (2026-12-01)", .upstream = "6.1.195");
VARIANT(kernel, debian_13, .build = "6.12.43+deb12-cloud-amd64",
	.version = "#1 SMP PREEMPT_DYNAMIC Debian 6.12.43-1~bpo12+1 (2025-09-06)",
	.upstream = "6.12.43");
VARIANT(kernel, with_an_epoch, .build = "6.1.0-rpi7-rpi-v8",
	.version = "#1 SMP PREEMPT Debian 1:6.1.63-1+rpt1 (2023-11-24)", .upstream = "6.1.63");
VARIANT(kernel, ubuntu, .build = "6.8.0-45-generic",
	.version = "#45~22.04.1-Ubuntu SMP PREEMPT_DYNAMIC Wed Sep 11 15:25:05 UTC 2",
	.signature = "Ubuntu 6.8.0-45.45~22.04.1-generic 6.8.12\n", .upstream = "6.8.12");
VARIANT(kernel, candidate, .build = "7.4.0-rc2-00017-g0ae655bce193", .upstream = "7.4.0-rc");
VARIANT(kernel, fedora_candidate, .build = "7.4.0-0.rc2.21.fc46.x86_64", .upstream = "7.4.0-rc");
VARIANT(kernel, no_candidate, .build = "7.3.0-sparc64", .upstream = "7.3.0");
VARIANT(kernel, two_numbers, .build = "6.12-amd64", .version = "#1 SMP Debian 6.12.3-1~exp1",
	.upstream = "6.12.3");

TEST_F(kernel, true_release_is_read)
{
	struct release release =
		release_parse(variant->build, variant->version ?: "", variant->signature ?: "");
	char text[80];

	snprintf(text, sizeof(text), "%lu.%lu.%lu%s", release.major, release.minor, release.stable,
		 release.candidate ? "-rc" : "");
	EXPECT_STREQ(variant->upstream, text);
}

static enum standing standing(enum defect defect, const char *build)
{
	struct release release = release_parse(build, "", "");

	return defect_standing(defect, &release);
}

TEST(stable_fix_holds_for_its_branch_alone)
{
	EXPECT_EQ(STANDING_AFFECTED, standing(DEFECT_SIDE_BAND_SIZE, "6.12.112"));
	EXPECT_EQ(STANDING_FIXED, standing(DEFECT_SIDE_BAND_SIZE, "6.12.113"));
	EXPECT_EQ(STANDING_FIXED, standing(DEFECT_SIDE_BAND_SIZE, "6.12.200"));
	EXPECT_EQ(STANDING_AFFECTED, standing(DEFECT_SIDE_BAND_SIZE, "6.13.200"));
	EXPECT_EQ(STANDING_AFFECTED, standing(DEFECT_SIDE_BAND_SIZE, "7.1.13"));
}

TEST(mainline_fix_holds_for_good)
{
	EXPECT_EQ(STANDING_FIXED, standing(DEFECT_SIDE_BAND_SIZE, "7.3.0"));
	EXPECT_EQ(STANDING_FIXED, standing(DEFECT_SIDE_BAND_SIZE, "7.4.0-rc1"));
	EXPECT_EQ(STANDING_FIXED, standing(DEFECT_SIDE_BAND_SIZE, "8.0.0"));
}

TEST(candidate_has_the_defects_of_its_release_but_not_its_fixes)
{
	EXPECT_EQ(STANDING_AFFECTED, standing(DEFECT_LATE_SIBLING, "6.12.0-rc1"));
	EXPECT_EQ(STANDING_AFFECTED, standing(DEFECT_SIDE_BAND_SIZE, "7.3.0-rc1"));
}

TEST(older_kernel_is_not_excused)
{
	EXPECT_EQ(STANDING_UNLISTED, standing(DEFECT_LATE_SIBLING, "6.11.11"));
	EXPECT_EQ(STANDING_UNLISTED, standing(DEFECT_STOPPED_AFTER_REFRESH, "6.16.7"));
	EXPECT_EQ(STANDING_AFFECTED, standing(DEFECT_STOPPED_AFTER_REFRESH, "6.16.8"));
}

TEST(vendors_defect_excuses_no_other_build)
{
	EXPECT_EQ(STANDING_AFFECTED, standing(DEFECT_NO_TEXT_POKE, "7.3.0-fc-v793"));
	EXPECT_EQ(STANDING_UNLISTED, standing(DEFECT_NO_TEXT_POKE, "7.3.0"));
	EXPECT_EQ(STANDING_UNLISTED, standing(DEFECT_NO_TEXT_POKE, "7.3.0-200.fc45.x86_64"));
}

TEST(architectures_defect_excuses_no_other)
{
	struct release release = release_parse("6.12.122", "", "");

	strcpy(release.machine, "riscv64");
	EXPECT_EQ(STANDING_AFFECTED, defect_standing(DEFECT_RISCV_ENTRY_KPROBE, &release));
	strcpy(release.machine, "x86_64");
	EXPECT_EQ(STANDING_UNLISTED, defect_standing(DEFECT_RISCV_ENTRY_KPROBE, &release));
}

TEST(vendors_6_18_is_listed_for_all_that_it_shows)
{
	static const enum defect shown[] = { DEFECT_UNGUARDED_CALLCHAIN, DEFECT_UNGUARDED_TEXT_POKE,
					     DEFECT_SIDE_BAND_SIZE, DEFECT_NO_TEXT_POKE };

	for (size_t i = 0; i < ARRAY_SIZE(shown); i++)
		EXPECT_EQ(STANDING_AFFECTED, standing(shown[i], "6.18.44-fc-v5701"));
}

TEST(names_have_two_spellings)
{
	EXPECT_EQ(DEFECT_LATE_SIBLING, defect_named("late-sibling"));
	EXPECT_EQ(DEFECT_LATE_SIBLING, defect_named("DEFECT_LATE_SIBLING"));
	EXPECT_EQ(NO_DEFECT, defect_named("late"));
	EXPECT_EQ(NO_DEFECT, defect_named("late-siblings"));
	EXPECT_EQ(NO_DEFECT, defect_named(""));
}

static bool is_releases(const char *text)
{
	return !text || (*text && !text[strspn(text, "0123456789. ")]);
}

TEST(every_entry_is_whole)
{
	for (enum defect defect = NO_DEFECT + 1; defect < NR_DEFECTS; defect++) {
		const struct defect_entry *entry = &defect_list[defect];

		ASSERT_THAT(entry->name && entry->symptom && entry->shown_by, "entry %d", defect);
		EXPECT_EQ(defect, defect_named(entry->name));
		EXPECT_THAT(is_releases(entry->since) && is_releases(entry->fixed_in),
			    "%s: a release is not written in numbers", entry->name);
		EXPECT_THAT(!entry->fixed_in == !entry->fixed_by.hash,
			    "%s: a fix needs both its commit and its releases", entry->name);
		/* With the words around them, they must fit a case's result line. */
		EXPECT_GT(sizeof(verdict->reason) - 50,
			  strlen(entry->name) + strlen(entry->symptom));
	}
}

TEST_HARNESS_MAIN
