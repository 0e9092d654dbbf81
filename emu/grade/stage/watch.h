// A run under observation: what it stored where, which instructions it used, and the patterns
// from which the judge guesses at a mistake.
#pragma once

#include "emu/grade/stage/stage.h"

#define NO_INSTRUCTION UINT32_MAX

// What an instruction has been seen to do. A handler's are not seen.
typedef enum { WORK_UNSEEN, WORK_NONE, WORK_DONE } Work;

typedef struct {
    const Test *test;
    const Image *image;
    Machine *machine;
    bool *executed;    // for each instruction
    Work *work;        // likewise
    Description *code; // likewise
    uint64_t elements;

    // The first store into an input or a guard.
    struct {
        const DataArray *array; // NULL if there was none
        uint32_t node, instruction, length;
        uint64_t address;
    } overrun;

    int64_t strides[MOST_STRIDES];
    uint32_t stride_instructions[MOST_STRIDES];
    size_t stride_count;

    uint32_t strip; // MVL or, where elements are packed, the longest vector so far

    // Of a function.
    uint64_t first_stack;
    uint32_t result_writer;
    bool is_set[REGISTER_COUNT];
    struct {
        uint32_t instruction;
        Register id;
    } unset; // the first read of a register that is no argument and was not written

    // The rest is about the suspect element's node.
    Spot suspect;
    uint32_t writer;                 // that last stored it
    uint32_t masked_writer;          // that would have, but for the mask
    uint32_t stored_from, stored_to; // the elements of its array between which all stores fell
    struct {
        uint32_t count, first_length, longest;
        uint64_t first_address, second_address;
    } vector_stores; // into its array
    // An instruction that ran under a mask set further down, in an earlier pass of a loop.
    uint32_t mask_setter, under_stale_mask, stale_mask_setter;
} Watch;

// The result lives until watch_free.
const RunResult *watch_run(Watch *watch, const Test *test, const Image *image, RunOptions limits,
                           Spot suspect);
// The first of these instructions that ran, or that also worked on elements; or NO_INSTRUCTION.
uint32_t watch_find(const Watch *watch, const InstructionSet *set, bool must_work);
void watch_free(Watch *watch);
