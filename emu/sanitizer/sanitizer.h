// Names a program's own mistakes while it runs, and changes nothing that it computes.
// It passes over what may be meant: zero, masked-off elements, logic and scalar shifts, a real's
// bits built as an integer, and stores into `.space` or integer data. Bytes and halves have no
// type.
//
// Beside each register lies a shadow: the tag of its type, and for an address the array that it was
// derived from. Memory's shadow is a map of tags. Three things keep the usual case to a few
// compares: the plan leaves out instructions that cannot matter, a tag that matches needs no look
// at the values, and each load and store remembers a window of addresses in which all is well.
#pragma once

#include "emu/core/core.h"
#include "emu/sanitizer/plan.h"

// An address that was stored, and keeps its origin for as long as memory holds that value.
typedef struct {
    uint64_t address, value;
    Origin origin;
} Spill;

// A node's handler borrows this with the node's memory.
typedef struct {
    TypeMap types;
    uint64_t stamp; // differs for every map and every change to one
    Spill spills[32];
} MemoryShadow;

// An access needs no second look inside this, while its base's origin plus the stamp is `key`.
typedef struct {
    uint64_t key;
    ByteRange range;
    Tag tag;          // of the register that is loaded or stored
    uint8_t reported; // a bit for each Mistake
} SafeWindow;

// A machine's nodes share this.
typedef struct {
    CheckPlan *plan;
    SafeWindow *windows; // for each instruction; NULL at DEPTH_NONE, where all is safe
    uint64_t stamps;
    bool left_array; // an access was reported for where it went
    Diagnostics *diagnostics;
} Sanitizer;

// One for each core.
typedef struct {
    Tag tags[REGISTER_COUNT];
    Tag travelling;      // of the value in a network instruction
    const Check *checks; // these two are the Sanitizer's, nearer to hand
    SafeWindow *windows;
    Sanitizer *sanitizer;
    Origin origins[REGISTER_COUNT];
    uint64_t open_calls;
    uint32_t outermost_call;
    MemoryShadow memory;
} Shadow;

Sanitizer sanitizer_create(const Image *image, Diagnostics *diagnostics);
// The plan is shared with copies, and is left to plan_destroy.
void sanitizer_hold(Sanitizer *sanitizer, Diagnostics *diagnostics, Holder *holder);
void shadow_start(Shadow *shadow, Sanitizer *sanitizer);
void shadow_hold(Shadow *shadow, Sanitizer *sanitizer, Holder *holder);

// Closes every window onto this memory. Stamps are scattered, so that no origin can make up the
// difference between two.
static inline void restamp(Shadow *shadow) {
    shadow->memory.stamp = ++shadow->sanitizer->stamps * 0x9e3779b97f4a7c15U;
}

// The type of what a register holds, or where that is not known the likeliest.
ElementType shadow_type(const Shadow *shadow, Register id);
// A register gets a value from outside the instruction's operands.
void shadow_receive(Shadow *shadow, Register id, Tag tag);
// The host has written memory.
void shadow_fill(Shadow *shadow, ByteRange range);

// In all of these, `index` is the instruction's.

// Before an instruction. False, with the core's fault set, if it must not run.
bool sanitize_all(Shadow *shadow, Core *core, uint32_t index);
void sanitize_sources(Shadow *shadow, const Core *core, uint32_t index);

// All that an instruction of CHECK_TAGS needs when its sources are as it wants them. If they are
// not, this does nothing and returns false.
ALWAYS_INLINE bool sanitize_matching_tags(Shadow *shadow, uint32_t index) {
    const Check *check = &shadow->checks[index];
    if (UNLIKELY(shadow->tags[check->a] != check->wants_a) ||
        UNLIKELY(shadow->tags[check->b] != check->wants_b))
        return false;
    shadow->tags[check->written] = check->makes;
    return true;
}

// Whether it may be for a number that is added to an address, or taken from one.
static inline bool check_is_for_offset(const Check *check) {
    return (check->result == RESULT_SUM || check->result == RESULT_DIFFERENCE) && !check->anchor &&
           register_is_r(check->written) && !check->pair_half && !check->is_printf;
}

// As sanitize_matching_tags, for such a check.
ALWAYS_INLINE bool sanitize_offset(Shadow *shadow, uint32_t index) {
    const Check *check = &shadow->checks[index];
    if (UNLIKELY(shadow->origins[check->b]) || !sanitize_matching_tags(shadow, index))
        return false;
    shadow->origins[check->written] = shadow->origins[check->a];
    return true;
}

ALWAYS_INLINE bool sanitize_before(Shadow *shadow, Core *core, uint32_t index) {
    const Check *check = &shadow->checks[index];
    return check->kind == CHECK_NOTHING ||
           (check->kind == CHECK_TAGS && sanitize_matching_tags(shadow, index)) ||
           sanitize_all(shadow, core, index);
}

void sanitize_new_access(Shadow *shadow, const Core *core, const Operation *operation,
                         uint32_t index, bool loads);
// After sanitize_access, for a scalar load or store of an R register, which holds `value`.
void sanitize_moved_address(Shadow *shadow, Register id, uint64_t address, uint64_t value,
                            bool loads);

// After a load or store.
ALWAYS_INLINE void sanitize_access(Shadow *shadow, const Core *core, const Operation *operation,
                                   uint32_t index, bool loads) {
    if (!shadow->windows)
        return;
    const SafeWindow *window = &shadow->windows[index];
    if (UNLIKELY(window->key != shadow->origins[operation->a] + shadow->memory.stamp) ||
        UNLIKELY(core->effect.low < window->range.low) ||
        UNLIKELY(core->effect.high > window->range.high) ||
        UNLIKELY(!loads && shadow->tags[operation->d] != window->tag))
        sanitize_new_access(shadow, core, operation, index, loads);
    else if (loads)
        shadow->tags[operation->d] = window->tag;
}

// Where an access needs no second look, if its base has that origin and its register that tag.
// False if its window is shut.
static inline bool shadow_window(const Shadow *shadow, uint32_t index, Origin base, Tag tag,
                                 ByteRange *range) {
    const SafeWindow *window = shadow->windows ? &shadow->windows[index] : NULL;
    *range = window ? window->range : EVERYWHERE;
    return !window || (window->key == base + shadow->memory.stamp && window->tag == tag);
}

// Memory that an instruction reads or writes whole, as a stream or the coprocessor does.
typedef struct {
    ByteRange range;
    Register base; // R0 if the address is in no register
    Tag tag;       // what it is read as, or written as
    bool is_stored;
} MemoryBlock;

void sanitize_block(Shadow *shadow, const Core *core, MemoryBlock block, uint32_t index);
void sanitize_stream(Shadow *shadow, const Core *core, const Operation *operation, uint32_t index);
// After a call or a jump to a register.
void sanitize_call(Shadow *shadow, const Core *core, const Operation *operation, uint32_t index);
// After a node has halted or run out of code, and its handlers have all run.
void sanitize_end(Shadow *shadow, bool ran_off);
