# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=sh disable=SC2154
# Linking the test PMU into a kernel whose tree stays as it is. See docs/test-pmu.md.

# Older kernels lack calls that the driver makes. The core is the same on every architecture, and the
# other machines are there for their real drivers.
takes_test_pmu() {
	[ "$arch" = x86 ] || return
	awk '$1 == "VERSION" { major = $3 } $1 == "PATCHLEVEL" { minor = $3 }
		END { exit major * 1000 + minor < 6012 }' "$KERNEL_SOURCE/Makefile"
}

# Kbuild takes a source from the build folder too, as if it were generated. An unchanged file keeps
# its time, so that it is not compiled again.
copy_test_pmu() (
	cd "$TOP" || exit
	for file in lab/test-pmu/*.[ch] pmu/test_pmu_abi.h; do
		cmp -s "$file" "$KERNEL_BUILD/$file" || install -D -m 644 "$file" "$KERNEL_BUILD/$file" || exit
	done
)

# Kbuild links all of drivers-m into the kernel, beside the architecture's own drivers-y. The lab
# builds no module, so that list is free.
test_pmu_make_word() (
	cd "$TOP" && echo "drivers-m=$(printf '%s\n' lab/test-pmu/*.c | sed 's/c$/o/' | xargs)"
)

# make_with_test_pmu TARGET: a tree that has changed the interface of drivers must still be tested, so
# it is then built without this one.
make_with_test_pmu() {
	if takes_test_pmu; then
		copy_test_pmu || die "cannot copy the test PMU to $KERNEL_BUILD"
		! kernel_make "$1" "$(test_pmu_make_word)" || return 0
		grep -q '\*\*\*.*lab/test-pmu/\|undefined \(reference\|symbol\)' "$KERNEL_BUILD/lab.log" || return 1
		say "the test PMU may not fit this tree: building without it, so its tests will skip"
	fi
	kernel_make "$1"
}
