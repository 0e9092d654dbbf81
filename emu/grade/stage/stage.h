// Puts a program on a test's machine, with the test's data. test.h says what a test is, and watch.h
// observes such a run.
#pragma once

#include "emu/grade/stage/test.h"

typedef struct {
    const char *path, *text;
    // As in Sandbox. Without it the program may include any file.
    const char *(*read_include)(void *context, const char *path, Buffer *text);
    void *context;
    bool is_reference;   // so it may be a formula or a loop
    NotationGuess guess; // may be zero
} Program;

// The labels of a test's arrays, one for each.
void label_arrays(const Test *test, ImageSymbol *labels);
// An array's first bytes on one node, with its guards; they go `guard` bytes before its address.
void add_guarded(const DataArray *array, uint32_t node, Buffer *bytes);
bool assemble_for_test(const Program *program, const Test *test, Image *image,
                       Diagnostics *diagnostics);
// Where another step reports the errors.
bool assemble_quietly(const Program *program, const Test *test, Image *image);
Machine *machine_for_test(const Test *test, const Image *image, const RunOptions *options);

// call.c
// As machine_run, but a function's result then goes into the array that stands for it.
const RunResult *run_for_test(const Test *test, Machine *machine);
bool call_sets(const Call *call, Register id);
Input argument_as_input(const Test *test, size_t index);
// Whether a caller may leave anything in it. The grader leaves junk.
bool is_left_unset(const Test *test, Register id);
void pass_arguments(const Test *test, Machine *machine);
// One that the function should have given back as it found it, or REGISTER_SINK.
Register first_unrestored(const Test *test, const Machine *machine, uint64_t first_stack);

// One element of an array on one node. Without an array it is nowhere.
typedef struct {
    const DataArray *array;
    uint32_t node, index;
} Spot;

bool elements_agree(const DataArray *array, uint64_t got, uint64_t expected);

typedef struct {
    Spot first;
    uint32_t last, count; // of that array on that node
    uint32_t wrong_nodes, compared_nodes;
    uint8_t *values; // of that array on that node; the caller frees them
} Mismatch;

Mismatch find_mismatch(const Test *test, Machine *machine);

// tolerance.c
// Gives each real output that has no tolerance one that allows for rounding. `done` has run the
// reference's `image`; without a reference both are NULL.
void settle_tolerances(Test *test, const Image *image, Machine *done, const RunOptions *limits);
// Whether the reference still passes when its inputs are off in their last bits, as partial results
// are when the arithmetic is done in another order.
bool allows_for_rounding(const Test *test, const Image *image);
