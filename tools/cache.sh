# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=sh disable=SC2034
# Sets CACHE, the folder for what is unpacked or downloaded once and shared by all builds.

CACHE=${PERF_SELFTESTS_CACHE:-${XDG_CACHE_HOME:-${HOME:-/nonexistent}/.cache}/perf-selftests}
