#include "isa/support/suggest.h"

#include <stdint.h>
#include <string.h>

// A wrong letter costs a little less than a missing one, so words of the typed length win ties.
enum { WRONG_LETTER = 9, EXTRA_LETTER = 10 };

static void copy_lowered(char *copy, const char *word, size_t length) {
    for (size_t i = 0; i < length; i++)
        copy[i] = (char)(word[i] >= 'A' && word[i] <= 'Z' ? word[i] - 'A' + 'a' : word[i]);
}

static size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

// Edit distance in which swapping two neighbours is one edit. Gives up once it cannot be below
// `bound`.
static size_t edit_cost(const char *a, size_t a_length, const char *b, size_t b_length,
                        size_t bound) {
    size_t rows[3][SUGGESTION_SIZE];
    for (size_t j = 0; j <= b_length; j++)
        rows[0][j] = j * EXTRA_LETTER;
    for (size_t i = 1; i <= a_length; i++) {
        size_t *row = rows[i % 3];
        const size_t *above = rows[(i + 2) % 3];
        size_t least = row[0] = i * EXTRA_LETTER;
        for (size_t j = 1; j <= b_length; j++) {
            row[j] = smaller(smaller(above[j], row[j - 1]) + EXTRA_LETTER,
                             above[j - 1] + (a[i - 1] == b[j - 1] ? 0 : WRONG_LETTER));
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                row[j] = smaller(row[j], rows[(i + 1) % 3][j - 2] + WRONG_LETTER);
            least = smaller(least, row[j]);
        }
        if (least >= bound)
            return bound;
    }
    return rows[a_length % 3][b_length];
}

Suggestion suggestion_for(const char *typed) {
    return (Suggestion){.typed = typed, .cost = SIZE_MAX};
}

void suggestion_offer(Suggestion *suggestion, const char *word) {
    size_t typed_length = strnlen(suggestion->typed, SUGGESTION_SIZE);
    size_t length = strnlen(word, SUGGESTION_SIZE);
    if (typed_length >= SUGGESTION_SIZE || length >= SUGGESTION_SIZE)
        return;
    size_t extra = length + typed_length - 2 * smaller(length, typed_length);
    if (extra * EXTRA_LETTER >= suggestion->cost)
        return;
    char typed[SUGGESTION_SIZE], offered[SUGGESTION_SIZE];
    copy_lowered(typed, suggestion->typed, typed_length);
    copy_lowered(offered, word, length);
    size_t cost = edit_cost(typed, typed_length, offered, length, suggestion->cost);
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
