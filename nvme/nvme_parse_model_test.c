// SPDX-License-Identifier: GPL-2.0-only
/*
 * Each NVMe event parses to its log, size and offset. The configs are written from the layout of
 * the logs in the NVMe specifications. The names, the encoding and the idea of this test are those
 * of a patch series that proposed an NVMe PMU for the perf tool.
 */
#include "harness/lib/test.h"
#include "nvme/support/mock.h"

TABLE_FIXTURE(event, const char *name; u64 config; double scale; const char *unit;);

/* From its lowest digits up, a config holds 4 of the byte offset, 2 of the size, and the log. */
#define EVENT(id, ...) VARIANT(event, id, .name = #id, __VA_ARGS__)
EVENT(smart_temperature, .config = 0x20001, .scale = 1, .unit = "K");
EVENT(smart_data_units_read, .config = 0x100020, .scale = 512000, .unit = "B");
EVENT(smart_data_units_written, .config = 0x100030, .scale = 512000, .unit = "B");
EVENT(smart_host_read_commands, .config = 0x100040, .scale = 1, .unit = "");
EVENT(smart_host_write_commands, .config = 0x100050, .scale = 1, .unit = "");
EVENT(smart_ctrl_busy_time, .config = 0x100060, .scale = 60, .unit = "s");
EVENT(smart_power_cycles, .config = 0x100070, .scale = 1, .unit = "");
EVENT(smart_power_on_hours, .config = 0x100080, .scale = 1, .unit = "h");
EVENT(smart_unsafe_shutdowns, .config = 0x100090, .scale = 1, .unit = "");
EVENT(smart_media_errors, .config = 0x1000a0, .scale = 1, .unit = "");
EVENT(smart_num_err_log_entries, .config = 0x1000b0, .scale = 1, .unit = "");
EVENT(smart_warning_temp_time, .config = 0x400c0, .scale = 60, .unit = "s");
EVENT(smart_crit_comp_time, .config = 0x400c4, .scale = 60, .unit = "s");
EVENT(endurance_percent_used, .config = 0x1010005, .scale = 1, .unit = "%");
EVENT(endurance_data_units_read, .config = 0x1100030, .scale = 1e9, .unit = "B");
EVENT(endurance_data_units_written, .config = 0x1100040, .scale = 1e9, .unit = "B");
EVENT(endurance_media_units_written, .config = 0x1100050, .scale = 1e9, .unit = "B");
EVENT(endurance_host_read_cmds, .config = 0x1100060, .scale = 1, .unit = "");
EVENT(endurance_host_write_cmds, .config = 0x1100070, .scale = 1, .unit = "");
EVENT(endurance_num_err_info_log_entries, .config = 0x1100090, .scale = 1, .unit = "");
EVENT(fdp_hbmw, .config = 0x2100000, .scale = 1, .unit = "B");
EVENT(fdp_mbmw, .config = 0x2100010, .scale = 1, .unit = "B");
EVENT(fdp_mbe, .config = 0x2100020, .scale = 1, .unit = "B");
EVENT(error_count, .config = 0x3080000, .scale = 1, .unit = "");
EVENT(zns_nrzid, .config = 0x4020000, .scale = 1, .unit = "");

TEST_F(event, parses_bare_and_with_its_pmu)
{
	static const char *const names[] = { "nvme_nvme0", "nvme_nvme2", "nvme_nvme10" };
	const struct pmus *pmus = mock_controllers("nvme10 nvme0 nvme2 nvme-fabrics");
	struct string_error error;
	struct event_list list;
	char text[128];

	snprintf(text, sizeof(text), "nvme_nvme0/%s/", variant->name);
	ASSERT_OK(event_list_build(&list, pmus, text, &error));
	ASSERT_EQ(1, list.nr);
	EXPECT_STREQ("nvme_nvme0", list.events->pmu->name);
	EXPECT_EQ(variant->config, list.events->event.attr.config);
	EXPECT_TRUE(variant->scale == list.events->alias->scale);
	EXPECT_STREQ(variant->unit, list.events->alias->unit);
	event_list_free(&list);

	ASSERT_OK(event_list_build(&list, pmus, variant->name, &error));
	ASSERT_EQ(3, list.nr);
	for (size_t i = 0; i < list.nr; i++) {
		EXPECT_STREQ(names[i], list.events[i].pmu->name);
		EXPECT_EQ(variant->config, list.events[i].event.attr.config);
	}
	event_list_free(&list);
}

TEST(unknown_names)
{
	const struct pmus *pmus = mock_controllers("nvme0");
	struct string_error error;
	struct event_list list;

	EXPECT_ERROR(EINVAL, event_list_build(&list, pmus, "nvme_nvme0/smart_temprature/", &error));
	EXPECT_NE(NULL, strstr(error.message, "did you mean 'smart_temperature'?"));
	EXPECT_ERROR(EINVAL, event_list_build(&list, pmus, "nvme_nvme1/fdp_mbe/", &error));
	EXPECT_NE(NULL, strstr(error.message, "did you mean 'nvme_nvme0'?"));
	/* One byte past the start of smart_data_units_read. */
	EXPECT_ERROR(ENOENT, mock_open(&list, "nvme_nvme0/config=0x100021/"));
	event_list_free(&list);
}

/* A group is read at one moment, which only the events of one controller can be. */
TEST(groups_split_by_controller_and_from_the_kernel)
{
	struct string_error error;
	struct event_list list;
	char text[256];

	ASSERT_OK(event_list_build(&list, mock_controllers("nvme0 nvme1"),
				   "{cs,fdp_mbe,error_count}", &error));
	EXPECT_STREQ(
		"cs,{nvme_nvme0/fdp_mbe/,nvme_nvme0/error_count/},{nvme_nvme1/fdp_mbe/,nvme_nvme1/error_count/}",
		event_list_format(&list, text, sizeof(text)));
	event_list_free(&list);
}

TEST_HARNESS_MAIN
