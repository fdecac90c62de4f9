// SPDX-License-Identifier: GPL-2.0-only
/* PMUs and CPU lists, from a mock sysfs. Its twin is event_code_tests/sysfs_pmu_test. */
#include "harness/mock/sysfs.h"
#include "harness/lib/test.h"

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
