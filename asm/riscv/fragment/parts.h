// What the steps of riscv_complete_fragment share.
#pragma once

#include "asm/riscv/fragment/flow.h"
#include "asm/riscv/riscv.h"
#include "isa/riscv/groups.h"

typedef struct {
    Assembler *as;
    const Undeclared *names;
    Flow flow;
    uint32_t n;
} Fragment;

// inputs.c
uint64_t riscv_symbol_address(const Assembler *as, size_t number); // 0 if there is no room
void riscv_choose_inputs(const Fragment *fragment);

// strips.c
// Whether these are vector instructions with no vsetvli and no branch.
bool riscv_is_loose(const Flow *flow);
// Gives loose lines the one mode that suits them, or reports why none does.
bool riscv_choose_mode(Fragment *fragment, uint8_t *mode);
void riscv_strip_mine(const Fragment *fragment, uint8_t mode);
