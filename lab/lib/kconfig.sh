# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=sh disable=SC2154
# Kernel options: reading a user's fragment, and naming those that a kernel lacks.

CONFIGS=$TOP/lab/configs

# clean_fragment FILE: prints its options as Kconfig writes them, however it was typed or saved.
clean_fragment() {
	if [ ! -r "$1" ] || [ -d "$1" ]; then
		die "--config takes \"debug\" or a file, and there is no file '$1'"
	fi
	sed -E '1s/^\xef\xbb\xbf//; s/^[[:space:]]+//; s/[[:space:]]+$//
		s/^(CONFIG_\w+)[[:space:]]*=[[:space:]]*/\1=/; s/^(CONFIG_\w+=[^"# \t]+)[[:space:]]+#.*/\1/
		s/^(CONFIG_\w+)=[nN]$/# \1 is not set/; s/^(CONFIG_\w+)=Y$/\1=y/
		s/^#[[:space:]]*(CONFIG_\w+)[[:space:]]+is not set$/# \1 is not set/' <"$1" |
		FILE=$1 awk '/^CONFIG_[A-Za-z0-9_]+=/ || /^# CONFIG_[A-Za-z0-9_]+ is not set$/ { print; next }
			/^[^#]/ { printf "lab: %s:%d: expected CONFIG_NAME=VALUE\n", ENVIRON["FILE"], NR >"/dev/stderr"; exit 1 }' ||
		exit "$LAB_ERROR"
}

# lacking CONFIG <FRAGMENTS: prints the settings that do not hold in CONFIG. Of two, the later counts.
lacking() {
	awk -F = '
		function read_into(values) {
			if (/^CONFIG_/)
				values[$1] = substr($0, length($1) + 2)
			else if (split($0, words, " ") == 5 && / is not set$/)
				values[words[2]] = "n"
		}
		FILENAME == ARGV[1] { read_into(have); next }
		{ read_into(want) }
		END {
			for (name in want)
				if (want[name] != (name in have ? have[name] : "n"))
					print name "=" want[name]
		}' "$1" - | sort | paste -sd ' '
}

options_to_boot() {
	grep '^CONFIG_' "$CONFIGS/boot.config"
	case $tap in
	ttyS*) echo CONFIG_SERIAL_8250=y ;;
	ttyAMA*) echo CONFIG_SERIAL_AMBA_PL011=y ;;
	hvc*) echo CONFIG_HVC_DRIVER=y ;;
	esac
}

options_to_test() {
	grep -v PROC_SYSCTL "$TOP/config" # Linux 7.3 has only CONFIG_SYSCTL
	[ -z "$has_nvme" ] || grep 'NVME\|ZONED' "$CONFIGS/x86.config"
}

# check_options CONFIG: without an option that only tests want, the others can still run.
check_options() {
	missing=$(options_to_boot | lacking "$1")
	[ -z "$missing" ] || die "this kernel cannot boot $MACHINE without $missing"
	missing=$(options_to_test | lacking "$1")
	[ -z "$missing" ] || say "this kernel lacks $missing: give the runner --allow-skip '*CONFIG_*', or its skips fail"
}

# after MAGIC FILE: prints the file from the first place where the Perl pattern matches.
after() {
	offset=$(grep -abozP -m 1 "$1" "$2" | tr '\0' '\n' | sed -n '1s/:.*//p')
	[ -n "$offset" ] && tail -c +$((offset + 1)) "$2"
}

# built_in_config FILE: what CONFIG_IKCONFIG put into an uncompressed kernel.
built_in_config() {
	after '(?<=IKCFG_ST)\x1f\x8b' "$1" | gzip -dc 2>/dev/null | grep '^CONFIG_'
}

# The folder in which the image was built, if it is still there.
build_folder_of() {
	folder=$(dirname "$(realpath "$1")")
	echo "${folder%/arch/*/boot}"
}

# config_of IMAGE: prints its options, or fails if they are nowhere to be found.
config_of() {
	! built_in_config "$1" || return 0
	for packing in '\x1f\x8b\x08 gzip' '\xfd7zXZ xz' '\x28\xb5\x2f\xfd zstd'; do
		after "${packing% *}" "$1" | "${packing#* }" -dc >"$WORK/unpacked" 2>/dev/null || :
		! built_in_config "$WORK/unpacked" || return 0
	done 2>/dev/null
	file=${1##*/}
	case $file in
	vmlinu[xz]-*) ! grep -s '^CONFIG_' "$(dirname "$1")/config-${file#*-}" || return 0 ;;
	esac
	# One that was changed after the build says nothing about the image.
	file=$(build_folder_of "$1")/.config
	[ -f "$file" ] && [ -z "$(find "$file" -newer "$1")" ] && grep '^CONFIG_' "$file"
}

# check_image IMAGE: if that cannot be done, sets BOOT_HINT.
check_image() {
	if config_of "$1" >"$WORK/config"; then
		check_options "$WORK/config"
	else
		# shellcheck disable=SC2034
		BOOT_HINT="the options of $1 are unknown; it needs $(options_to_boot | xargs)"
	fi
}
