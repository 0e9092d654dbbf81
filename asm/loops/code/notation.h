// How steps are spelt. To add a notation, define one and give it a row in notations.def.
#pragma once

#include "asm/loops/code/code.h"

// The assembly text, as a notation adds to it.
typedef struct {
    Vectorization *result;
    const LoopNotation *notation;
    const Program *program;
    const Steps *steps; // all that are to be written
    bool has_delay_slots;
    // For a notation whose instructions depend on earlier ones.
    bool is_masked;
    unsigned element_size;
    // These go on the next line.
    const char *label, *comment;
    uint32_t line;
} Listing;

struct LoopNotation {
    const char *name;
    const struct FrontEnd *assembler; // which reads it
    const char *comment_mark;
    struct {
        int first, count;
    } registers[BANK_COUNT];
    void (*write_step)(Listing *listing, const Step *step);
    // The next three may be NULL, if the assembler has no such directives.
    // Made-up values for an array: at a label for `bytes`, or without one in a vector register.
    void (*write_input)(Listing *listing, const char *name, Pattern pattern, const char *label,
                        const char *bytes, int number);
    // Lets the steps that follow take time, or not.
    void (*write_timing)(Listing *listing, bool is_timed);
    // Makes the program refuse any other MVL.
    void (*write_mvl)(Listing *listing, uint32_t mvl);

    // These are for an assembler other than the default's.
    void (*write_entry)(Listing *listing);
    // Declares so many elements, which are zeros if there is no pattern.
    void (*write_array)(Listing *listing, ElementType type, const char *count,
                        const Pattern *pattern);
    bool (*reserves)(const char *label);
    bool is_modern; // as in a CodeStyle
};

#define LOOP_NOTATION(name) extern const LoopNotation name##_notation;
#include "asm/loops/notations.def"
#undef LOOP_NOTATION

// One line. Without a mnemonic, the operands are the whole statement.
PRINTF_LIKE(3, 4)
void put_statement(Listing *listing, const char *mnemonic, const char *operands, ...);
const char *data_directive(ElementType type);
// The fewest digits that read back as the same value, and never as a whole number.
void add_real_constant(Buffer *out, double value, ElementType type);
