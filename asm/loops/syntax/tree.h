// A formula or loop as it was written, before its names mean anything.
#pragma once

#include "asm/loops/loops.h"

// Bytes of LoopSource.text.
typedef struct {
    uint32_t begin, end, line;
} Stretch;

typedef enum {
    CALC_NONE,
    CALC_ADD,
    CALC_SUBTRACT,
    CALC_MULTIPLY,
    CALC_DIVIDE,
    CALC_REMAINDER,
    CALC_AND,
    CALC_OR,
    CALC_XOR,
    CALC_SHIFT_LEFT,
    CALC_SHIFT_RIGHT,
    CALC_MAX,
    CALC_MIN,
    CALC_EQUAL, // the comparisons, in pairs that are each other's opposite
    CALC_UNEQUAL,
    CALC_LESS,
    CALC_AT_LEAST,
    CALC_GREATER,
    CALC_AT_MOST,
    CALC_BOTH,
    CALC_EITHER,
    CALC_NOT,
    CALC_NEGATE,
    CALC_ABS,
    CALC_SQRT,
    CALC_SQUARE,
    CALC_RECIPROCAL,
    CALC_CONVERT,
    CALC_POWER, // only in the tree
    CALC_COUNT
} Calc;

static inline bool is_comparison(Calc calc) {
    return calc >= CALC_EQUAL && calc <= CALC_AT_MOST;
}

static inline bool is_shift(Calc calc) {
    return calc == CALC_SHIFT_LEFT || calc == CALC_SHIFT_RIGHT;
}

static inline bool needs_whole_numbers(Calc calc) {
    return calc >= CALC_REMAINDER && calc <= CALC_SHIFT_RIGHT;
}

// Exact for reals only between equal and unequal, because a NaN fails both of the others.
static inline Calc opposite_of(Calc comparison) {
    return (Calc)(CALC_EQUAL + ((comparison - CALC_EQUAL) ^ 1));
}

// With its operands exchanged.
static inline Calc mirror_of(Calc comparison) {
    static const Calc mirrors[] = {CALC_EQUAL,   CALC_UNEQUAL, CALC_GREATER,
                                   CALC_AT_MOST, CALC_LESS,    CALC_AT_LEAST};
    return mirrors[comparison - CALC_EQUAL];
}

typedef enum {
    NODE_INTEGER,
    NODE_REAL,
    NODE_NAME,
    NODE_ELEMENT, // name, with the list `a` in square brackets
    NODE_CALL,    // name, with the list `a` in round ones: a function, or an array
    NODE_CALC,    // a calc b, or calc a; a cast has a type
    NODE_CHOICE,  // a ? b : c
    NODE_RANGE,   // a:b, or a:b:c; any may be missing
    NODE_ASSIGN,  // a calc= b
    NODE_IF,      // if (a) body else otherwise
    NODE_FOR,     // for (name = a; b; c) body
    NODE_DO,      // DO name = a, b, c
    NODE_DECLARE, // type name[list a] = b, or = {list c}
} NodeKind;

typedef struct Node Node;

struct Node {
    NodeKind kind;
    Calc calc;
    Stretch stretch;
    const char *name; // a statement's is its label, if it has one; a loop's is its index
    int64_t integer;
    double real;
    ElementType type;
    bool has_type;
    bool is_promised; // a loop under #pragma ivdep
    int height;
    union {
        struct {
            Node *a, *b, *c, *body, *otherwise;
        };
        Node *lists[5];
    };
    Node *next;
};

#define each_child(child, node)                                                                    \
    for (size_t list = 0; list < COUNT_OF((node)->lists); list++)                                  \
        for (Node * (child) = (node)->lists[list]; (child); (child) = (child)->next)

typedef struct {
    Node *first, *last;
} NodeList;

// Set the first three fields; the rest start zeroed.
typedef struct {
    const char *path;
    Arena *arena;
    Diagnostics *diagnostics;
    const char *text;      // with typeset characters made plain
    bool is_c, is_fortran; // formulas and pseudocode are neither
    bool has_loops, has_brackets;
    uint32_t integer_initials; // Fortran's implicit integers, with bit 0 for A
    bool failed;
} LoopSource;

// The statements, or NULL after an error.
Node *parse_loops(LoopSource *source, const char *text);
// Only the first error is reported, since later ones mostly follow from it. Returns false.
PRINTF_LIKE(4, 5)
bool reject_source(LoopSource *source, Stretch stretch, const char *hint, const char *format, ...);
Place place_of_stretch(const LoopSource *source, Stretch stretch);
// On one line, and safe to print.
const char *text_of_stretch(const LoopSource *source, Stretch stretch);
// A copy in the arena.
Node *new_loop_node(LoopSource *source, Node node);
NodeList append_loop_node(NodeList list, Node *node);
// Fortran's names ignore letter case.
bool same_loop_name(const LoopSource *source, const char *a, const char *b);
// Whether a name is among those that commas or blanks separate. The list may be NULL.
bool is_listed_name(const LoopSource *source, const char *list, const char *name);

typedef struct {
    const char *names; // separated by bars
    Calc calc;
    ElementType type; // of a conversion
} Function;

// NULL if the name is no function's. One that cannot be computed has CALC_NONE.
const Function *find_loop_function(const char *name);

// Gives the statements of a source that has no loop the loops that they stand for.
Node *loops_for_formulas(LoopSource *source, Node *statements, const AsmOptions *options);
// The assignment's array of this name, or NULL.
const ImageSymbol *provided_array(const AsmOptions *options, const char *name);
