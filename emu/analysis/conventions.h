// Which counting conventions turn a program's cycles into an answer key's.
#pragma once

#include "emu/analysis/retime.h"

enum { MOST_CONVENTIONS = 16 };

typedef struct {
    const Setting *setting;
    int64_t value;
} Change;

// A machine with as few changes as will do.
typedef struct {
    const char *preset; // NULL for the given machine
    size_t count;
    Change changes[MOST_CONVENTIONS];
    int64_t cycles;
} Match;

typedef struct {
    int64_t answer;
    // The given machine's first, then each preset's; each by fewest changes, word settings first.
    ARRAY(Match) matches;
    Match nearest;      // on the given machine, for when nothing matches
    bool is_exhaustive; // else the given machine got up to `most_changes` at once
    size_t most_changes;
} KeySearch;

// `given_name` is the preset that the given machine started from, which is not searched again.
void search_conventions(Retimer *retimer, const Settings *given, const char *given_name,
                        int64_t answer, KeySearch *result);
