// What a fragment is given from outside, and how it uses each such thing.
#pragma once

#include "asm/riscv/fragment/parts.h"

enum { MOST_SOURCES = 64, NO_SOURCE = -1 };
typedef uint64_t Sources; // a bit for each

#define EACH_SOURCE(i, set)                                                                        \
    for (Sources left_##i = (set), (i) = 0;                                                        \
         left_##i && ((i) = (Sources)__builtin_ctzll(left_##i), true); left_##i &= left_##i - 1)

static inline Sources only(uint64_t source) {
    return (Sources)1 << source;
}

typedef enum {
    FROM_DATA,     // stands for every address that the program declares
    FROM_STACK,    // sp
    FROM_REGISTER, // its first value
    FROM_SYMBOL,   // the address of one that nothing defines
    FROM_FIELD, // what lies at one offset from its parent: a stack argument, or a struct's member
    FROM_ELEMENTS, // whatever else is loaded through its parent
} SourceKind;

enum { SOURCE_DATA, SOURCE_STACK };

typedef struct {
    uint8_t kind;   // SourceKind
    int8_t parent;  // an earlier source, or NO_SOURCE
    uint8_t number; // its Register, or its place among the symbols
    int64_t offset;
} Source;

// How a value follows from the sources.
typedef struct {
    Sources plus, minus; // terms of a sum
    Sources scaled;      // multiplied by a constant, as a count of elements is to give bytes
    Sources mixed;       // in any other way
} Makeup;

static inline Sources all_of(Makeup makeup) {
    return makeup.plus | makeup.minus | makeup.scaled | makeup.mixed;
}

typedef struct {
    Makeup address; // with a strided or indexed access's second operand
    Sources bases;  // of which one is the array
    uint8_t size;   // of an element; 0 if the access does not say
    bool is_real;
    bool walks_rows; // it moves along memory by itself, or stands in two loops
} AccessUse;

typedef struct {
    Source sources[MOST_SOURCES];
    size_t count;
    bool has_too_many;

    ARRAY(AccessUse) accesses;
    ARRAY(Sources) limits; // for each vector length and each way out of a loop, what decides it
    Sources used, real;
    Sources operands;        // of vector arithmetic or a division
    Sources added_up;        // on each trip round a loop, or for each element
    Sources multiplied;      // by another variable
    Sources rising;          // a loop adds a constant to it
    Sources below_constants; // a loop ends when it reaches one
    Sources spans;           // a loop ends at a value that is this much beyond its start
    Sources zero_tested;
    Sources nodes;                    // it names some of the network's
    Sources subtracted[MOST_SOURCES]; // from each source
    Sources compared[MOST_SOURCES];   // with each source, to end a loop
    uint8_t sizes[MOST_SOURCES];      // in bytes, as a real or a vector's element
} Uses;

// What a source is for, as its uses show.
typedef struct {
    uint8_t role; // InputRole
    bool is_used, is_pointer, is_real;
    uint8_t size;    // of the elements that it points to; else its own, or 0 if nothing says
    uint8_t unit;    // for a stride, offset or index: what it counts for one element
    int8_t start;    // for an end: the pointer whose array it ends
    int8_t elements; // for a pointer: the source that stands for them, or NO_SOURCE
} Purpose;

// walk.c. Its arrays are in the assembler's arena.
void riscv_find_uses(const Fragment *fragment, Uses *uses);
// roles.c
void riscv_find_purposes(const Uses *uses, Purpose purposes[MOST_SOURCES]);
