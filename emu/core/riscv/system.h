// What stands in for an operating system. system.c starts a program and sorts its calls into those
// of Linux (system_linux.c), of the teaching simulators and the built-in library (system_simple.c)
// and of a bare machine (system_bare.c). system_heap.c hands out memory.
#pragma once

#include "emu/core/riscv/execute.h"
#include "isa/riscv/names.h"
#include "isa/support/random.h"

enum { LINUX_PAGE = 4096, STANDARD_OUTPUT = 1, STANDARD_ERROR = 2, MACHINE_CSRS = 24 };

// Linux's numbers, whatever the host's are. A call returns one negated.
enum {
    ERROR_NO_FILE = 2,
    ERROR_BAD_DESCRIPTOR = 9,
    ERROR_NO_MEMORY = 12,
    ERROR_ACCESS = 13,
    ERROR_BAD_ADDRESS = 14,
    ERROR_INVALID = 22,
    ERROR_NO_TERMINAL = 25,
    ERROR_PIPE = 29,
    ERROR_NO_CALL = 38,
};

typedef struct {
    uint64_t start, end;
} Mapping;

typedef struct RvSystem {
    // The heap grows up from the image, and mappings down from below the stack.
    uint64_t heap_start, heap_end, mappings_end;
    ARRAY(Mapping) mappings; // by rising address
    Random random;
    uint64_t tohost, fromhost; // 0 without one
    uint64_t machine_csrs[MACHINE_CSRS];
    bool is_in_user_mode;
    bool has_exited;
    int64_t exit_code;
} RvSystem;

// From a0.
static inline uint64_t call_argument(const Core *core, unsigned number) {
    return core->riscv.scalars[X_A0 + number];
}

static inline Outcome call_returns(Core *core, int64_t result) {
    core->riscv.scalars[X_A0] = (uint64_t)result;
    return OUTCOME_NEXT;
}

// A call that writes memory, or whose work has no small bound, asks this before it changes
// anything, and if it is false returns OUTCOME_TRANSFER. Reading the clock ends the turn, so
// limits, interrupts and watchpoints are looked at next.
static inline bool call_may_be_slow(Core *core) {
    return core_reads_clock(core);
}

// False, with the fault set, if a call may not write memory.
static inline bool call_may_write(Core *core) {
    if (core->is_graded)
        core_fault(core, "such a call takes no time, whatever it writes; use loads and stores",
                   "a graded program cannot have a system call write memory");
    return !core->is_graded;
}

// Of several ranges, the first must hold the rest.
static inline void call_has_written(Core *core, uint64_t address, uint64_t size) {
    if (core->call_wrote.size)
        return;
    core->call_wrote.address = address;
    core->call_wrote.size = size;
}

// system.c
Outcome riscv_exit(Core *core, int64_t code);
// NULL unless it is the standard output or error.
Buffer *riscv_stream(Core *core, uint64_t descriptor);
// As Linux's write. Check core_printed afterwards.
int64_t riscv_write(Core *core, uint64_t descriptor, uint64_t address, uint64_t size);

// Each makes the call whose number is in a7. A source has Linux's calls too.
Executor riscv_linux_call, riscv_simple_call;

// system_heap.c. Each returns what Linux's call does, and fresh memory is zero.
void riscv_start_heap(Core *core);
uint64_t riscv_brk(Core *core, uint64_t end);
int64_t riscv_mmap(Core *core, uint64_t address, uint64_t size, uint64_t flags);
int64_t riscv_munmap(Core *core, uint64_t address, uint64_t size);
int64_t riscv_mremap(Core *core, uint64_t address, uint64_t size, uint64_t new_size,
                     uint64_t flags);

// system_bare.c
// NULL unless it is one of machine mode's plain registers.
uint64_t *riscv_machine_csr(const Core *core, unsigned number);
// An ecall, once the program has set mtvec.
Outcome riscv_trap(Core *core, uint64_t address);
// After a store to `tohost`.
Outcome riscv_serve_host(Core *core);
