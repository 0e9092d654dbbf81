// What the three generators share: generate.c does loops and addresses, scalars.c one iteration at
// a time, and vectors.c a strip.
#pragma once

#include "asm/loops/code/code.h"

// A register that follows an affine value through the innermost loop.
typedef struct {
    Affine affine;
    Arg holder;
    const char *label; // whose address it holds too, or NULL
} Cursor;

typedef struct {
    const Reference *reference;
    Arg value;
} Loaded;

typedef struct {
    Arg constant, holder;
    ElementType type;
} Constant;

typedef struct {
    Program *program;
    CodeStyle style;
    Code code;                 // until the end, its steps are only the prologue
    Steps *out;                // where steps go now
    ARRAY(Constant) constants; // set in the prologue
    ARRAY(Loaded) loaded;      // scalar loads since the last label
    uint32_t line;
    int labels[4];              // how many there are of each kind
    Arg counters[DEEPEST_NEST]; // the k of each outer loop that is open
    int open_loops;

    // Of the part of an innermost loop that is being generated.
    const Loop *loop;
    bool repeats;
    Steps head, body, tail;
    ARRAY(Cursor) cursors;
} Generator;

typedef enum { LABEL_STRIP, LABEL_NEXT, LABEL_OUTER, LABEL_SKIP } LabelKind;

static const Arg NO_ARG = {ARG_NONE};

static inline Arg whole_arg(int64_t value) {
    return (Arg){ARG_WHOLE, .whole = value};
}

// generate.c
Arg new_code_register(Generator *g, Bank bank, ElementType type);
Arg new_scalar(Generator *g, ElementType type);
// Returns the step's d.
Arg emit_step(Generator *g, Step step);
const char *new_code_label(Generator *g, LabelKind kind);
void place_label(Generator *g, const char *label);
Arg home_of(Generator *g, Variable *variable);
// A register or a constant that holds the value, at the start of this iteration or strip.
Arg affine_value(Generator *g, Affine affine, const char *comment);
// A step with a reference's address and type.
Step access_step(Generator *g, StepKind kind, const Reference *reference);
const char *comment_for(const Generator *g, const Term *term);
void generate_loop(Generator *g, Loop *loop);
// A temporary that nothing reads, because its value has replaced its name.
bool is_dead_action(const Action *action);

// scalars.c. Where there is an `into`, the result is left there if that is not NO_ARG.
Arg scalar_value(Generator *g, const Term *term, Arg into);
Arg scalar_calc(Generator *g, const Term *like, Arg a, Arg b, Arg into);
Arg in_scalar_register(Generator *g, Arg value, ElementType type);
Arg scalar_read(Generator *g, const Reference *reference);
void scalar_write(Generator *g, const Reference *reference, Arg value);
void branch_on(Generator *g, Calc calc, ElementType type, Arg a, Arg b, bool sense,
               const char *label);
void scalar_action(Generator *g, const Action *action);

// vectors.c
void vector_part(Generator *g, const Part *part);
