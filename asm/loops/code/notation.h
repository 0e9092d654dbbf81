// How steps are spelt. To add a notation, define one and give it a row in notations.def.
#pragma once

#include "asm/loops/code/code.h"

// Writes the assembly text, to which a notation adds each step.
typedef struct {
    const Program *program;
    const LoopNotation *notation;
    Code code;        // with real registers
    const Step *step; // the one of those that is being written
    Arena arena;
    size_t made_up; // inputs so far
    // For a notation whose instructions depend on earlier ones.
    bool is_masked;
    unsigned element_size;
    // These go on the next line.
    const char *label, *comment;
    uint32_t line;
} Speller;

struct LoopNotation {
    const char *name;
    const struct FrontEnd *assembler; // which reads it
    const char *comment_mark;
    struct {
        int first, count;
    } registers[BANK_COUNT];
    void (*write_step)(Speller *s);
    // The next three may be NULL, if the assembler has no such directives.
    // Made-up values for an array: at a label for `bytes`, or without one in a vector register.
    void (*write_input)(Speller *s, const char *name, Pattern pattern, const char *label,
                        const char *bytes, int number);
    // Lets the steps that follow take time, or not.
    void (*write_timing)(Speller *s, bool is_timed);
    // Makes the program refuse any other MVL.
    void (*write_mvl)(Speller *s, uint32_t mvl);

    // These are for an assembler other than the default's.
    void (*write_entry)(Speller *s);
    // Declares so many elements, which are zeros if there is no pattern.
    void (*write_array)(Speller *s, ElementType type, const char *count, const Pattern *pattern);
    bool (*reserves)(const char *label);
    bool is_modern; // as in a CodeStyle
};

#define LOOP_NOTATION(name) extern const LoopNotation name##_notation;
#include "asm/loops/notations.def"
#undef LOOP_NOTATION

// One line. Without a mnemonic, the operands are the whole statement.
PRINTF_LIKE(3, 4)
void put_statement(Speller *s, const char *mnemonic, const char *operands, ...);
// A whole number or an expression.
const char *whole_text(Speller *s, Arg arg);
// The fewest digits that read back as the same value, and never as a whole number.
const char *real_text(Speller *s, double value, ElementType type);
// The step's label and offset.
const char *address_text(Speller *s);

// Wherever `s` is the Speller.
#define TEXT(...) arena_printf(&s->arena, __VA_ARGS__)
#define PUT(...) put_statement(s, __VA_ARGS__)
#define PUT_DATA(type, values)                                                                     \
    PUT(data_directive(type_size(type), type_is_real(type)), "%s", values)
