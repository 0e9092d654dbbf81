#include "isa/support/suggest.h"

#include <ctype.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

// A wrong letter costs a little less than a missing one, so words of the typed length win ties.
enum { WRONG_LETTER = 9, EXTRA_LETTER = 10 };

static bool same_letter(char a, char b) {
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

static size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

// Edit distance in which swapping two neighbours is one edit.
static size_t edit_cost(const char *a, size_t a_length, const char *b, size_t b_length) {
    size_t rows[3][SUGGESTION_SIZE] = {{0}};
    for (size_t i = 0; i <= a_length; i++) {
        size_t *row = rows[i % 3];
        const size_t *above = rows[(i + 2) % 3];
        for (size_t j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                row[j] = (i + j) * EXTRA_LETTER;
                continue;
            }
            row[j] = smaller(smaller(above[j], row[j - 1]) + EXTRA_LETTER,
                             above[j - 1] + (same_letter(a[i - 1], b[j - 1]) ? 0 : WRONG_LETTER));
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) &&
                same_letter(a[i - 2], b[j - 1]))
                row[j] = smaller(row[j], rows[(i + 1) % 3][j - 2] + WRONG_LETTER);
        }
    }
    return rows[a_length % 3][b_length];
}

Suggestion suggestion_for(const char *typed) {
    return (Suggestion){.typed = typed, .cost = SIZE_MAX};
}

void suggestion_offer(Suggestion *suggestion, const char *word) {
    size_t typed_length = strlen(suggestion->typed);
    size_t length = strlen(word);
    if (typed_length >= SUGGESTION_SIZE || length >= SUGGESTION_SIZE)
        return;
    size_t cost = edit_cost(suggestion->typed, typed_length, word, length);
    if (cost < suggestion->cost) {
        suggestion->cost = cost;
        memcpy(suggestion->best, word, length + 1);
    }
}

const char *suggestion_likely(const Suggestion *suggestion) {
    size_t length = strlen(suggestion->typed);
    size_t edits = length < 2 ? 0 : length / 4 + 1;
    return suggestion->cost <= edits * EXTRA_LETTER ? suggestion->best : NULL;
}
