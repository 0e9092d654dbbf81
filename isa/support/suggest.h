// "Did you mean ...?": offer every valid word, then read the nearest one.
#pragma once

#include <stddef.h>

enum { SUGGESTION_SIZE = 64 };

typedef struct {
    const char *typed;
    char best[SUGGESTION_SIZE];
    size_t cost;
} Suggestion;

Suggestion suggestion_for(const char *typed);
void suggestion_offer(Suggestion *suggestion, const char *word);
// The nearest word offered, or NULL when none is close enough to be a likely slip.
const char *suggestion_likely(const Suggestion *suggestion);
