# SPDX-License-Identifier: GPL-2.0-only
# Plants faults by rule in a C file, each behind PLANTED(N). Prints the changed file, and appends
# "N KIND FILE:LINE FUNCTION STATEMENT" to the file that "list" names. "first" is the first N.
# For a driver, the file "unused" has the functions to leave alone, and the rules are wider.
# A rule applies to every statement that fits it and stands on one line. See docs/results.md.

BEGIN {
	number = first
	COUNTS = "^(local|local64|atomic|atomic64|atomic_long)_(set|add|sub|inc|dec)$"
	OURS = "perf|event|ctx|context|group|ring_buffer|^rb_|cgrp|bp_slot"
	# Losing half of a pair only hangs or leaks.
	PAIRS = "lock|^_*(get|put)_|_(get|put)$|_(get|put)_|unpin|free|destroy|release_k|(pmu|ctx)_(en|dis)able|assert"
	STORED = "^(values\\[[^]]*\\]|\\*(enabled|running)|userpg->[a-z_]+|rec\\.[a-z_]+|lost_event\\.(id|lost)" \
		"|[a-z_]+(->|\\.)event_id\\.[a-z_]+|mmap_event->(maj|min|ino|ino_generation|prot|flags)" \
		"|ns_link_info->[a-z]+|data->([a-z]+_entry\\.[a-z]+|time|id|stream_id|ip|addr|period|txn|cgroup" \
		"|weight\\.full|data_src\\.val|phys_addr|[a-z]+_page_size|aux_size|stack_user_size))$"
	INITIALIZED = "^\\.(pid|tid|time|id|stream_id|start|len|pgoff|lost|offset|addr|flags|ksym_type|nr_namespaces)$"
	if (unused != "")
		add_driver_rules()
}

function add_driver_rules(   line) {
	OURS = OURS "|^wrmsr|^wrlbr|^apic_write$|(set|clear)_bit$|intel_|amd_|x86_|lbr|pebs|ibs|topdown"
	STORED = STORED "|^(regs->[a-z0-9]+|(br|e|out)(\\[[a-z_]+\\]\\.|->)(from|to|type)|cpuc->lbr_stack\\.nr)$"
	while ((getline line <unused) > 0) {
		if (sub(/^statement /, "", line))
			UNUSED_CODE = UNUSED_CODE (UNUSED_CODE == "" ? "" : "|") line
		else if (sub(/^condition /, "", line))
			UNUSED_CONDITION = UNUSED_CONDITION (UNUSED_CONDITION == "" ? "" : "|") line
		else if (line != "" && line !~ /^#/)
			UNUSED = UNUSED (UNUSED == "" ? "" : "|") line
	}
}

# Whether an "if" around the statement never holds. outer[N] is the last line that has N tabs.
function under_unused_condition(   depth) {
	for (depth = 1; depth < length(indent); depth++) {
		if (outer[depth] ~ /^(\} else )?if \(/ && outer[depth] ~ UNUSED_CONDITION)
			return 1
	}
	return 0
}

function plant(kind, replacement) {
	if (unused != "" && (at_boot || current ~ UNUSED || code ~ UNUSED_CODE || under_unused_condition()))
		return
	printf "%d %s %s:%d %s %s\n", number, kind, name, FNR, current, code >>list
	sub(/PLANTED/, "PLANTED(" number++ ")", replacement)
	$0 = indent replacement
}

function unless_planted() {
	return "do { if (!PLANTED) " code " } while (0);"
}

function is_lost_call(callee) {
	if (code !~ /^[a-z_0-9]+\(.*\);$/ || gsub(/\(/, "(", code) != gsub(/\)/, ")", code))
		return 0
	callee = substr(code, 1, index(code, "(") - 1)
	return callee ~ COUNTS || (callee ~ OURS && callee !~ PAIRS)
}

function is_lost_refusal() {
	return code ~ /^return -E[A-Z0-9]+;$/ && code !~ /ENOMEM/ && length(indent) > 1
}

# A driver builds the values of its registers bit by bit.
function is_lost_bit() {
	return unused != "" && code ~ /^[^=(]* [|&]= .*;$/ && gsub(/\(/, "(", code) == gsub(/\)/, ")", code)
}

# Sets target, operator, value and ending.
function is_assignment() {
	if (!match(code, /[ \t]+\+?=[ \t]+/))
		return 0
	target = substr(code, 1, RSTART - 1)
	operator = substr(code, RSTART, RLENGTH)
	value = substr(code, RSTART + RLENGTH)
	ending = substr(value, length(value))
	value = substr(value, 1, length(value) - 1)
	return gsub(/\(/, "(", value) == gsub(/\)/, ")", value)
}

function wrong_value() {
	if ((target value) ~ /time|enabled|running/)
		return target operator "(" value ") << PLANTED" ending
	return target operator "(" value ") + PLANTED" ending
}

{
	code = $0
	sub(/[ \t]*\/\*.*\*\/[ \t]*$/, "", code)
	indent = code
	sub(/[^\t].*/, "", indent)
	sub(/^[ \t]+/, "", code)
	if ($0 ~ /^\t+[^ \t]/)
		outer[length(indent)] = code
}

/^[a-zA-Z_].*\(/ && !inside {
	current = $0
	at_boot = ($0 " " previous) ~ /__init /
	sub(/SYSCALL_DEFINE[0-9]\(/, "", current)
	sub(/[(,].*/, "", current)
	sub(/.*[ \t*]/, "", current)
}
/^\{/ { inside = 1 }
/^\}/ { inside = 0 }

# A statement starts here only if the line before it ended one, or a condition or a label.
inside && indent != "" && previous ~ /([;{}:)]|else)$/ && is_lost_call() {
	plant("call", unless_planted())
}
inside && previous ~ /([;{}:)]|else)$/ && is_lost_bit() {
	plant("bit", unless_planted())
}
inside && is_lost_refusal() {
	plant("refusal", unless_planted())
}
inside && is_assignment() && (ending == ";" ? target ~ STORED : ending == "," && target ~ INITIALIZED && value != "{") {
	if (ending == ";" || (value !~ /^(&|event$|sizeof)/ && current !~ /^(perf_event_read|event_function|[a-z]+_function_call)/))
		plant("value", wrong_value())
}

{
	if (code != "" && code !~ /^(\/\*|\*\/|\* |\*$|#)/)
		previous = code
	print
}
