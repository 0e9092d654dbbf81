// Control and status registers.
#include "emu/core/riscv/system.h"

enum { FFLAGS_BITS = 5, FFLAGS_MASK = 31, FRM_MASK = 7, VXRM_MASK = 3 };

// RV64 with the extensions A, C, D, F, I, M, U and V.
#define MISA 0x800000000030112dU

// Reading one waits for nothing, and nor does reading fflags or vxsat.
static bool is_counter(unsigned number) {
    return (number >= CSR_cycle && number <= CSR_instret) || number == CSR_mcycle ||
           number == CSR_minstret;
}

static bool read_csr(const Core *core, unsigned number, uint64_t *value) {
    const RiscvRegisters *own = &core->riscv;
    switch (number) {
    case CSR_fflags: *value = own->fflags; return true;
    case CSR_frm: *value = own->frm; return true;
    case CSR_fcsr: *value = own->frm << FFLAGS_BITS | own->fflags; return true;
    case CSR_vstart: *value = own->vstart; return true;
    case CSR_vxsat: *value = own->vxsat; return true;
    case CSR_vxrm: *value = own->vxrm; return true;
    case CSR_vcsr: *value = own->vxrm << 1 | own->vxsat; return true;
    case CSR_vl: *value = own->scalars[REGISTER_VLR]; return true;
    case CSR_vtype: *value = own->vtype; return true;
    case CSR_vlenb: *value = own->vlenb; return true;
    case CSR_cycle:
    case CSR_mcycle: *value = core->clock.cycles; return true;
    case CSR_time: *value = core->clock.nanoseconds; return true;
    case CSR_instret:
    case CSR_minstret: *value = core->clock.instructions; return true;
    case CSR_misa: *value = MISA; return true;
    case CSR_mhartid: *value = core->node_id; return true;
    default: break;
    }
    const uint64_t *plain = riscv_machine_csr(core, number);
    *value = plain ? *plain : 0;
    return plain != NULL;
}

uint64_t riscv_read_control(const Core *core, unsigned number) {
    uint64_t value = 0;
    read_csr(core, number, &value);
    return value;
}

void riscv_write_control(Core *core, unsigned number, uint64_t value) {
    RiscvRegisters *own = &core->riscv;
    if (number == CSR_fflags || number == CSR_fcsr)
        own->fflags = value & FFLAGS_MASK;
    if (number == CSR_frm || number == CSR_fcsr)
        own->frm = (number == CSR_frm ? value : value >> FFLAGS_BITS) & FRM_MASK;
    if (number == CSR_vxsat || number == CSR_vcsr)
        own->vxsat = value & 1;
    if (number == CSR_vxrm || number == CSR_vcsr)
        own->vxrm = (number == CSR_vxrm ? value : value >> 1) & VXRM_MASK;
    if (number == CSR_vstart)
        own->vstart = (uint32_t)(value % ((uint64_t)own->vlenb * 8));
    uint64_t *plain = number > CSR_vcsr ? riscv_machine_csr(core, number) : NULL;
    if (plain)
        *plain = value;
}

typedef enum { CSR_SWAP, CSR_SET, CSR_CLEAR } CsrChange;

static Outcome change_csr(Core *core, const Operation *operation, CsrChange change) {
    enum { IMMEDIATE = 0x4000, READ_ONLY = 0xc00 };
    uint32_t word = (uint32_t)operation->constant;
    unsigned number = word >> 20;
    uint64_t given = word & IMMEDIATE ? word >> 15 & 31 : core->riscv.scalars[operation->a];
    bool writes = change == CSR_SWAP || word & FIELD_1;
    uint64_t old = 0;
    if (is_counter(number) && !core_reads_clock(core))
        return OUTCOME_TRANSFER;
    if (!read_csr(core, number, &old))
        return riscv_refuse(core, "there is no control register 0x%03x", number);
    if (writes && (number >= READ_ONLY || is_counter(number)))
        return riscv_refuse(core, "%s can only be read", riscv_csr_name(number));
    if (writes)
        riscv_write_control(core, number,
                            change == CSR_SWAP  ? given
                            : change == CSR_SET ? old | given
                                                : old & ~given);
    core->riscv.scalars[operation->d] = old;
    return OUTCOME_NEXT;
}

RV_FUNCTION(csrrw, change_csr(core, operation, CSR_SWAP))
RV_FUNCTION(csrrs, change_csr(core, operation, CSR_SET))
RV_FUNCTION(csrrc, change_csr(core, operation, CSR_CLEAR))
