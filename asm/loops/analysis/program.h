// The loop representation: typed statements whose subscripts are affine where they can be.
//
// Every loop counts k = 0, 1, 2, ... whatever its index does, so a distance is in iterations. The
// length n is a number by now. The code may still be written for any N, if nothing but trip counts
// came to depend on it: `is_for_one_length` records that something did.
#pragma once

#include "asm/loops/syntax/tree.h"

enum { MOST_DIMENSIONS = 7 };

// constant + the sum of per[d] times the k of the loop at depth d
typedef struct {
    int64_t constant, per[DEEPEST_NEST];
} Affine;

typedef struct {
    int64_t low, high;
} Bounds;

typedef struct Action Action;
typedef struct Loop Loop;
typedef struct Term Term;

typedef struct {
    int64_t origin, size; // the size is 0 until it is declared or laid out
    int64_t bytes;        // from one element to the next
} Dimension;

typedef struct {
    const char *name, *label;
    Stretch stretch; // its first mention
    ElementType type;
    int rank;
    bool is_by_columns; // its first subscript varies fastest, as in Fortran
    Dimension dimensions[MOST_DIMENSIONS];
    const ImageSymbol *provided; // by an assignment
    const Define *define;
    ARRAY(Term *) values; // of an array's initialiser

    // From the survey of the tree.
    int assignments;
    bool has_type, is_index, is_whole, is_subscript, is_bound, is_length;

    // While the tree is lowered.
    const Loop *declared_in, *known_in; // `known_in` is the loop in which `value` holds
    Term *value;                        // of a constant, an index, or an affine temporary
    bool is_declared, has_rank, has_round_brackets, was_substituted;

    bool is_read, is_written, is_temporary, is_in_registers;
    bool is_scratch;    // an array that the plan added
    bool needs_loading; // a scalar whose value at the start matters
    // Once it is laid out. For any N it needs per_length * N + spare_elements.
    int64_t elements, per_length, spare_elements;
    int home; // its register in the code, or 0
} Variable;

// One read or write. A scalar's has no subscripts.
typedef struct {
    Variable *variable;
    Term *subscripts[MOST_DIMENSIONS];
    Stretch stretch;
    const char *text;
    Action *action;
    Term *term; // NULL for a write
    bool is_indirect;
    bool is_masked;      // under a condition of its own loop
    bool is_conditional; // under any condition, or in a loop whose trip count varies
    bool is_fed;         // its own loop writes what it reads
    bool is_accumulator; // of a reduction
    bool is_early;       // the plan has tried loading it early
    // Once it is laid out: bytes from the label, to which an indirect one adds `index`.
    Affine offset;
    Term *index;
} Reference;

typedef enum { TERM_REAL, TERM_AFFINE, TERM_READ, TERM_CALC } TermKind;

struct Term {
    TermKind kind;
    ElementType type;
    Stretch stretch;
    double real;
    Affine affine; // also a whole constant
    Reference *reference;
    Calc calc;
    Term *a, *b;
    Calc picks; // of a maximum or minimum: not a function's rule for NaNs, but `a picks b ? a : b`
    bool is_masked; // as a Reference's
    bool is_loose;  // a constant that takes the precision of what it meets
};

// An assignment has a target, a loop has `inner`, and an `if` has neither.
struct Action {
    Reference *target;
    Term *value; // or the condition
    Action *body, *otherwise, *next;
    Loop *inner;
    Loop *loop;    // the innermost around it, or NULL
    Action *guard; // the innermost `if` around it in that loop, or NULL
    bool is_else;
    const char *name, *text;
    uint32_t line;
    size_t position; // in Program.actions
    size_t number;   // in Vectorization.statements

    // A reduction is: target = target reduction contribution.
    Calc reduction;
    Term *contribution;
    // From the plan.
    size_t node, part;
    Reference *saved; // where a temporary is also stored, for another part
    Action *reader;   // of an early load, which the plan added: the action that it was taken from
};

typedef ARRAY(Action *) Actions;

// One of the loops that an innermost loop is divided into.
typedef struct {
    bool is_vector;
    Actions actions; // in the order of running, with those under an `if`
} Part;

