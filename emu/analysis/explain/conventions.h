// Which counting conventions turn a program's cycles into an answer key's.
//
// Enough changes reach almost any number, so a match has at most two, of which taking another
// preset is one, and none touches a setting that the user stated.
#pragma once

#include "emu/analysis/retime.h"
#include "emu/formats/machine_file.h"

enum { MOST_CHANGES = 2 };

typedef struct {
    const Setting *setting;
    int64_t value;
} Change;

// A machine with as few changes as will do.
typedef struct {
    const Preset *preset; // NULL for the given machine
    size_t count;
    Change changes[MOST_CHANGES];
    int64_t cycles;
} Match;

// How readily the same search explains the numbers around the answer.
typedef struct {
    int64_t lowest, highest;
    int64_t others;                    // in that range, besides the answer and the machine's own
    int64_t matched[MOST_CHANGES + 1]; // of those, with up to so many changes
} Chance;

typedef struct {
    int64_t answer;
    // By fewest changes; then the given machine's first, and word settings before others.
    ARRAY(Match) matches;
    Match nearest;       // on the given machine, for when nothing matches
    size_t most_changes; // below MOST_CHANGES when the run was too long to try more
    Chance chance;
    ARRAY(const Setting *) held; // the conventions that the user stated
} KeySearch;

static inline size_t match_changes(const Match *match) {
    return match->count + (match->preset != NULL);
}

// `given_name` is the preset that the given machine started from, which is not searched again.
void search_conventions(Retimer *retimer, const Settings *given, const char *given_name,
                        int64_t answer, KeySearch *result);
void key_search_free(KeySearch *search);
