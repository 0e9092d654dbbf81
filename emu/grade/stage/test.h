// One test of an assignment: a machine, its data, and what a right program leaves in memory.
#pragma once

#include "asm/instruction_set.h"
#include "emu/analysis/experiment.h"

enum { LIMIT_ARRAYS = 64, MOST_STRIDES = 8, MOST_ARGUMENTS = 16 };

typedef enum { ROLE_INPUT, ROLE_OUTPUT, ROLE_SCRATCH } ArrayRole;
typedef enum { FILL_ZEROS, FILL_VALUES, FILL_RANDOM, FILL_PERMUTATION } Fill;

// A real may be off by `relative` times its expected size, plus `absolute`.
typedef struct {
    double relative, absolute;
} Tolerance;

// One label that the grader defines.
typedef struct {
    const char *name;
    ElementType type;
    uint32_t size; // of an element; an int16 is a TYPE_INT32 of 2 bytes
    uint32_t length;
    uint32_t address;
    uint32_t guard; // bytes on each side
    bool is_fixed;  // the assignment gives its address
    ArrayRole role;

    Fill fill;
    uint64_t low, high; // as register bits
    int64_t scale;
    bool shared; // every node starts with the same values

    // Each holds the nodes' arrays one after another.
    uint8_t *initial, *expected;
    bool *compared; // for each node
    bool has_literal;
    Tolerance tolerance;
    bool has_tolerance; // the assignment gives it
} DataArray;

typedef struct {
    const char *name; // mnemonics or "vector", with a slash between them
    bool required;    // or else forbidden
    InstructionSet instructions;
} Rule;

// A bound in cycles, or as a ratio to the reference's. Zero where none is given.
typedef struct {
    int64_t cycles;
    double ratio;
} CycleBound;

// What a test and a question both have.
typedef struct {
    const char *name;
    Place place;
    double points;
    bool hidden;
    Settings settings;
    const char *machine; // as a report names it
    ARRAY(Define) defines;
    uint32_t nodes;
} Task;

// A file that students are given.
typedef struct {
    const char *path; // where it was read
    const char *name; // from the folder of the source that includes it
    const char *text;
} GivenFile;

typedef struct {
    Register id;
    const char *text; // as the assignment has it
    uint64_t bits;
    const DataArray *element_of; // the array whose first element it is instead, or NULL
} Argument;

// How the answer is called, if it is a function.
typedef struct {
    const char *function; // NULL for a whole program
    Argument arguments[MOST_ARGUMENTS];
    size_t argument_count;
    Register result;
    const DataArray *result_in; // the output that stands for it, or NULL
} Call;

typedef struct Test {
    Task task;
    uint64_t seed;
    // Unless this is 0, the data comes from it and not from the seed. Students never get it.
    uint64_t key;
    // The same test as the handout has it, with data from the seed; NULL if that is this one.
    struct Test *practice;
    const GivenFile *given; // a submission may include these without handing them in
    size_t given_count;
    ARRAY(DataArray) arrays;
    uint64_t own_memory; // a program's own data lies below this
    Call call;
    ARRAY(Rule) rules;
    Rule waived; // one that was dropped, as the reference leaves it idle; or zeroed
    // Full marks up to `full`, and from there fewer in proportion, down to none at `zero`.
    CycleBound full, zero;
    RunOptions limits;
    int64_t reference_cycles;
    // Those that the reference uses, in bytes; they only improve the advice.
    int64_t strides[MOST_STRIDES];
    size_t stride_count;
} Test;

static inline const Test *test_as_handed_out(const Test *test) {
    return test->practice ? test->practice : test;
}

static inline size_t array_bytes(const DataArray *array) {
    return (size_t)array->length * array->size;
}

// Element `index` of bytes laid out as the array is, as register bits.
static inline uint64_t array_element(const DataArray *array, const uint8_t *bytes, size_t index) {
    uint64_t bits = 0;
    memcpy(&bits, bytes + index * array->size, array->size);
    return array->size == 2 ? (uint64_t)(int16_t)bits : array->size == 4 ? widen32(bits) : bits;
}

static inline void put_element(const DataArray *array, uint8_t *bytes, size_t index,
                               uint64_t bits) {
    memcpy(bytes + index * array->size, &bits, array->size);
}

static inline const char *array_type_name(const DataArray *array) {
    return array->size == 2 ? "int16" : type_name(array->type);
}
