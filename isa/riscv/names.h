// The words for registers, control registers and the parts of an operand.
#pragma once

#include "isa/registers.h"
#include "isa/support/buffer.h"

// The registers that conventions use.
enum {
    X_RA = 1,
    X_SP = 2,
    X_GP = 3,
    X_TP = 4,
    X_T0 = 5,
    X_T1 = 6,
    X_FP = 8,
    X_A0 = 10,
    X_A1 = 11,
    X_A7 = 17
};

typedef enum {
#define CSR(name, number) CSR_##name = (number),
#include "isa/riscv/csrs.def"
#undef CSR
} RvCsr;

// As the calling convention names it.
const char *riscv_register_name(Register id);
// By that name or by number, in either case. REGISTER_SINK if it names none.
Register riscv_register_named(const char *word, size_t length);
// NULL and -1 for one that csrs.def lacks.
const char *riscv_csr_name(unsigned number);
int riscv_csr_named(const char *word);

// By their fields' values. A reserved value has an empty name.
extern const char riscv_rounding_names[8][4], riscv_lmul_names[8][4], riscv_ordering_names[4][6];
// As `e32, m2`.
void riscv_print_mode(uint8_t mode, Buffer *out);
