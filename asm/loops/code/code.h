// Generated code, before it has real registers or a spelling. No instruction set is named here: a
// step is what any vector machine with one mask and a vector length can do.
#pragma once

#include "asm/loops/analysis/program.h"

typedef enum { BANK_WHOLE, BANK_REAL, BANK_VECTOR, BANK_COUNT } Bank;

typedef enum { ARG_NONE, ARG_REGISTER, ARG_WHOLE, ARG_REAL, ARG_TEXT } ArgKind;

typedef struct {
    ArgKind kind;
    Bank bank;
    int number; // an index into Code.registers, until assign_registers makes it a real one
    int64_t whole;
    double real;
    const char *text; // an expression for the assembler
} Arg;

// A step on vectors acts under the mask, unless it says otherwise. Of the scalar operands only `b`
// may be a constant, though a whole 0 may stand for any register.
typedef enum {
    STEP_REMARK,
    STEP_LABEL,
    STEP_MOVE,       // d = b, as bits; a scalar fills a vector
    STEP_ADDRESS,    // d = label + offset + a
    STEP_CALC,       // d = a calc b; a conversion is from the type `from`
    STEP_LOAD,       // d = memory at label + offset + a; b is a stride, or a vector of offsets
    STEP_STORE,      // the same, reading d
    STEP_JUMP,       // to label
    STEP_BRANCH,     // to label, if (a calc b) == sense
    STEP_SET_LENGTH, // to b
    STEP_TAKE_STRIP, // d and the length = the lesser of b and MVL
    STEP_COMPARE,    // mask = a calc b, whatever the mask was
    STEP_CLEAR_MASK,
    STEP_COUNT_UP, // d[i] = i * b; only with a clear mask
    STEP_REDUCE,   // d = calc over a
    STEP_HALT,
} StepKind;

typedef struct {
    StepKind kind;
    Calc calc;
    ElementType type, from;
    Arg d, a, b;
    const char *label;
    int64_t offset;
    bool sense;
    bool is_pointed;  // `a` already holds the label's address
    bool is_in_strip; // part of a vector loop's work, whose order is free
    const char *comment;
    uint32_t line;
} Step;

typedef ARRAY(Step) Steps;

typedef struct {
    Bank bank;
    ElementType type;
    const Variable *holds; // an array that stays in this register throughout, or NULL
    // From assign_registers: the real register, or else the label of its place in memory.
    int number;
    const char *slot;
} VirtualRegister;

typedef struct {
    Steps steps;
    ARRAY(VirtualRegister) registers; // the first is not used
    bool names_length;                // it is written in terms of N
} Code;

typedef struct {
    bool short_strip_last;
    bool omits_lone_loop;  // where one strip does it all
    bool writes_constants; // in vector steps, where books would load them into registers first
    // For a machine like RISC-V's: code suits any MVL, registers hold whole addresses, narrow
    // elements are packed, and every calc and conversion is one step.
    bool is_modern;
} CodeStyle;

static inline bool is_vector_arg(Arg arg) {
    return arg.kind == ARG_REGISTER && arg.bank == BANK_VECTOR;
}

static inline bool same_register(Arg a, Arg b) {
    return a.kind == ARG_REGISTER && b.kind == ARG_REGISTER && a.number == b.number;
}

static inline bool step_reads(const Step *step, Arg value) {
    return same_register(step->a, value) || same_register(step->b, value) ||
           (step->kind == STEP_STORE && same_register(step->d, value));
}

static inline bool step_writes(const Step *step) {
    return step->d.kind == ARG_REGISTER && step->kind != STEP_STORE;
}

// generate.c
CodeStyle usual_style(const Program *program);
Code generate_code(Program *program, CodeStyle style);
void move_step(Steps *steps, size_t from, size_t to);
// registers.c: a copy, in the arena, whose steps have real registers.
Code assign_registers(const Code *code, const LoopNotation *notation, Arena *arena);
// text.c: replaces the result's assembly and what goes with it.
void write_assembly(Program *program, const Code *code);
// schedule.c: leaves the fastest code that it finds in the result.
void schedule_code(Program *program, const VectorizeOptions *wanted);
