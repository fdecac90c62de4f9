// SPDX-License-Identifier: GPL-2.0-only
/* Each NVMe event parses to its log, size and offset. The configs are written from the NVMe layout. */
#include "harness/lib/test.h"
#include "nvme/mock.h"

TABLE_FIXTURE(event, const char *name; u64 config; double scale; const char *unit;);

#define EVENT(name, ...) VARIANT(event, name, #name, __VA_ARGS__)
EVENT(smart_temperature, 0x20001, 1, "K");
EVENT(smart_data_units_read, 0x100020, 512000, "B");
EVENT(smart_data_units_written, 0x100030, 512000, "B");
EVENT(smart_host_read_commands, 0x100040, 1, "");
EVENT(smart_host_write_commands, 0x100050, 1, "");
EVENT(smart_ctrl_busy_time, 0x100060, 60, "s");
EVENT(smart_power_cycles, 0x100070, 1, "");
EVENT(smart_power_on_hours, 0x100080, 1, "h");
EVENT(smart_unsafe_shutdowns, 0x100090, 1, "");
EVENT(smart_media_errors, 0x1000a0, 1, "");
EVENT(smart_num_err_log_entries, 0x1000b0, 1, "");
EVENT(smart_warning_temp_time, 0x400c0, 60, "s");
EVENT(smart_crit_comp_time, 0x400c4, 60, "s");
EVENT(endurance_percent_used, 0x1010005, 1, "%");
EVENT(endurance_data_units_read, 0x1100030, 1e9, "B");
EVENT(endurance_data_units_written, 0x1100040, 1e9, "B");
EVENT(endurance_media_units_written, 0x1100050, 1e9, "B");
EVENT(endurance_host_read_cmds, 0x1100060, 1, "");
EVENT(endurance_host_write_cmds, 0x1100070, 1, "");
EVENT(endurance_num_err_info_log_entries, 0x1100090, 1, "");
EVENT(fdp_hbmw, 0x2100000, 1, "B");
EVENT(fdp_mbmw, 0x2100010, 1, "B");
EVENT(fdp_mbe, 0x2100020, 1, "B");
EVENT(error_count, 0x3080000, 1, "");
EVENT(zns_nrzid, 0x4020000, 1, "");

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
	EXPECT_ERROR(ENOENT, mock_open(&list, "nvme_nvme0/config=0x100021/"));
	event_list_free(&list);
}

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
