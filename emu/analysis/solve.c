#include "emu/analysis/solve.h"

#include "isa/support/text.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>

enum { USUAL_LENGTHS = 4096, USUAL_VALUES = 1024, MOST_MISSES = 3 };

// A spelling comes before any that it begins with.
static const struct {
    const char *typed, *shown;
    unsigned accepted;
} relations[] = {
    {"==", "=", EQUAL},         {"<=", "≤", BELOW | EQUAL}, {">=", "≥", ABOVE | EQUAL},
    {"!=", "≠", BELOW | ABOVE}, {"≤", "≤", BELOW | EQUAL},  {"≥", "≥", ABOVE | EQUAL},
    {"≠", "≠", BELOW | ABOVE},  {"=", "=", EQUAL},          {"<", "<", BELOW},
    {">", ">", ABOVE},
};

static bool read_number(const char *text, Condition *condition) {
    char *end = NULL;
    condition->number = strtod(text, &end);
    const char *point = strchr(text, '.');
    bool is_rounded = point && condition->accepted == EQUAL && !strpbrk(text, "eExX");
    condition->slack = is_rounded ? pow(10, -(double)(end - point - 1)) / 2 : 0;
    return end != text && !end[strspn(end, " ")] && isfinite(condition->number);
}

bool condition_parse(const char *text, Arena *strings, Condition *condition, Buffer *problem) {
    Buffer plain = {0};
    text_fold(&plain, text, strlen(text));
    const char *start = buffer_text(&plain) + strspn(buffer_text(&plain), " ");
    size_t length = 0;
    while (isalnum((unsigned char)start[length]) || start[length] == '_' || start[length] == '.')
        length++;
    char *figure = arena_copy(strings, start, length);
    for (char *at = figure; *at; at++)
        *at = (char)tolower((unsigned char)*at);
    const char *rest = start + length + strspn(start + length, " ");
    size_t i = 0;
    while (i < COUNT_OF(relations) && !starts_with(rest, relations[i].typed))
        i++;
    bool valid = length && i < COUNT_OF(relations);
    if (valid) {
        *condition = (Condition){figure, relations[i].shown, relations[i].accepted};
        valid = read_number(rest + strlen(relations[i].typed), condition);
    }
    if (!valid)
        buffer_printf(problem,
                      "a condition compares one figure with a number, as in cycles=94 or "
                      "'mflops>=125', and '%s' does not",
                      text);
    buffer_free(&plain);
    return valid;
}

static const char *usual_range(const Setting *setting, Arena *strings) {
    if (!setting)
        return arena_printf(strings, "1..%d", USUAL_LENGTHS);
    double low = setting->zero_is_off ? 1 : setting->low;
    return arena_printf(
        strings, "%.0f..%.0f", low,
        fmin(setting->high, fmax(low, 1) + (USUAL_VALUES - 1) * (double)setting_step(setting)));
}

bool solve_add_unknown(Sweep *sweep, const char *key, const char *values, Buffer *problem) {
    const Setting *setting = setting_find(key, NULL);
    if (setting && setting->kind != SETTING_INTEGER) {
        buffer_printf(problem, "%s is not a whole number; `chime sweep` can vary it", setting->key);
        return false;
    }
    if (!sweep_add_axis(sweep, key, values ? values : usual_range(setting, &sweep->strings),
                        problem))
        return false;
    int64_t number = 0;
    array_each (value, &sweep->axes.items[0].values)
        if (!text_to_integer(*value, &number)) {
            buffer_printf(problem, "--find takes whole numbers, not '%s'", *value);
            return false;
        }
    return true;
}

static bool holds(Condition condition, double figure) {
    // A rate is a quotient, and may miss a round number in its last bit.
    double slack = fmax(condition.slack, fabs(condition.number) * 1e-14);
    double excess = figure - condition.number;
    return !isnan(figure) && condition.accepted & (fabs(excess) <= slack ? EQUAL
                                                   : excess < 0          ? BELOW
                                                                         : ABOVE);
}

static int by_value(const void *left, const void *right) {
    return ORDER_OF(((const Attempt *)left)->value, ((const Attempt *)right)->value);
}

static void take_attempts(const Sweep *sweep, Solution *solution) {
    for (size_t i = 0; i < sweep->row_count; i++) {
        const SweepRow *row = &sweep->rows[i];
        Attempt attempt = {.error = row->error};
        if (!row->error && row->left_array && sweep_varies_length(sweep))
            attempt.error = "the program leaves its arrays";
        attempt.figure = attempt.error ? NAN : row->reading;
        attempt.meets = holds(solution->condition, attempt.figure);
        text_to_integer(sweep_value(sweep, i, 0), &attempt.value);
        array_push(&solution->attempts, attempt);
    }
    Attempt *attempts = solution->attempts.items;
    if (!attempts)
        return;
    qsort(attempts, solution->attempts.count, sizeof *attempts, by_value);
    size_t kept = 1;
    for (size_t i = 1; i < solution->attempts.count; i++)
        if (attempts[i].value != attempts[kept - 1].value)
            attempts[kept++] = attempts[i];
    solution->attempts.count = kept;
}

static void show_nearest_misses(Solution *solution) {
    size_t count = solution->attempts.count;
    bool *is_near = allocate(count, sizeof *is_near);
    for (int round = 0; round < MOST_MISSES; round++) {
        size_t nearest = NO_ATTEMPT;
        double least = INFINITY;
        for (size_t step = 0; step < count; step++) {
            size_t i = solution->wants_most ? count - 1 - step : step;
            double miss = fabs(solution->attempts.items[i].figure - solution->condition.number);
            if (!is_near[i] && miss < least) {
                least = miss;
                nearest = i;
            }
        }
        if (nearest != NO_ATTEMPT)
            is_near[nearest] = true;
    }
    for (size_t i = 0; i < count; i++)
        if (is_near[i])
            array_push(&solution->shown, i);
    free(is_near);
}

Solution solution_of(const Sweep *sweep, Condition condition, bool wants_most) {
    Solution solution = {sweep->axes.items[0].key, condition, wants_most, .answer = NO_ATTEMPT};
    take_attempts(sweep, &solution);
    for (size_t i = 0; i < solution.attempts.count; i++) {
        const Attempt *attempt = &solution.attempts.items[i];
        solution.failures += attempt->error != NULL;
        solution.solutions += attempt->meets;
        if (attempt->meets && (wants_most || solution.answer == NO_ATTEMPT))
            solution.answer = i;
    }
    if (solution.answer == NO_ATTEMPT) {
        show_nearest_misses(&solution);
        return solution;
    }
    for (size_t i = solution.answer ? solution.answer - 1 : 0;
         i <= solution.answer + 1 && i < solution.attempts.count; i++)
        array_push(&solution.shown, i);
    return solution;
}

void solution_free(Solution *solution) {
    array_free(&solution->attempts);
    array_free(&solution->shown);
}
