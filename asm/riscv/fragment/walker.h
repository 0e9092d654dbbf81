// Abstract interpretation of a function. In place of a number, each register and stack slot holds
// the sources that its value is made of. Those only grow as paths join, so the states settle; a
// last walk then notes what reaches each address, vector length and loop test.
#pragma once

#include "asm/riscv/fragment/uses.h"

enum { MOST_SLOTS = 64 };

typedef struct {
    Makeup of;
    uint64_t offset;
    bool is_exact; // it is `offset` more than its one `plus`, or than zero
    bool is_real;
    uint8_t size; // as an element; 0 if unknown
} Held;

typedef struct {
    bool is_reached;
    Held held[REGISTER_COUNT + MOST_SLOTS]; // by Register, then by slot
} State;

typedef struct {
    const Fragment *fragment;
    const Flow *flow;
    Uses *uses;
    State *states; // on entering each block
    uint64_t slots[MOST_SLOTS];
    size_t slot_count;
    bool *wanders; // by instruction: its address is not always the same
    bool must_restart;

    State now;
    const FlowBlock *block;
    uint32_t index;
    const Instruction *own;
    const Description *instruction;
} Walker;

// uses.c. What the Walker's instruction writes.
Held riscv_follow(Walker *w);
// Its bit, or 0 if there are too many.
Sources riscv_source_for(Uses *uses, Source wanted);

static const Held ZERO = {.is_exact = true};

static inline Held constant(uint64_t number) {
    return (Held){.offset = number, .is_exact = true};
}

static inline bool is_constant(Held value) {
    return value.is_exact && !value.of.plus;
}

static inline Makeup united(Makeup a, Makeup b) {
    return (Makeup){a.plus | b.plus, a.minus | b.minus, a.scaled | b.scaled, a.mixed | b.mixed};
}

static inline Held joined(Held a, Held b) {
    bool is_exact = a.is_exact && b.is_exact && a.offset == b.offset && a.of.plus == b.of.plus;
    return (Held){united(a.of, b.of), is_exact ? a.offset : 0, is_exact, a.is_real || b.is_real,
                  a.size > b.size ? a.size : b.size};
}

static inline Held negated(Held a) {
    return (Held){{a.of.minus, a.of.plus, a.of.scaled, a.of.mixed}, -a.offset, is_constant(a)};
}

static inline Held sum(Held a, Held b) {
    Makeup of = united(a.of, b.of);
    Sources cancelled = (a.of.plus & b.of.minus) | (a.of.minus & b.of.plus);
    of.plus &= ~cancelled;
    of.minus &= ~cancelled;
    return (Held){of, a.offset + b.offset, a.is_exact && b.is_exact && !(a.of.plus && b.of.plus)};
}

static inline Held mixture(Held a, Held b) {
    Makeup of = united(a.of, b.of);
    return (Held){{.scaled = of.scaled, .mixed = of.plus | of.minus | of.mixed}};
}

static inline Held times(Held a, uint64_t factor) {
    if (is_constant(a) || !factor)
        return constant(a.offset * factor);
    return factor == 1 ? a : (Held){{.scaled = all_of(a.of)}};
}

static inline Held exactly(Sources source, uint64_t offset) {
    return (Held){{.plus = source}, offset, source != 0};
}
