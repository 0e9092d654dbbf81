// When one instruction ran, and why not sooner. Every view of a run is built from these.
#pragma once

#include "isa/instruction.h"

// The constraint that set an instruction's start, with its key in JSON.
#define WAIT_REASONS(X)                                                                            \
    X(ISSUE, "issue")                                                                              \
    X(BRANCH, "branch")                                                                            \
    X(QUEUE, "queue")                                                                              \
    X(TLOOP, "tloop")                                                                              \
    X(STRIP, "strip")                                                                              \
    X(CONVOY, "convoy")                                                                            \
    X(CHAIN, "chain")                                                                              \
    X(SUMMED, "summed")                                                                            \
    X(DEPENDENCE, "dependence")                                                                    \
    X(UNIT, "unit")                                                                                \
    X(MISSED_SLOT, "missed_slot")                                                                  \
    X(SCALAR, "scalar")                                                                            \
    X(UNPIPELINED, "unpipelined")                                                                  \
    X(MASK, "mask")                                                                                \
    X(ELEMENT, "element")                                                                          \
    X(OVERWRITE, "overwrite")                                                                      \
    X(REGISTER, "register_conflict")                                                               \
    X(MEMORY_ORDER, "memory_order")                                                                \
    X(BANK, "bank")                                                                                \
    X(SWITCH, "switch")                                                                            \
    X(NETWORK, "network")                                                                          \
    X(HANDLERS, "handlers")                                                                        \
    X(COPROCESSOR, "coprocessor")

typedef enum {
#define X(name, key) WAIT_##name,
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
enum { UNIT_MEM = VECTOR_CLASS_COUNT, UNIT_ARITH, UNIT_NET, UNIT_LINE, UNIT_ARRAY, UNIT_COUNT };

typedef enum {
    SCHEDULED_VECTOR,
    SCHEDULED_EMPTY, // a vector instruction with no element to work on, which only took its slot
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
    bool reduces;
    uint32_t groups; // 0 unless SCHEDULED_VECTOR
    // Of a group's LANE_BITS for each lane, what one element takes, with all its fields.
    uint16_t element_bits;
    uint8_t mode; // as in its Effect
    int64_t slot, start, first_result, last_result, done;
    int64_t last_issue;
    uint64_t strip, convoy; // from 1; 0 unless SCHEDULED_VECTOR
} Schedule;

const char *wait_key(Wait wait);
const char *convoy_break_key(ConvoyBreak reason);
const char *unit_name(unsigned unit);
