// SPDX-License-Identifier: GPL-2.0-only
/* The opcodes are those of SDM volume 2, appendix A, "Opcode Map". */
#include <string.h>

#include "lab/simulated-pmu/cpu.h"

#define REX_W 8
#define REX_R 4

static bool is_legacy_prefix(u8 byte)
{
	static const u8 prefixes[] = { 0x26, 0x2e, 0x36, 0x3e, 0x64, 0x65,
				       0x66, 0x67, 0xf0, 0xf2, 0xf3 };

	return memchr(prefixes, byte, sizeof(prefixes));
}

static enum insn_kind simple_on_registers(u8 modrm)
{
	return modrm >> 6 == 3 ? INSN_SIMPLE : INSN_COMPLEX;
}

static enum insn_kind two_byte_kind(const u8 *opcode)
{
	switch (opcode[0]) {
	case 0x01:
		if (opcode[1] == 0xd8)
			return INSN_VMRUN;
		return opcode[1] == 0xf9 ? INSN_RDTSC : INSN_COMPLEX;
	case 0x05: /* SYSCALL */
	case 0x07: /* SYSRET */
	case 0x34: /* SYSENTER */
	case 0x35: /* SYSEXIT */
		return INSN_FAR;
	case 0x1e: /* ENDBR */
	case 0x1f: /* NOP */
		return INSN_SIMPLE;
	case 0x30:
		return INSN_WRMSR;
	case 0x31:
		return INSN_RDTSC;
	case 0x32:
		return INSN_RDMSR;
	case 0x33:
		return INSN_RDPMC;
	case 0x40 ... 0x4f: /* CMOVcc */
	case 0x90 ... 0x9f: /* SETcc */
	case 0xaf: /* IMUL */
	case 0xb6 ... 0xb7: /* MOVZX */
	case 0xbe ... 0xbf: /* MOVSX */
		return simple_on_registers(opcode[1]);
	case 0x80 ... 0x8f:
		return INSN_JCC;
	case 0xa2:
		return INSN_CPUID;
	default:
		return INSN_COMPLEX;
	}
}

static enum insn_kind group_5_kind(u8 modrm)
{
	static const enum insn_kind kinds[] = { [2] = INSN_INDIRECT_CALL,
						INSN_FAR,
						INSN_INDIRECT_JMP,
						INSN_FAR,
						INSN_COMPLEX,
						INSN_COMPLEX };

	return kinds[modrm >> 3 & 7] ?: simple_on_registers(modrm); /* INC and DEC */
}

static enum insn_kind one_byte_kind(const u8 *opcode, bool repeated)
{
	/* ADD to CMP, in their forms with a ModR/M byte and with an immediate. */
	if (opcode[0] < 0x40 && (opcode[0] & 7) < 6)
		return opcode[0] & 4 ? INSN_SIMPLE : simple_on_registers(opcode[1]);

	switch (opcode[0]) {
	case 0x0f:
		return two_byte_kind(opcode + 1);
	case 0x63: /* MOVSXD */
	case 0x80 ... 0x8b: /* ADD to CMP, TEST, XCHG, MOV */
	case 0xc0 ... 0xc1: /* shifts */
	case 0xd0 ... 0xd3:
		return simple_on_registers(opcode[1]);
	case 0x6c ... 0x6f: /* the string instructions */
	case 0xa4 ... 0xa7:
	case 0xaa ... 0xaf:
		return repeated ? INSN_REP : INSN_COMPLEX;
	case 0x70 ... 0x7f:
	case 0xe0 ... 0xe3: /* LOOP, JRCXZ */
		return INSN_JCC;
	case 0x90:
		return repeated ? INSN_PAUSE : INSN_SIMPLE;
	case 0x8d: /* LEA */
	case 0x91 ... 0x99: /* XCHG, CDQE, CQO */
	case 0xa8 ... 0xa9: /* TEST */
	case 0xb0 ... 0xbf: /* MOV */
		return INSN_SIMPLE;
	case 0xc2 ... 0xc3:
		return INSN_RET;
	case 0x9a: /* far CALL */
	case 0xca ... 0xcb: /* far RET */
	case 0xcf: /* IRET */
	case 0xea: /* far JMP */
		return INSN_FAR;
	case 0xcc:
		return INSN_INT3;
	case 0xcd:
		return INSN_INT;
	case 0xe8:
		return INSN_CALL;
	case 0xe9:
	case 0xeb:
		return INSN_JMP;
	case 0xff:
		return group_5_kind(opcode[1]);
	default:
		return INSN_COMPLEX;
	}
}

/*
 * A 32-bit MOV whose displacement is an address in the APIC's page. That is how a kernel reaches an
 * APIC that it has mapped at a fixed address in the top 2 GiB.
 */
static bool moves_to_or_from_apic(const u8 *opcode, const u8 *end)
{
	int32_t displacement;

	if ((opcode[0] != 0x89 && opcode[0] != 0x8b) || end - opcode < 6)
		return false;
	memcpy(&displacement, end - sizeof(displacement), sizeof(displacement));
	return displacement < 0 && apic_is_mapped_at((s64)displacement);
}

/* Outside 64-bit mode, 0x40 to 0x4f are a whole INC or DEC, which the length tells from a prefix. */
struct insn decode(u64 pc, const u8 *code, unsigned int length, bool find_apic)
{
	struct insn insn = { .pc = pc, .length = length };
	const u8 *opcode = code;
	bool repeated = false;
	u8 rex = 0;

	for (; is_legacy_prefix(*opcode); opcode++) {
		repeated |= *opcode >= 0xf2;
		insn.locked |= *opcode == 0xf0;
	}
	if (*opcode >> 4 == 4)
		rex = *opcode++;
	insn.kind = opcode == code + length ? INSN_SIMPLE : one_byte_kind(opcode, repeated);

	if (find_apic && !(rex & REX_W) && moves_to_or_from_apic(opcode, code + length)) {
		insn.kind = *opcode == 0x8b ? INSN_APIC_LOAD : INSN_APIC_STORE;
		insn.reg = (opcode[1] >> 3 & 7) | (rex & REX_R ? 8 : 0);
	}
	return insn;
}
