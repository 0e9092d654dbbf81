// Array formulas and C or Fortran loops to assembly text. docs/loops.md describes the language.
//
// This header is all that other folders need. The work goes through three folders:
//
//   syntax/    text to a tree. Fortran's and pseudocode's blocks become C's before the grammar
//              sees them, and a formula becomes a loop, so that what follows knows one language.
//   analysis/  the tree to typed statements with affine subscripts (program.h); their dependences;
//              and a plan that divides each innermost loop into vector and scalar parts.
//   code/      the plan to steps that name no instruction set (code.h); their order and registers;
//              and the text, which a notation (notation.h) spells.
#pragma once

#include "asm/asm.h"

enum { DEEPEST_NEST = 7 };

typedef struct LoopNotation LoopNotation;

typedef enum { DEPENDENCE_TRUE, DEPENDENCE_ANTI, DEPENDENCE_OUTPUT } DependenceKind;

// Why a dependence that a loop carries does not matter.
typedef enum {
    REMEDY_NONE,
    REMEDY_OUTER,     // an outer loop carries it
    REMEDY_RENAMED,   // a temporary, which gets an element for each iteration
    REMEDY_REDUCTION, // its operations may be regrouped
    REMEDY_FAR,       // it reaches past a whole strip
    REMEDY_PROMISED,  // #pragma ivdep
    REMEDY_IN_ORDER,  // one instruction reads before it writes, and writes in order
} Remedy;

typedef struct {
    size_t from, to; // indices of statements
    DependenceKind kind;
    const char *array, *from_text, *to_text;
    // In iterations, for each loop around both statements, from the outermost.
    int loops, carrier; // the carrier equals `loops` within one iteration
    int64_t distances[DEEPEST_NEST];
    bool is_constant[DEEPEST_NEST];
    bool is_assumed; // a subscript is not affine
    // The GCD test of subscripts with unlike coefficients. `gcd` is 0 without one.
    int64_t gcd, difference;
    Remedy remedy;
    bool is_in_cycle; // it keeps its statements scalar
} LoopDependence;

// Two references to one array, one of them a write, that never meet.
typedef struct {
    const char *first, *second;
    int64_t gcd, difference; // `gcd` is 0 if the GCD test is not what shows it
} Independence;

// What is said of a statement, and what its `subject` and `other` are.
#define LOOP_FINDINGS(X)                                                                           \
    X(PLAIN)                                                                                       \
    X(MASKED)      /* the condition's name */                                                      \
    X(MASKED_ELSE) /* the same */                                                                  \
    X(CONDITION)                                                                                   \
    X(STRIDED)  /* the reference */                                                                \
    X(INDEXED)  /* the reference */                                                                \
    X(REDUCED)  /* the target */                                                                   \
    X(RENAMED)  /* the temporary */                                                                \
    X(EXPANDED) /* the temporary, and its array */                                                 \
    X(MOVED)    /* the statement that it now precedes, and the array */                            \
    X(SPLIT)    /* the reference that is loaded early */                                           \
    X(FAR)      /* the array, and the distance */                                                  \
    X(PROMISED) /* the array */                                                                    \
    X(OUTER)                                                                                       \
    X(RECURRENCE)     /* what is written, and what a later iteration reads */                      \
    X(CYCLE)          /* the statements, and the array whose dependence closes it */               \
    X(UNKNOWN)        /* the reference whose elements may repeat */                                \
    X(KEPT)           /* the scalar */                                                             \
    X(NO_INSTRUCTION) /* the expression */                                                         \
    X(CONVERTS)       /* the expression, and the type that it becomes */                           \
    X(TIED)           /* the scalar statement */

typedef enum {
#define X(name) FINDING_##name,
    LOOP_FINDINGS(X)
#undef X
} FindingKind;

typedef struct {
    size_t statement;
    FindingKind kind;
    const char *subject, *other;
} LoopFinding;

typedef struct {
    const char *name; // S1, or C1 for a condition
    const char *text;
    uint32_t line;
    bool is_vector;
} LoopStatement;

typedef struct {
    const LoopNotation *notation;
    Buffer assembly;
    size_t code_length;    // of the assembly, without the made-up inputs that end it
    ARRAY(uint32_t) lines; // the source's line for each of the assembly's; 0 for none
    bool vectorized;       // every statement of every innermost loop
    bool uses_length;
    uint32_t length;
    ARRAY(LoopStatement) statements;
    ARRAY(LoopFinding) findings; // by statement
    ARRAY(LoopDependence) dependences;
    ARRAY(Independence) independences;
    ARRAY(ImageSymbol) labels; // their names and types only
    ARRAY(Input) scalars;      // the values that were made up for them
    // With a stopwatch: before and after scheduling.
    int64_t plain_cycles, cycles;
    Arena arena; // holds all but the assembly and the dependences
} Vectorization;

typedef struct {
    const char *notation; // NULL for the first
    bool lists_dependences;
    // Runs assembly text and returns its cycles, or -1. Given this, the code is scheduled.
    int64_t (*stopwatch)(void *context, const char *assembly);
    void *context;
} VectorizeOptions;

// Whether a source is a formula or a loop, and not assembly.
bool is_loop_source(const char *text);
// NULL past the last.
const char *loop_notation_at(size_t index);
// Reports the first error. The result must be freed either way.
bool vectorize(const char *path, const char *text, const AsmOptions *options,
               const VectorizeOptions *wanted, Vectorization *result, Diagnostics *diagnostics);
void vectorization_free(Vectorization *result);
// The image of a result's assembly, whose instructions point at the lines of the source.
bool assemble_vectorized(const char *path, const Vectorization *result, const AsmOptions *options,
                         Image *image, Diagnostics *diagnostics);
