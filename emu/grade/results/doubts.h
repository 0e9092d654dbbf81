// What is left to a person, and the person's answers.
#pragma once

#include "emu/grade/copies/copies.h"
#include "emu/grade/results/results.h"
#include "emu/render/report.h"

// A line of the list. `graded` is NULL for an entry that is nobody's.
typedef struct {
    const Graded *graded;
    const char *entry, *cause;
    const char *flags; // that settle it, quoted for a shell
} Need;

typedef ARRAY(Need) Needs;

// doubts.c
const char *shell_word(Report *report, const char *text);
// A message of several lines as a cause.
const char *as_cause(Arena *arena, const char *message);
// The list is the report's.
Needs needs_a_human(const Results *results, Report *report);
Copies likely_copies(const Results *results);
// Withholds each mark that depends on a lateness that is not known. True if for some of them
// nothing even says whether they were late.
bool doubt_unknown_lateness(Results *results);

// settle.c
typedef enum {
    SETTLE_FILE,
    SETTLE_ENCODING,
    SETTLE_STUDENT, // this and the rest need no grading
    SETTLE_MARK,
    SETTLE_LATE,
    SETTLE_SKIP,
    SETTLE_COUNT
} SettleKind;

typedef struct {
    const char *target; // an id or an entry; for late=0 also *
    SettleKind kind;
    const char *value;
    double number;
} Settlement;

// These return NULL, or what is wrong. The text is like "12:file=daxpy.s".
const char *settlement_parse(Arena *arena, const char *text, Settlement *settlement);
const char *settle_roster(Roster *roster, const Settlement *settlement);
const char *settle_results(Results *results, const Settlement *settlement);
