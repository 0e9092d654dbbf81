// What the naive timing model knows of each instruction. naive_timing.c has its rules, but for
// those of the other files named below.
#pragma once

#include "tests/property/timing/history.h"

enum { NEVER = -1, MOST_NAMED = 48, MOST_PARTS = 4 };

// Bits of the V registers, counted through all of them.
typedef struct {
    uint32_t first, count;
} Bits;

typedef struct {
    Bits read[MOST_PARTS], written;
} ItemBits;

// The elements that an instruction works on; in a segment access, the fields.
typedef struct {
    uint32_t elements[MOST_ITEMS];
    int64_t bank_taken[MOST_ITEMS], bank_freed[MOST_ITEMS];
    bool follows_on[MOST_ITEMS]; // it lies just after the one before, whatever the values
} Places;

typedef struct {
    const Executed *executed;
    Schedule times;
    UnitClass unit_class;
    Register reads[MOST_NAMED], writes[MOST_NAMED]; // each ends at R0
    bool is_read[REGISTER_COUNT], is_written[REGISTER_COUNT], needs_whole[REGISTER_COUNT];
    Register mask;
    int unit, pipeline;
    int64_t latency, first_readable;
    bool skips, reduces, is_ordered, comes_at_end, counts_flops;
    Places *places;
    uint32_t count, width; // of its places, and of those that make a group
    // These two go by a register's groups, and are NEVER for one that it leaves alone.
    int64_t read_at[MOST_MVL], written_at[MOST_MVL];
} Timed;

// `now` is being placed, and everything from `first` up to it is older.
typedef struct {
    const Settings *settings;
    Timed *first, *now;
    int64_t word_bytes;
    // Only where elements are packed: the bits of each of now's places, and for every bit when it
    // was last written, and last read or written.
    ItemBits *items;
    int64_t *bit_written, *bit_used;
} Model;

static inline void name_register(Register *list, Register id) {
    while (*list && *list != id)
        list++;
    *list = id;
}

static inline bool is_vector(const Timed *timed) {
    return timed->times.kind == SCHEDULED_VECTOR;
}

static inline int64_t or_else(int64_t setting, int64_t fallback) {
    return setting == AUTO ? fallback : setting;
}

static inline uint32_t group_holding(const Model *model, uint32_t place) {
    return model->now->places->elements[place] / (uint32_t)model->settings->lanes;
}

static inline int64_t at_most(int64_t value, int64_t limit) {
    return value < limit ? value : limit;
}

// naive_timing.c
const Timed *producer_of(const Model *model, Register id);
bool element_exists(const Model *model, uint32_t place, int64_t cycle);

// naive_banks.c
bool uses_banks(const Model *model, const Timed *timed);
// Moves `cycle` on to when the last of these elements gets its bank, and returns their latency.
int64_t take_banks(const Model *model, uint32_t from, uint32_t to, int64_t *cycle);

// naive_reduction.c
void place_operations(const Model *model);

// naive_riscv.c: registers of packed elements.
// Fills in now's class, operands and elements, and the model's items.
void describe_packed(const Model *model, const Image *image);
bool bits_exist(const Model *model, uint32_t place, int64_t cycle);
bool bits_are_in_use(const Model *model, uint32_t place, int64_t cycle);
// Once it is placed. The cycles go by place.
void note_bits(const Model *model, const int64_t *issues, const int64_t *results);
