// What an operand is. An arrow does not say whether its side is a number, an address or a register.
// Its terms do.
#pragma once

#include "asm/dlxv/dlxv.h"
#include "isa/support/text.h"

// What an expression is made of. With no arrays or registers it is a number, and with one of each
// at most, only added, it is an address.
typedef struct {
    unsigned labels, inputs, bases;
    bool has_register; // other than a base
    bool computes;     // one of them goes through more than a sum
} Terms;

static inline bool is_number(Terms terms) {
    return !terms.labels && !terms.inputs && !terms.bases && !terms.has_register;
}

static inline bool is_address(Terms terms) {
    return !terms.computes && !terms.has_register && terms.labels + terms.inputs <= 1 &&
           terms.bases <= 1;
}

// `file` is that of the statement's register.
Terms terms_of(Assembler *as, const Expr *expression, Register file);

// The operand may be NULL.
static inline bool is_register(const Expr *operand, Register id) {
    return operand && operand->kind == EXPR_REGISTER && operand->id == id;
}

static inline bool is_vector_register(const Expr *operand) {
    return operand && operand->kind == EXPR_REGISTER && register_is_v(operand->id);
}

static inline bool could_be_constant(const Expr *operand) {
    return operand->kind != EXPR_STRING && !operand->indexed && !count_registers(operand);
}

// `names` are as for text_is_one_of.
bool is_named(const Expr *operand, const char *names);
bool is_length_or_cray_register(const char *name);
// A register by its number, and not by a name that a fragment's array could have too.
bool is_numbered(Assembler *as, const Expr *operand);
// The label that a name without # is, or is an offset from; else NULL.
const Symbol *label_named(const Assembler *as, const Expr *operand);
bool holds_one_value(const Symbol *label);
