# SPDX-License-Identifier: GPL-2.0-only
$(call optional_library,nvme/libnvme,-lnvme)
EXPLAIN_FOLDERS += nvme
