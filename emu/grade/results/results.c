#include "emu/grade/results/results.h"

#include <math.h>

const char *const verdict_names[VERDICT_COUNT] = {"error", "fault", "limit", "deadlock", "overrun",
                                                  "wrong", "rule",  "slow",  "passed"};

// So that 0.1 + 0.2 is 0.3.
static double tidy(double score) {
    return round(score * 1e6) / 1e6;
}

double earned_score(const Results *results, const Graded *graded) {
    double score = 0;
    for (size_t i = 0; i < results->items.count; i++)
        score += graded->marks[i].score;
    return tidy(score);
}

double late_penalty(const Results *results, const Graded *graded) {
    const LatePolicy *late = &results->late;
    if (!graded->student.late || graded->is_marked_by_hand)
        return 0;
    double percent =
        fmin(late->once + late->per_day * (double)graded->student.days_late, late->at_most);
    return tidy(fmin(full_score(results) * percent / 100, earned_score(results, graded)));
}

double score_of(const Results *results, const Graded *graded) {
    return graded->is_marked_by_hand
               ? graded->given_mark
               : tidy(earned_score(results, graded) - late_penalty(results, graded));
}

double full_score(const Results *results) {
    double score = 0;
    array_each (item, &results->items)
        score += item->points;
    return tidy(score);
}

int64_t ranked_cycles(const Results *results, const Graded *graded) {
    int64_t cycles = NO_CYCLES;
    for (size_t i = 0; i < results->items.count; i++) {
        if (!results->items.items[i].is_question && graded->marks[i].verdict < VERDICT_SLOW)
            return NO_CYCLES;
        if (results->items.items[i].ranked)
            cycles = (cycles == NO_CYCLES ? 0 : cycles) + graded->marks[i].cycles;
    }
    return cycles;
}

bool loses_marks(const Results *results, const Graded *graded) {
    return score_of(results, graded) < full_score(results);
}

void results_free(Results *results) {
    array_free(&results->items);
    array_free(&results->submissions);
    array_free(&results->skipped);
    arena_free(&results->arena);
    *results = (Results){0};
}

double band_start(const Results *results, size_t band) {
    return tidy(full_score(results) * (double)(band < SCORE_BANDS ? band : SCORE_BANDS) /
                SCORE_BANDS);
}

static int by_score(const void *a, const void *b) {
    return ORDER_OF(*(const double *)a, *(const double *)b);
}

static int by_rising_value(const void *left, const void *right) {
    const Standing *a = left;
    const Standing *b = right;
    return a->value != b->value ? ORDER_OF(a->value, b->value) : ORDER_OF(a->index, b->index);
}

static int by_falling_value(const void *left, const void *right) {
    const Standing *a = left;
    const Standing *b = right;
    return a->value != b->value ? ORDER_OF(b->value, a->value) : ORDER_OF(a->index, b->index);
}

static void summarise_scores(const Results *results, Summary *summary) {
    ARRAY(double) scores = {0};
    double sum = 0;
    array_each (graded, &results->submissions) {
        if (!has_mark(graded))
            continue;
        double score = score_of(results, graded);
        size_t band = SCORE_BANDS;
        while (band && score < band_start(results, band))
            band--;
        summary->bands[band]++;
        sum += score;
        array_push(&scores, score);
    }
    array_sort(&scores, by_score);
    summary->marked = scores.count;
    if (scores.count) {
        summary->mean = tidy(sum / (double)scores.count);
        summary->median =
            tidy((scores.items[(scores.count - 1) / 2] + scores.items[scores.count / 2]) / 2);
    }
    array_free(&scores);
}

Summary summarise(const Results *results, Arena *arena) {
    Summary summary = {0};
    summarise_scores(results, &summary);
    for (size_t item = 0; item < results->items.count; item++) {
        int64_t failed = 0;
        array_each (graded, &results->submissions)
            failed += is_marked_by_tests(graded) && graded->marks[item].verdict != VERDICT_PASSED;
        if (failed)
            arena_push(arena, &summary.most_failed, (Standing){item, failed});
    }
    array_sort(&summary.most_failed, by_falling_value);
    for (size_t i = 0; i < results->submissions.count; i++) {
        int64_t cycles = ranked_cycles(results, &results->submissions.items[i]);
        if (cycles != NO_CYCLES && is_marked_by_tests(&results->submissions.items[i]))
            arena_push(arena, &summary.leaderboard, (Standing){i, cycles});
    }
    array_sort(&summary.leaderboard, by_rising_value);
    if (summary.leaderboard.count > LEADERBOARD_SIZE)
        summary.leaderboard.count = LEADERBOARD_SIZE;
    Standing *board = summary.leaderboard.items;
    for (size_t i = 0; i < summary.leaderboard.count; i++)
        board[i].rank = i && board[i].value == board[i - 1].value ? board[i - 1].rank : i + 1;
    return summary;
}
