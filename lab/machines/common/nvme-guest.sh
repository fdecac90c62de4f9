# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=sh
# Functions for the in_guest lines of machines with NVMe.

# disk_of SERIAL: its first namespace. Controllers are numbered in no fixed order.
disk_of() {
	for disk in /sys/block/nvme*n1; do
		read -r serial <"$disk/device/serial" && [ "$serial" = "$1" ] && [ -b "/dev/${disk##*/}" ] &&
			echo "/dev/${disk##*/}" && return
	done 2>/dev/null
}

# await_disks SERIAL|DEVICE...: the driver finds them in the background.
await_disks() {
	for wanted; do
		tries=300
		until head -c 0 "$(disk_of "$wanted" || echo "$wanted")" 2>/dev/null || [ $((tries -= 1)) -eq 0 ]; do
			sleep 0.1
		done
	done
}

# loop_target SERIAL DEVICE|FILE: each gets the next port, from 1.
loop_target() (
	[ -d /sys/kernel/config/nvmet ] || mount -t configfs config /sys/kernel/config
	cd /sys/kernel/config/nvmet || exit
	name=${1##* } port=ports/$(($(find ports -mindepth 1 -maxdepth 1 | wc -l) + 1))
	namespace=subsystems/$name/namespaces/1
	mkdir "subsystems/$name" "$namespace" "$port"
	echo "$1" >"subsystems/$name/attr_serial"
	echo 1 >"subsystems/$name/attr_allow_any_host"
	printf %s "$2" >"$namespace/device_path"
	[ -b "$2" ] || echo 1 >"$namespace/buffered_io"
	echo 1 >"$namespace/enable"
	echo loop >"$port/addr_trtype"
	echo "$name" >"$port/addr_traddr"
	ln -s "$PWD/subsystems/$name" "$port/subsystems/"
	echo "transport=loop,traddr=$name,nqn=$name,keep_alive_tmo=0" >/dev/nvme-fabrics
)