struct Loop {
    Loop *outer;
    int depth;
    Stretch stretch;
    const char *text;
    Action *body;
    Term *index;
    int64_t stride; // the size of the index's step: it runs while stride * k <= span
    Affine span;
    bool has_fixed_trips;
    int64_t trips, stated_trips; // the most, if they vary; and before --n changed them
    bool follows_length;         // trips is N plus a constant
    bool is_innermost, is_promised;
    ARRAY(Part) parts;
};

typedef struct {
    Reference *from, *to;
    LoopDependence facts;
} Dependence;

typedef struct {
    LoopSource *source;
    const AsmOptions *options;
    Vectorization *result;
    bool (*reserves)(const char *label); // the notation's own words; may be NULL
    Action *body;
    ARRAY(Variable *) variables;
    ARRAY(Loop *) loops;
    ARRAY(Reference *) references;
    Actions actions; // assignments and conditions, in the source's order
    ARRAY(Dependence) dependences;
    size_t term_count, action_count; // so far, against their limits
    int64_t length;
    size_t length_reads;    // how often n has been read so far
    int64_t literal_trips;  // of the first innermost loop with constant bounds, or -1
    bool has_named_length;  // some loop's bound is n
    bool length_is_set;     // by the options
    bool length_is_stated;  // by the source, and not overridden
    bool length_is_given;   // by the source or the options, and not just MVL
    bool is_for_one_length; // the code would be wrong for another N
    bool is_for_one_mvl;
    int64_t index_values; // how many different ones a made-up index array holds
} Program;

// All that a program holds lies in its arena, but for its dependences, which may be very many.
#define MAKE_IN(program, Type, ...)                                                                \
    ((Type *)arena_duplicate((program)->source->arena, &(Type){__VA_ARGS__}, sizeof(Type)))
#define PUSH_IN(program, array, ...) arena_push((program)->source->arena, array, __VA_ARGS__)

// names.c: finds every name, and what it must be from where it stands.
void survey_names(Program *program, const Node *statements);
Variable *variable_named(Program *program, const char *name, Stretch stretch);
// One that the source does not have, whose name starts with `stem`.
Variable *new_variable(Program *program, const char *stem, ElementType type);

// terms.c
bool is_constant_affine(const Affine *affine);
bool same_affine(const Affine *a, const Affine *b);
// The least and greatest values inside `loop`, which may be NULL.
Bounds bounds_of_affine(const Affine *affine, const Loop *loop);
Term *affine_term(Program *program, Affine affine, ElementType type, Stretch stretch);
Term *whole_term(Program *program, int64_t value, ElementType type);
bool is_whole_constant(const Term *term);
Term *converted_term(Program *program, Term *term, ElementType type);
// With C's usual conversions. `b` may be NULL.
Term *calculated_term(Program *program, Calc calc, Term *a, Term *b, Stretch stretch);
Term *reading_term(Program *program, Reference reference);
bool same_reference(const Reference *a, const Reference *b);
bool same_loop_term(const Term *a, const Term *b);
// Whether the element stays the same while its innermost loop runs.
bool is_fixed_element(const Reference *reference, const Loop *loop);
// Whether it can be computed once, before the loop.
bool is_steady(const Term *term, const Loop *loop);
// Whether an action lies in that branch of a condition.
bool is_in_branch(const Action *action, const Action *condition, bool is_else);

// lower.c
void lower_statements(Program *program, const Node *statements);
// idioms.c: lists the actions and references, and finds temporaries and possible reductions.
void find_idioms(Program *program);
// meetings.c: the dependences between two references, with only their ends and distances. It never
// leaves one out, and is exact for affine subscripts in a single loop. Without `uses_length`, the
// loops that follow n are taken to be as long as any.
typedef struct {
    Dependence items[2 * DEEPEST_NEST + 1];
    int count, common_loops;
} Meetings;
void find_meetings(Reference *a, Reference *b, bool uses_length, Meetings *meetings);
int64_t common_divisor_of(int64_t a, int64_t b);
// dependences.c
void find_dependences(Program *program, bool lists_independences);
// Whether it lies within one run of an innermost loop.
bool is_inner_dependence(const Dependence *dependence);
// listing.c: the statements, and later the dependences as an answer key gives them.
void list_statements(Program *program);
void list_dependences(Program *program);
// plan.c
void plan_loop(Program *program, Loop *loop);
// layout.c: sizes, labels and offsets.
void lay_out_variables(Program *program);
