#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# Usage: kernel.sh NAME ARCH FRAGMENT [PLANTER]
#
# Builds a tiny kernel for ARCH (powerpc, arm64 or x86) from tinyconfig and the options in
# FRAGMENT, and prints the path of its image. The source is a private copy, kept in the cache under
# NAME, of KSRC or else of Debian's archive. PLANTER runs in that copy before each build. It must
# leave the original of each file that it changes as FILE.pristine, as "sed -i.pristine" does.
set -eu

top=$(cd "$(dirname "$0")/../.." && pwd -P)
. "$top/tools/cache.sh"

die() {
	printf 'error: %s\n' "$1" >&2
	exit 1
}

[ $# = 3 ] || [ $# = 4 ] || die "usage: kernel.sh NAME ARCH FRAGMENT [PLANTER]"
name=$1
arch=$2
fragment=$(realpath -e "$3")
planter=${4:+$(realpath -e "$4")}
tree=${KSRC:-}
archive=${PERF_SELFTESTS_ARCHIVES:-/usr/src}/linux-source-6.12.tar.xz

case $arch in
powerpc) triple=powerpc64le-linux-gnu target=vmlinux image=vmlinux ;;
arm64) triple=aarch64-linux-gnu target=Image image=arch/arm64/boot/Image ;;
x86) triple=x86_64-linux-gnu target=bzImage image=arch/x86/boot/bzImage ;;
*) die "cannot build a kernel for $arch: choose powerpc, arm64 or x86" ;;
esac

for tool in "$triple-gcc" gcc make bc bison flex flock ${tree:+rsync}; do
	command -v "$tool" >/dev/null || die "$tool is missing: see \"make setup\""
done

if [ -n "$tree" ]; then
	[ -f "$tree/kernel/events/core.c" ] || die "KSRC is no kernel tree: $tree"
	origin=tree-$(realpath "$tree" | cksum | cut -d' ' -f1)
else
	[ -f "$archive" ] || die "there is no $archive: install linux-source-6.12, or set KSRC"
	origin=6.12-$(stat -Lc %s "$archive")
fi

mkdir -p "$CACHE/planted/$name-$origin"
work=$(cd "$CACHE/planted/$name-$origin" && pwd -P)
exec 9>"$work/lock"
flock 9

# Makes $work/source the unchanged source. Only files that differ get a new time.
copy_source() {
	if [ -d "$work/source" ]; then
		find "$work/source" -name '*.pristine' | while read -r file; do
			mv "$file" "${file%.pristine}"
			touch "${file%.pristine}"
		done
	fi
	if [ -n "$tree" ]; then
		echo "Copying $tree" >&2
		rsync -rlpc --delete --exclude=/.git --exclude=/.config --exclude=/include/config \
			--exclude=include/generated --exclude='*.[oa]' --exclude='*.ko' \
			--exclude='.*.cmd' --exclude=/vmlinux "$tree/" "$work/source"
	elif [ ! -d "$work/source" ]; then
		echo "Extracting $archive (once)" >&2
		rm -rf "$work/partial"
		mkdir "$work/partial"
		tar -xJf "$archive" -C "$work/partial" --no-same-owner --strip-components=1
		mv "$work/partial" "$work/source"
	fi
}

# The variables of a make that called us are meant for the suite, not for the kernel.
kernel_make() {
	env -i PATH="$PATH" make -C "$work/source" O="$work/build" ARCH="$arch" \
		CROSS_COMPILE="$triple-" -j"$(nproc)" "$@" >>"$work/log" 2>&1 && return
	tail -n 20 "$work/log" >&2
	die "the kernel's \"make $*\" failed: see $work/log"
}

configure() {
	kernel_make tinyconfig
	cat "$fragment" >>"$work/build/.config"
	kernel_make olddefconfig
	lost=$(grep '^CONFIG_' "$fragment" | grep -vxFf "$work/build/.config" | tr '\n' ' ')
	[ -z "$lost" ] || die "this kernel does not take $lost"
}

: >"$work/log"
copy_source
[ -z "$planter" ] || (cd "$work/source" && "$planter" >&2)
configure
echo "Building the kernel, which takes minutes the first time: see $work/log" >&2
kernel_make "$target"
echo "$work/build/$image"
