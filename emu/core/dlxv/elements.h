// The first VL elements of a V register, at the width that an instruction wants.
//
// To a program each element has 64 bits, and one of 4 bytes is sign-extended. But the first
// `packed_count[id]` of a register are kept side by side in 4 bytes each, at the start of the room
// that they would take, so that SIMD works on twice as many. They are widened when that could show.
#pragma once

#include "emu/core/core.h"
#include "emu/core/packed.h"

static inline uint32_t dlxv_length(const Core *core) {
    return (uint32_t)core->dlxv.scalars[REGISTER_VLR];
}

// Whether there are elements, and all are active.
static inline bool dlxv_is_unmasked(const Core *core) {
    return dlxv_length(core) - 1 < core->dlxv.first_inactive;
}

// NULL if all the elements are active.
static inline const uint64_t *dlxv_mask_if_needed(const Core *core) {
    return core->dlxv.first_inactive < dlxv_length(core) ? core->dlxv.vectors[REGISTER_VM] : NULL;
}

// One block holds three scratch vectors, the zeros, the mask and then the V registers.
enum { ZERO_VECTOR = 3, MASK_VECTOR, FIRST_OWN_VECTOR };

// Where a V register's elements are, unless a loop has pointed it elsewhere for a while.
static inline uint64_t *dlxv_home(const Core *core, Register id) {
    return core->dlxv.results + (size_t)(FIRST_OWN_VECTOR + id - REGISTER_V0) *
                                    (size_t)(core->dlxv.addresses - core->dlxv.results);
}

// Whether they lie at that size already.
ALWAYS_INLINE bool dlxv_holds(const Core *core, Register id, unsigned size) {
    return size == 8 ? !core->dlxv.packed_count[id]
                     : core->dlxv.packed_count[id] >= dlxv_length(core);
}

void dlxv_unpack(Core *core, Register id);
// Copies their low halves to one of the two halves of `spare`, and returns it. If that loses
// nothing, the register is packed too.
const void *dlxv_pack(Core *core, Register id, bool is_second);

// All MVL, to read or write.
ALWAYS_INLINE uint64_t *dlxv_wide(Core *core, Register id) {
    if (UNLIKELY(core->dlxv.packed_count[id]))
        dlxv_unpack(core, id);
    return core->dlxv.vectors[id];
}

// To read. An instruction's second source must say so.
ALWAYS_INLINE const void *dlxv_source(Core *core, Register id, unsigned size, bool is_second) {
    if (size == 8)
        return dlxv_wide(core, id);
    return dlxv_holds(core, id, 4) ? core->dlxv.vectors[id] : dlxv_pack(core, id, is_second);
}

// To write every one of them. Find the sources first.
ALWAYS_INLINE void *dlxv_destination(Core *core, Register id, unsigned size) {
    if (UNLIKELY(!dlxv_holds(core, id, size))) {
        if (size == 4)
            core->dlxv.packed_count[id] = dlxv_length(core);
        else
            dlxv_unpack(core, id);
    }
    return core->dlxv.vectors[id];
}

void dlxv_merge_narrow(Core *core, Register id, const void *values);

// Writes the active ones. The values may be anywhere but in `spare`.
ALWAYS_INLINE void dlxv_merge(Core *core, Register id, const void *values, unsigned size) {
    if (size == 4)
        dlxv_merge_narrow(core, id, values);
    else
        core->movers->of8.merge(dlxv_wide(core, id), values, core->dlxv.vectors[REGISTER_VM],
                                dlxv_length(core));
}
