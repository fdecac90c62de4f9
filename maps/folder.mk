# SPDX-License-Identifier: GPL-2.0-only
$(call shared_library,maps/plugin/numbers.c)
