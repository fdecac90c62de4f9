// SPDX-License-Identifier: GPL-2.0-only
/* SDM, "Processor Event Based Sampling (PEBS)", "Adaptive PEBS" and "Debug Store (DS) Mechanism". */
#include "lab/simulated-pmu/cpu.h"

#define MSR_PEBS_ENABLE 0x3f1
#define MSR_PEBS_DATA_CFG 0x3f2
#define MSR_PEBS_LD_LAT 0x3f6
#define MSR_DS_AREA 0x600

#define CFG_MEMORY BIT(0)
#define CFG_REGISTERS BIT(1)
#define CFG_XMM BIT(2)
#define CFG_LBR BIT(3)
#define CFG_LBR_ENTRIES GENMASK(31, 24) /* less one */

#define SOURCE_L1_HIT 1 /* for a load and for a store */

/* SDM, "64 Bit Format of the DS Save Area". */
struct debug_store {
	u64 bts[4];
	u64 base, index, maximum, threshold;
	u64 general_reset[8];
	u64 fixed_reset[4]; /* only with adaptive PEBS */
};

struct record {
	u64 word[4 + 4 + 18 + 32 + 3 * MAX_LBR_DEPTH];
	unsigned int nr_words;
};

void pebs_msr(struct cpu *cpu, struct msr_access *access)
{
	const struct model *model = cpu->model;
	bool adaptive = model->pebs_format >= 4;

	switch (access->address) {
	case MSR_PEBS_ENABLE:
		/* Before fixed counters had PEBS, the upper half enabled load latency. */
		if (!msr_stored(access, "IA32_PEBS_ENABLE", &cpu->pebs.enable,
				model->pebs_counters | (adaptive ? 0 : model->pebs_counters << 32)))
			break;
		cpu->pebs.counters = cpu->pebs.enable & model->pebs_counters;
		cpu->pebs.armed &= cpu->pebs.counters;
		if (cpu->pebs.counters)
			request_detail(DETAIL_STEPS);
		break;
	case MSR_PEBS_DATA_CFG:
		if (msr_exists(access, "MSR_PEBS_DATA_CFG", adaptive))
			msr_stored(access, access->name, &cpu->pebs.data_cfg,
				   LOW_BITS(4) | CFG_LBR_ENTRIES);
		break;
	case MSR_PEBS_LD_LAT:
		msr_stored(access, "MSR_PEBS_LD_LAT", &cpu->pebs.latency_threshold, LOW_BITS(16));
		break;
	case MSR_DS_AREA:
		msr_stored(access, "IA32_DS_AREA", &cpu->pebs.ds_area, ALL_BITS);
		if (access->operation != MSR_READ &&
		    (s64)(access->value << 16) >> 16 != (s64)access->value)
			access->refusal = "that is no canonical address";
		break;
	}
}

static void put(struct record *record, u64 word)
{
	record->word[record->nr_words++] = word;
}

/* The state after the instruction. @order is that of the first eight registers. */
static void put_registers(struct record *record, const struct cpu *cpu, const struct work *work,
			  const enum reg order[8])
{
	put(record, cpu->entering_handler ? cpu->interrupted.rflags : reg_read(RFLAGS));
	put(record, work->next_pc);
	for (enum reg i = RAX; i < NR_GENERAL_REGS; i++) {
		enum reg reg = i < R8 ? order[i] : i;

		put(record,
		    reg == RSP && cpu->entering_handler ? cpu->interrupted.rsp : reg_read(reg));
	}
}

/* SDM, "Layout of Data Source Field of Load Latency Record". [driver] A small core swaps the two bits. */
static u64 data_source(const struct model *model, const struct work *work)
{
	u64 tlb_miss = work_has(work, SIGNAL_TLB_MISSES), locked = work->insn.locked;

	if (model->pebs_lock_before_tlb)
		return SOURCE_L1_HIT | locked << 4 | tlb_miss << 5;
	return SOURCE_L1_HIT | tlb_miss << 4 | locked << 5;
}

