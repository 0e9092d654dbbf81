// As much of a bare machine as riscv-tests and its benchmarks use: machine mode's registers, of
// which most only keep what is written, a trap for ecall, and the host interface (HTIF).
#include "emu/core/riscv/system.h"

#include "emu/core/printf.h"

#include <inttypes.h>

enum { PREVIOUS_MODE = 0x1800, CAUSE_USER_CALL = 8, CAUSE_MACHINE_CALL = 11 };
// A request's top 16 bits are a device and a command.
enum { PAYLOAD_BITS = 48, HOST_SYSTEM = 0, HOST_GETCHAR = 0x100, HOST_PUTCHAR = 0x101 };
enum { PROXY_WRITE = 64, PROXY_EXIT = 93 };

uint64_t *riscv_machine_csr(const Core *core, unsigned number) {
    static const uint16_t numbers[] = {
        CSR_mtvec, CSR_mstatus, CSR_mepc,     CSR_mcause,     CSR_mtval,   CSR_mscratch,
        CSR_mie,   CSR_mip,     CSR_medeleg,  CSR_mideleg,    CSR_sstatus, CSR_stvec,
        CSR_satp,  CSR_pmpcfg0, CSR_pmpaddr0, CSR_mcounteren, CSR_mnstatus};
    _Static_assert(COUNT_OF(numbers) <= MACHINE_CSRS, "each has a place");
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        if (numbers[i] == number)
            return &core->riscv.system->machine_csrs[i];
    return NULL;
}

Outcome riscv_trap(Core *core, uint64_t address) {
    bool *is_user = &core->riscv.system->is_in_user_mode;
    if (!riscv_find_target(core, *riscv_machine_csr(core, CSR_mtvec) & ~(uint64_t)3))
        return OUTCOME_FAULTED;
    uint64_t *status = riscv_machine_csr(core, CSR_mstatus);
    *status = *is_user ? *status & ~(uint64_t)PREVIOUS_MODE : *status | PREVIOUS_MODE;
    *riscv_machine_csr(core, CSR_mepc) = address;
    *riscv_machine_csr(core, CSR_mcause) = *is_user ? CAUSE_USER_CALL : CAUSE_MACHINE_CALL;
    *is_user = false;
    return OUTCOME_BRANCHED;
}

Outcome riscv_mret(Core *core, const Operation *operation) {
    (void)operation;
    if (!riscv_find_target(core, *riscv_machine_csr(core, CSR_mepc))) {
        core->fault.hint = "mret goes to the address in mepc";
        return OUTCOME_FAULTED;
    }
    uint64_t *status = riscv_machine_csr(core, CSR_mstatus);
    core->riscv.system->is_in_user_mode = (*status & PREVIOUS_MODE) != PREVIOUS_MODE;
    *status &= ~(uint64_t)PREVIOUS_MODE;
    return OUTCOME_BRANCHED;
}

static void put_word(Core *core, uint64_t address, uint64_t value) {
    memory_write(&core->memory, address, &value, sizeof value);
}

// The block holds a call's number and its arguments, and gets the result in place of the number.
static Outcome serve_call(Core *core, uint64_t address) {
    uint64_t block[4];
    if (!memory_read(&core->memory, address, block, sizeof block))
        return core_fault(core, "to exit, store twice the code plus 1",
                          "tohost was given 0x%" PRIx64 ", which is no address in memory", address);
    if (block[0] == PROXY_EXIT)
        return riscv_exit(core, (int32_t)block[1]);
    if (block[0] != PROXY_WRITE)
        return core_fault(core, "it has write (64) and exit (93)",
                          "tohost has no system call %" PRIu64, block[0]);
    put_word(core, address, (uint64_t)riscv_write(core, block[1], block[2], block[3]));
    if (core->riscv.system->fromhost)
        put_word(core, core->riscv.system->fromhost, 1);
    return core_printed(core);
}

static Outcome serve(Core *core, uint64_t request) {
    uint64_t payload = request & (((uint64_t)1 << PAYLOAD_BITS) - 1);
    // exit(-1) sets every bit.
    if ((request & 1) && (request >> PAYLOAD_BITS == HOST_SYSTEM || request == widen32(request)))
        return riscv_exit(core, (int64_t)request >> 1);
    switch (request >> PAYLOAD_BITS) {
    case HOST_SYSTEM: return serve_call(core, payload);
    case HOST_GETCHAR: return OUTCOME_NEXT;
    case HOST_PUTCHAR: buffer_add_char(&core->output, (char)payload); return core_printed(core);
    default:
        return core_fault(core, NULL, "tohost was given 0x%" PRIx64 ", which names no device",
                          request);
    }
}

Outcome riscv_serve_host(Core *core) {
    uint64_t tohost = core->riscv.system->tohost;
    uint64_t request = 0;
    memory_peek(&core->memory, tohost, &request, sizeof request);
    Outcome outcome = request ? serve(core, request) : OUTCOME_NEXT;
    if (outcome == OUTCOME_NEXT)
        put_word(core, tohost, 0);
    return outcome;
}
