// What the sanitizer works out before a run: what to check at each instruction, and what memory
// holds at first.
#pragma once

#include "emu/sanitizer/origin.h"
#include "emu/sanitizer/type_map.h"
#include "isa/image.h"

// What must happen before an instruction runs.
typedef enum {
    CHECK_NOTHING,
    CHECK_TAGS, // compare the sources' tags, and set the result's
    CHECK_ALL,  // follow a copy or an address too, or look at printf's arguments or a register pair
} CheckKind;

typedef struct {
    uint8_t kind; // CheckKind
    // Sources that do not matter are R0, with TAG_INTEGER wanted. TAG_NONE is content with any.
    Register a, b, written;
    Tag wants_a, wants_b, makes;
    uint8_t result; // ResultKind
    bool is_printf;
    Register pair_half; // the odd register of a DLX pair that this relies on, or R0
    Origin anchor;      // of its constant
} Check;

typedef enum {
    DEPTH_NONE,   // a set with word memories has one type and no labels to check
    DEPTH_BOUNDS, // in one that puns types, tags are only for show, and addresses are not followed
    DEPTH_FULL,
} CheckDepth;

typedef struct {
    const Image *image;
    Check *checks;                                // for each instruction
    Tag first[REGISTER_COUNT];                    // the registers' tags at the start
    TypeMap declared;                             // and memory's
    RegisterSpan first_spans[REGISTERS_PER_FILE]; // of packed V registers, at their first use
    ByteRange labelled;                           // covers every data label
    uint32_t stack_pointers;                      // a bit for each R register that is used as one
    bool names_data; // some instruction names a label, and does not use bare numbers
    uint8_t depth;   // CheckDepth
} CheckPlan;

CheckPlan *plan_create(const Image *image);
void plan_destroy(CheckPlan *plan);

// layout.c
void map_declared_data(CheckPlan *plan);
// pointers.c
Origin constant_origin(const Image *image, const Description *code, size_t index);
uint32_t find_stack_pointers(const CheckPlan *plan, const Description *code);
// shown_types.c
void plan_shown_types(CheckPlan *plan);
// pairs.c
void mark_register_pairs(CheckPlan *plan, const Description *code);