/* The address, the source of the data and the latency. Only a memory event has them. */
static void put_memory(struct record *record, const struct cpu *cpu, u64 counters,
		       const struct work *work)
{
	u64 latency = LOAD_LATENCY;
	bool memory = false;

	for_each_bit(index, counters)
		memory |= cpu->counter[index].rate.signal >= SIGNAL_LOADS;
	if (cpu->model->pebs_has_two_latencies)
		latency |= latency << 32;
	put(record, memory ? work->data_address : 0);
	put(record, memory ? data_source(cpu->model, work) : 0);
	put(record, memory && work_has(work, SIGNAL_LOADS) ? latency : 0);
}

/* SDM, "PEBS Record Format for the 6th Generation Intel Core Processors". */
static void fill_fixed(struct record *record, const struct cpu *cpu, u64 counters,
		       const struct work *work)
{
	put_registers(record, cpu, work, (enum reg[]){ RAX, RBX, RCX, RDX, RSI, RDI, RBP, RSP });
	put(record, counters);
	put_memory(record, cpu, counters, work);
	put(record, work->insn.pc);
	put(record, 0); /* TSX */
	put(record, tsc_now(cpu));
}

/* SDM, "Adaptive_Record Counter Control": without that bit, a record has only the basic group. */
static void fill_adaptive(struct record *record, const struct cpu *cpu, u64 counters,
			  const struct work *work)
{
	u64 groups = 0;

	for_each_bit(index, counters) {
		if (cpu->counter[index].select & SELECT_ADAPTIVE)
			groups = cpu->pebs.data_cfg;
	}
	put(record, groups);
	put(record, work->insn.pc);
	put(record, counters);
	put(record, tsc_now(cpu));
	if (groups & CFG_MEMORY) {
		put_memory(record, cpu, counters, work);
		put(record, 0); /* TSX */
	}
	if (groups & CFG_REGISTERS)
		put_registers(record, cpu, work,
			      (enum reg[]){ RAX, RCX, RDX, RBX, RSP, RBP, RSI, RDI });
	for (int i = 0; groups & CFG_XMM && i < 16; i++, record->nr_words += 2)
		reg_read_xmm(i, &record->word[record->nr_words]);
	for (u64 age = 0; groups & CFG_LBR && age <= min(groups >> 24, MAX_LBR_DEPTH - 1); age++) {
		const struct branch *branch = lbr_by_age(cpu, age);

		put(record, branch->from);
		put(record, branch->to);
		put(record, branch->info);
	}
	record->word[0] |= (u64)record->nr_words * sizeof(u64) << 48;
}

/* SDM, "Setting Up the DS Save Area": it must be mapped at all times. */
static void need_mapped(const struct cpu *cpu, bool mapped, u64 address)
{
	if (!mapped)
		die("refused: CPU %u has a PEBS record to store, but %#llx is not mapped",
		    cpu->index, address);
}

bool pebs_assist(struct cpu *cpu, u64 counters, const struct work *work)
{
	u64 area = cpu->pebs.ds_area, mask = LOW_BITS(cpu->model->width), size;
	struct record record = {};
	struct debug_store ds;

	need_mapped(cpu, virtual_read(area, &ds, sizeof(ds)), area);
	(cpu->model->pebs_format >= 4 ? fill_adaptive : fill_fixed)(&record, cpu, counters, work);
	size = record.nr_words * sizeof(u64);
	if (ds.index + size <= ds.maximum) {
		need_mapped(cpu, virtual_write(ds.index, record.word, size), ds.index);
		ds.index += size;
		virtual_write(area + offsetof(struct debug_store, index), &ds.index,
			      sizeof(ds.index));
	}

	for_each_bit(index, counters)
		cpu->counter[index].value = mask & (index < FIXED ? ds.general_reset[index] :
								    ds.fixed_reset[index - FIXED]);
	cpu->pebs.armed &= ~counters;
	cpu->global_status &= ~counters;
	if (ds.index < ds.threshold)
		return false;
	cpu->global_status |= STATUS_PEBS_BUFFER;
	return true;
}
