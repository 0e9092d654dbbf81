// The vector registers as they would be on hardware that overwrites agnostic elements: with ones,
// or in a mask's tail with the opposite of each bit. Where a register differs from its twin, its
// value is one that a correct program cannot depend on.
//
// Most registers differ nowhere, or only in a tail. Their twins are not written out until
// twins_prepare asks for them.
#pragma once

#include "emu/core/riscv/vector.h"

// What left some elements agnostic.
typedef struct {
    uint32_t index;   // of the instruction
    uint8_t bits;     // in each of the elements, which may since have been read as wider ones
    bool is_inactive; // they were masked off, and not its tail
} RvCause;

// For a register whose bit is set in RiscvRegisters.agnostic. Places count bits.
typedef struct {
    uint32_t sure; // before this, the two are the same
    uint32_t tail_from;
    RvCause body, tail;
    bool is_written_out; // from `sure` on. If not, all of that is tail.
} RvTwin;

typedef struct {
    RvTwin registers[REGISTERS_PER_FILE];
    uint8_t *vectors; // as in RiscvRegisters; NULL until twins_prepare
} RvTwins;

// The first `count` elements of a group, or those of them whose bit is set in `mask`.
typedef struct {
    uint8_t first, bits;
    uint32_t count;
    const uint64_t *mask; // or NULL
} RvPart;

// Whether a part is known, without a look at its elements, to be the same in the twins.
static inline bool twins_are_sure(const Core *core, const RvTwins *twins, RvPart part) {
    uint32_t later = core->riscv.agnostic >> part.first;
    if (!later)
        return true;
    uint32_t whole = (uint32_t)__builtin_ctz(later);
    return whole * core->riscv.vlenb * 8 + twins->registers[part.first + whole].sure >=
           part.count * part.bits;
}

// Writes out the twins of the registers whose bits are set. The functions below need that.
void twins_prepare(Core *core, RvTwins *twins, uint32_t registers);
// The first element from `start` on that differs, and why; or else the part's count.
uint32_t twins_find(const Core *core, const RvTwins *twins, RvPart part, uint32_t start,
                    RvCause *cause);
// After an instruction wrote the first `written` bits of a register and of its twin. `tail` is NULL
// if it left the rest undisturbed.
void twins_compare(Core *core, RvTwins *twins, unsigned number, uint32_t written, RvCause body,
                   const RvCause *tail);

// The same, for one that would write the same bits to both, and so ran only on the register. This
// needs no preparing.
static inline void twins_agree(Core *core, RvTwins *twins, unsigned number, uint32_t written,
                               const RvCause *tail) {
    RvTwin *twin = &twins->registers[number];
    if (written == core->riscv.vlenb * 8) {
        core->riscv.agnostic &= ~(1U << number);
    } else if (tail) {
        core->riscv.agnostic |= 1U << number;
        *twin = (RvTwin){.sure = written, .tail_from = written, .tail = *tail};
    } else if (written > twin->sure) {
        twin->sure = written;
    }
}

// After a whole register was copied. This needs no preparing either.
void twins_copy(Core *core, RvTwins *twins, unsigned to, unsigned from);

// vector_warning.c. `use` says what the instruction does with the element, as in "sets a0".
void riscv_warn_of_agnostic(Core *core, const Operation *user, const char *use, RvCause cause);
