// A program's output, and C's printf for it. The program's format string never reaches the host's
// printf as a format.
#pragma once

#include "emu/core/core.h"

typedef struct Printer Printer;

// A set says where the arguments are.
struct Printer {
    Core *core;
    Buffer *out;
    // The next one, in its low `size` bytes. After a fault it sets `failed`.
    uint64_t (*take)(Printer *printer, unsigned size);
    uint64_t next_argument; // for `take`
    unsigned long_size;     // of a pointer too
    bool signs_nan;
    bool failed;
};

typedef struct {
    char flags[8];        // without repeats
    int width, precision; // -1 for no precision
    bool takes_width, takes_precision;
    unsigned size; // of an integer
    char letter;
} Conversion;

// `at` is just past a %. Returns what follows the conversion.
const char *read_conversion(const Printer *printer, const char *at, Conversion *conversion);
// Appends at most `longest` bytes of a string that a zero ends. False after a fault.
bool core_read_string(Core *core, uint64_t address, size_t longest, Buffer *text);
// The format's address is the first argument. A fault leaves `out` as it was.
Outcome core_printf(Printer *printer);
// After anything has been added to the core's output: OUTCOME_NEXT, or the limit's fault.
Outcome core_printed(Core *core);

static inline bool converts_real(const Conversion *conversion) {
    return conversion->letter && strchr("fFeEgGaA", conversion->letter);
}
