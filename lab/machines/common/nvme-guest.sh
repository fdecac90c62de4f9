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

# loop_target SERIAL DEVICE
loop_target() (
	mount -t configfs config /sys/kernel/config
	cd /sys/kernel/config/nvmet || exit
	mkdir "subsystems/$1" "subsystems/$1/namespaces/1" ports/1
	echo "$1" >"subsystems/$1/attr_serial"
	echo 1 >"subsystems/$1/attr_allow_any_host"
	printf %s "$2" >"subsystems/$1/namespaces/1/device_path"
	echo 1 >"subsystems/$1/namespaces/1/enable"
	echo loop >ports/1/addr_trtype
	ln -s "$PWD/subsystems/$1" ports/1/subsystems/
	echo "transport=loop,nqn=$1,keep_alive_tmo=0" >/dev/nvme-fabrics
)
