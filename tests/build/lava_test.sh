#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# The LAVA job, against LAVA's own schema.
. "$(dirname "$0")/../lib.sh"

schema=${LAVA_SCHEMA:-/usr/share/lava-common/lava-schema.py}

validate() {
	[ -x "$schema" ] || skip "needs lava-common"
	run "$schema" job --strict "$1"
}

accepted() {
	validate "$TOP/integration/lava-job.yaml"
	assert_status 0
}

misspelt() {
	sed s/image_arg/image_argument/ "$TOP/integration/lava-job.yaml" >job.yaml
	validate job.yaml
	assert_status 1
	assert_contains "invalid job definition"
}

check "the schema accepts the job" accepted
check "the schema refuses it with a misspelt key" misspelt
finish
