# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=sh disable=SC2034
# Reading a machine's description from lab/machines. docs/lab.md lists what one may say.

machine_names() {
	for file in "$TOP"/lab/machines/*; do
		[ ! -f "$file" ] || echo "${file##*/}"
	done | sort -V
}

must_run() {
	RUNNER_RULES="$RUNNER_RULES --require $(quoted "$1")"
}

may_skip() {
	RUNNER_RULES="$RUNNER_RULES --allow-skip $(quoted "$1")"
}

feature_names() {
	sed -n 's/^\t\[FEATURE_[A-Z0-9_]*\] = { "\([^"]*\)".*/\1/p' "$TOP/harness/features.c"
}

lacks() {
	for feature; do
		feature_names | grep -qxFe "$feature" ||
			die "$description: there is no feature '$feature'; there are: $(feature_names | xargs)"
		MACHINE_LACKS="$MACHINE_LACKS $feature"
	done
}

cannot() {
	MACHINE_CANNOT="$MACHINE_CANNOT$1 $2
"
}

broken() {
	MACHINE_BROKEN="$MACHINE_BROKEN$1 $2
"
}

in_guest() {
	GUEST_SETUP="$GUEST_SETUP$1
"
}

device_tree() {
	DEVICE_TREE_EDITS="$DEVICE_TREE_EDITS$*
"
}

guest_programs() {
	GUEST_PACKAGES="$GUEST_PACKAGES $*"
}

guest_file() {
	GUEST_FILES="$GUEST_FILES $(quoted "$1")"
}

like() {
	# shellcheck disable=SC1090
	. "$TOP/lab/machines/$1"
}

load_machine() {
	case $1 in
	*/*) description=$1 ;;
	*) description=$TOP/lab/machines/$1 ;;
	esac
	[ -f "$description" ] || die "there is no machine '$1'; there are: $(machine_names | xargs)"
	MACHINE=${1##*/}
	RUNNER_RULES='' MACHINE_LACKS='' MACHINE_CANNOT='' MACHINE_BROKEN=''
	GUEST_SETUP='' GUEST_PACKAGES='' GUEST_FILES='' PROGRAMS='' DEVICE_TREE_EDITS=''
	arch='' bits='' release=bookworm emulator=qemu options='' flavour='' console='' tap='' parameters='' modules='' has_nvme='' tree_lacks=''
	# shellcheck disable=SC1090
	. "$description"
	[ -n "$has_nvme" ] || lacks nvme

	case $release in
	bookworm | trixie) ;;
	*) die "$description: release is '$release', not bookworm or trixie" ;;
	esac
	use_arch || die "$description: arch is '$arch', not $ARCH_NAMES"
}
