// SPDX-License-Identifier: GPL-2.0-only
/* PMUs and CPU lists, from a mock sysfs. Its twin is event_code_tests/sysfs_pmu_test. */
#include "harness/mock/sysfs.h"
#include "harness/lib/test.h"
#include "pmu/event_list.h"

FIXTURE(hybrid)
{
	struct pmus pmus;
};

FIXTURE_SETUP(hybrid)
{
	mock_sysfs_begin();
	mock_pmu("cpu_atom", "type=10 cpus=4-7");
	mock_pmu(
		"cpu_core",
		"type=4 cpus=0,2-3 caps/pmu_name=alderlake format/event=config:0-7,32-35 format/edge=config:18 "
		"format/far=config3:0-63 format/odd=config9:0 events/wide=event=0x1c0,edge events/open=event=? events/bad=event=0x1000");
	mock_pmu("imc_10", "type=21 cpumask=0");
	mock_pmu(
		"imc_9",
		"type=20 cpumask=2 events/energy=config=12 events/energy.scale=2.5e-1 events/energy.unit=Joules events/energy.per-pkg=1");
	ASSERT_OK(pmus_load(&self->pmus));
}

FIXTURE_TEARDOWN(hybrid)
{
	pmus_free(&self->pmus);
}

TEST_F(hybrid, core_pmus_come_first)
{
	static const char *const names[] = { "cpu_core", "cpu_atom", "imc_9", "imc_10" };

	ASSERT_EQ(4, self->pmus.nr);
	for (int i = 0; i < 4; i++) {
		EXPECT_STREQ(names[i], self->pmus.list[i].name);
		EXPECT_EQ(i < 2, self->pmus.list[i].core);
	}
	EXPECT_TRUE(pmus_hybrid(&self->pmus));
	EXPECT_EQ(pmus_find(&self->pmus, "cpu_core"), pmus_first_core(&self->pmus));
	EXPECT_EQ(NULL, pmus_find(&self->pmus, "cpu"));
}

TEST_F(hybrid, each_cpu_has_its_own_core_pmu)
{
	EXPECT_EQ(4, pmus_core(&self->pmus, 3)->type);
	EXPECT_EQ(10, pmus_core(&self->pmus, 4)->type);
	EXPECT_EQ(NULL, pmus_core(&self->pmus, 1));
	EXPECT_EQ(2, cpus_next(&pmus_find(&self->pmus, "IMC_9")->cpus, -1));
}

TEST_F(hybrid, fields_may_be_split_but_not_overfilled)
{
	const struct pmu *core = pmus_find(&self->pmus, "cpu_core");
	struct event event;

	ASSERT_OK(pmu_alias_event(core, "wide", &event));
	EXPECT_EQ(4, event.attr.type);
	EXPECT_EQ(0x1000400c0, event.attr.config);
	EXPECT_ERROR(ERANGE, pmu_set_term(core, &event, "event", 0x1000));
	EXPECT_EQ(0x1c0, pmu_format_get(pmu_find_format(core, "event"), &event));
	EXPECT_OK(pmu_set_term(core, &event, "far", ~0ULL));
	EXPECT_EQ(~0ULL, event.newer.config3);
	EXPECT_ERROR(ENOENT, pmu_set_term(core, &event, "odd", 1));
	EXPECT_ERROR(ENODATA, pmu_alias_event(core, "open", &event));
	EXPECT_ERROR(ERANGE, pmu_alias_event(core, "bad", &event));
}

TEST_F(hybrid, scale_and_unit_belong_to_their_alias)
{
	const struct pmu *imc = pmus_find(&self->pmus, "imc_9");
	char name[16];

	ASSERT_EQ(1, imc->nr_aliases);
	EXPECT_TRUE(imc->aliases[0].scale == 0.25);
	EXPECT_STREQ("Joules", imc->aliases[0].unit);
	EXPECT_TRUE(pmu_find_alias(self->pmus.list, "wide")->scale == 1);
	EXPECT_OK(pmu_read_file(self->pmus.list, "caps/pmu_name", name, sizeof(name)));
	EXPECT_STREQ("alderlake", name);
}

