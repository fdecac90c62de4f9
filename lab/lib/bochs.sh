# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=sh disable=SC2154
# Bochs, whose Intel CPUs have enough of a PMU for the kernel to load its real driver.

BOCHS_RELEASE=trixie # the first with Bochs 3, which has Sapphire Rapids

download_bochs() {
	fetch_programs_of $BOCHS_RELEASE "$1" bochs bochs-term bochsbios vgabios genisoimage &&
		unpack "$1" isolinux syslinux-common
}

bochs_prepare() {
	[ "$arch" = x86 ] || die "Bochs emulates x86, not $arch"
	cached bochs download_bochs
	BOCHS_ROOT=$CACHED
	(exec_unpacked "$BOCHS_ROOT" usr/bin/genisoimage --version) >/dev/null ||
		die "the programs in $BOCHS_ROOT do not run"
}

# msr ADDRESS LOW-WORD: a register that starts with this value, and takes any other.
msr() {
	printf '0x%03x 0 00000000 %08x 00000000 00000000 00000000 00000000\n' "$1" "$2"
}

# The PMU's registers, which Bochs lacks.
write_msrs() {
	msr 0x345 "${perf_capabilities:-0}"
	msr 0x1a0 0x81 # IA32_MISC_ENABLE: fast strings, and a PMU
	for counter in 0 1 2 3 4 5 6 7; do
		msr $((0xc1 + counter)) 0
		msr $((0x186 + counter)) 0
	done
	# The fixed counters, the metrics, the controls, and the events' extra registers.
	for address in 0x309 0x30a 0x30b 0x30c 0x329 0x38d 0x38e 0x38f 0x390 0x1a6 0x1a7 0x3f7; do
		msr $address 0
	done
}

# A triple fault ends Bochs, and is how the guest reboots.
write_bochsrc() {
	cat <<-END
		megs: 512
		cpu: $options, count=1, ips=50000000, msrs=msrs, ignore_bad_msrs=1, reset_on_triple_fault=0
		romimage: file=root/usr/share/bochs/BIOS-bochs-latest, options=fastboot
		vgaromimage: file=root/usr/share/vgabios/vgabios.bin
		ata0-master: type=cdrom, path=boot.iso, status=inserted
		boot: cdrom
		display_library: term
		com1: enabled=1, mode=file, dev=/dev/fd/6
		com2: enabled=1, mode=file, dev=/dev/fd/7
		clock: sync=none
		speaker: enabled=0
		sound: driver=dummy
		panic: action=fatal
		error: action=ignore
		info: action=ignore
	END
}

# fill_disc FOLDER INITRAMFS KERNEL-PARAMETERS
fill_disc() {
	mkdir -p "$1"
	cp "$BOCHS_ROOT/usr/lib/ISOLINUX/isolinux.bin" "$BOCHS_ROOT/usr/lib/syslinux/modules/bios/ldlinux.c32" "$1"
	cp "$KERNEL" "$1/kernel"
	cp "$2" "$1/initrd"
	printf 'default lab\nlabel lab\nlinux kernel\nappend initrd=initrd reboot=t %s\n' "$3" >"$1/isolinux.cfg"
}

# bochs_exec INITRAMFS KERNEL-PARAMETERS CONSOLE-FILE: the second serial line is stdout.
bochs_exec() {
	# Links and descriptors keep the user's paths out of Bochs's configuration.
	exec 6>"$3" 7>&1 >/dev/null
	fill_disc "$WORK/bochs/disc" "$1" "$2"
	ln -sfn "$(readlink -f "$BOCHS_ROOT")" "$WORK/bochs/root"
	cd "$WORK/bochs" || exit
	(exec_unpacked root usr/bin/genisoimage -quiet -o boot.iso -b isolinux.bin -no-emul-boot \
		-boot-load-size 4 -boot-info-table disc)
	write_msrs >msrs
	write_bochsrc >bochsrc
	LTDL_LIBRARY_PATH=$(echo root/usr/lib/*/bochs/plugins)
	export LTDL_LIBRARY_PATH TERM=vt100
	exec_unpacked root usr/bin/bochs-bin -q -f bochsrc
}
