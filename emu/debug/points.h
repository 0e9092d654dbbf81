// Breakpoints and watchpoints.
#pragma once

#include "emu/debug/expression.h"
#include "emu/debug/history.h"
#include "emu/debug/names.h"

typedef enum { POINT_BREAK, POINT_WATCH_LOCATION, POINT_WATCH_VALUE } PointKind;

typedef struct {
    int32_t number;
    PointKind kind;
    bool disabled, is_temporary;
    int64_t ignored;           // how many more times it lets the run go on forwards
    Instructions instructions; // where it breaks, or those that can change its register
    const Expr *condition;     // or NULL
    const char *text, *condition_text;
    // For watchpoints.
    Thread thread;
    Location location;
    const Expr *expression;
    Location seen;  // its type and count, as last seen
    Number *values; // the same
} Point;

// A point that would stop the run.
typedef struct {
    int32_t number;
    Thread thread;
    // For a watchpoint: what one tick or change did.
    uint32_t instruction;
    bool by_user;
    uint64_t index, count; // the first element that changed, and how many did
    Number before, after;
} Alarm;

// Zeroed, it is empty.
typedef struct {
    ARRAY(Point) all;
    int32_t last_number;
    // Made by points_prepare.
    uint8_t *marks; // for each instruction
    bool watching, watches_every_tick;
    ARRAY(Alarm) alarms;
    Buffer problem; // why a condition that stopped the run could not be evaluated
} Points;

// Takes over the point's instructions, and numbers it.
Point *points_add(Points *points, const Image *image, Point point);
Point *points_find(Points *points, int64_t number);
void points_remove(Points *points, Point *point);
void points_free(Points *points);

// Forgets the alarms.
void points_silence(Points *points);
// Call these two before a run of the last two. The first returns the traps that it needs.
Instructions points_prepare(Points *points, const Image *image);
void points_read_values(Points *points, Machine *machine);
// Whether the running thread is about to begin one of the source's instructions.
bool at_instruction(const History *history, const Cursor *cursor);
// Adds an alarm for each breakpoint that stops the running thread where it is.
void points_check_breaks(Points *points, const History *history, const Cursor *cursor);
// history_advance, with the traps set. Adds an alarm for each watchpoint that its last tick sets
// off.
void points_advance(Points *points, History *history, Cursor *cursor, uint64_t until);

// Whether the instruction can change the register.
bool may_write(const Image *image, size_t index, Register id);