static int result_of_parsing(const char *text, struct string_error *error)
{
	struct event_list list;
	int err = event_list_parse(&list, machine_pmus(), text, error);

	event_list_free(&list);
	return err;
}

/* As hisi_cpumask_sysfs_show() prints it. */
TEST(a_cpumask_of_minus_one_is_no_cpu)
{
	struct string_error error;
	const struct pmu *pmu;

	mock_sysfs_begin();
	mock_pmu("hisi_sccl3_l3c0", "type=20 cpumask=-1 events/rd_cpipe=config=0x0");
	pmu = pmus_find(machine_pmus(), "hisi_sccl3_l3c0");
	ASSERT_NE(NULL, pmu);
	EXPECT_EQ(0, pmu->error);
	EXPECT_EQ(0, cpus_count(&pmu->cpus));
	EXPECT_OK(result_of_parsing("rd_cpipe", &error));
}

TABLE_FIXTURE(odd_pmu, const char *files; int error;);
VARIANT(odd_pmu, mask_in_hexadecimal, .files = "type=20 cpumask=ff,00ff", .error = EINVAL);
VARIANT(odd_pmu, cpu_out_of_range, .files = "type=20 cpumask=4294967295", .error = ERANGE);
VARIANT(odd_pmu, no_type, .files = "cpumask=0", .error = ENOENT);
VARIANT(odd_pmu, type_in_words, .files = "type=twenty", .error = EINVAL);
VARIANT(odd_pmu, events_in_a_file, .files = "type=20 events=none", .error = ENOTDIR);

TEST_F(odd_pmu, spoils_only_its_own_events)
{
	struct string_error error;

	mock_sysfs_begin();
	mock_pmu("odd", variant->files);
	mock_pmu("software", "type=1");
	EXPECT_EQ(-variant->error, pmus_find(machine_pmus(), "odd")->error);
	EXPECT_OK(result_of_parsing("software/config=2/", &error));
	EXPECT_ERROR(variant->error, result_of_parsing("odd/config=2/", &error));
	EXPECT_NE(NULL, strstr(error.message, "cannot read the PMU 'odd'"));
}

TEST(a_pmu_that_has_gone_is_left_out)
{
	char link[PATH_MAX];

	mock_sysfs_begin();
	mock_pmu("software", "type=1");
	snprintf(link, sizeof(link), "%s/bus/event_source/devices/gone", getenv("SYSFS_PATH"));
	ASSERT_OK(ERRNO(symlink("../../../devices/gone", link)));
	EXPECT_EQ(1, machine_pmus()->nr);
}

TEST(a_lone_core_pmu_serves_only_the_cpus_that_it_lists)
{
	struct string_error error;

	mock_sysfs_begin();
	mock_pmu("armv8_cortex_a72", "type=8 cpus=4-5 format/event=config:0-15");
	EXPECT_EQ(NULL, pmus_core(machine_pmus(), 0));
	EXPECT_EQ(machine_pmus()->list, pmus_core(machine_pmus(), 4));
	EXPECT_OK(result_of_parsing("r8/event=9/", &error));
}

TEST(cpu_lists)
{
	static const char *const bad[] = { "1,", ",1", "3-2", "1-", "a", "-1", "1 2" };
	struct cpus cpus;

	ASSERT_OK(cpus_parse(&cpus, "0,2-3,8191"));
	EXPECT_EQ(4, cpus_count(&cpus));
	EXPECT_EQ(2, cpus_next(&cpus, 0));
	EXPECT_EQ(8191, cpus_next(&cpus, 3));
	EXPECT_ERROR(ERANGE, cpus_parse(&cpus, "8192"));
	for_each_item(list, bad)
		EXPECT_ERROR(EINVAL, cpus_parse(&cpus, *list));
}

TEST_HARNESS_MAIN
