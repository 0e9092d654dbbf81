// When one instruction ran, and why not sooner. Every view of a run is built from these.
#pragma once

#include "isa/instruction.h"

// The constraint that set an instruction's start. Each has a key for JSON and a phrase for people.
#define WAIT_REASONS(X)                                                                            \
    X(ISSUE, "issue", "issuing instructions")                                                      \
    X(BRANCH, "branch", "resolving branches")                                                      \
    X(QUEUE, "queue", "waiting for room in a queue")                                               \
    X(TLOOP, "tloop", "loop overhead (tloop)")                                                     \
    X(STRIP, "strip", "waiting for the previous strip to finish")                                  \
    X(CONVOY, "convoy", "waiting for the previous convoy to finish")                               \
    X(CHAIN, "chain", "waiting for a first result to chain from")                                  \
    X(SUMMED, "summed", "waiting for the start-up of the previous instruction")                    \
    X(DEPENDENCE, "dependence", "waiting for a whole vector, unchained")                           \
    X(UNIT, "unit", "waiting for a busy unit")                                                     \
    X(MISSED_SLOT, "missed_slot", "waiting for a whole vector after missing the chain slot")       \
    X(SCALAR, "scalar", "waiting for a scalar operand")                                            \
    X(OVERWRITE, "overwrite", "waiting to overwrite a register still in use")                      \
    X(REGISTER, "register_conflict", "waiting for a shared register")                              \
    X(MEMORY_ORDER, "memory_order", "waiting for an earlier access to the same memory")            \
    X(BANK, "bank", "waiting for a busy bank")

typedef enum {
#define X(name, key, phrase) WAIT_##name,
    WAIT_REASONS(X)
#undef X
        WAIT_COUNT
} Wait;

// Why an instruction opened a convoy.
typedef enum {
    CONVOY_CONTINUES,
    CONVOY_NEW_STRIP,
    CONVOY_NO_OVERLAP,
    CONVOY_UNIT,
    CONVOY_DEPENDENCE,
    CONVOY_SOURCE_REGISTER,
    CONVOY_RESULT_REGISTER,
} ConvoyBreak;

// A unit is a vector class's own pipelines, or those that several classes share.
enum { UNIT_MEM = VECTOR_CLASS_COUNT, UNIT_COUNT };

typedef enum {
    SCHEDULED_VECTOR,
    SCHEDULED_EMPTY, // a vector instruction with VL = 0, which only took its slot
    SCHEDULED_SCALAR,
    SCHEDULED_FREE, // a folded or generated scalar: its cycles only pass dependences on
} ScheduleKind;

typedef struct {
    uint8_t kind; // ScheduleKind
    uint8_t wait; // Wait
    Register wait_register;
    uint8_t convoy_break; // ConvoyBreak
    Register break_register;
    uint8_t unit, pipeline;
    int64_t slot, start, first_result, last_result, done;
    int64_t last_issue;
    uint64_t strip, convoy; // from 1; 0 unless SCHEDULED_VECTOR
} Schedule;

const char *wait_key(Wait wait);
const char *wait_phrase(Wait wait);
const char *convoy_break_key(ConvoyBreak reason);
const char *unit_name(unsigned unit);
