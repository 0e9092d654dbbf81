#include "emu/render/inverse/inverse.h"

#include "emu/render/svg/chart.h"
#include "emu/render/table.h"

#include <inttypes.h>
#include <math.h>

enum { MOST_RUNS_LISTED = 12, WIDTH = 720, PLOT_HEIGHT = 320 };

static const char *condition_text(Report *report, Condition condition) {
    return formatted(report, "%s %s %.15g", condition.figure, condition.relation, condition.number);
}

static const char *verdict(Report *report, const Solution *solution) {
    const char *condition = condition_text(report, solution->condition);
    if (solution->answer == NO_ATTEMPT)
        return phrase(report, MESSAGE_UNSOLVED, solution->key, condition);
    return phrase(report, solution->wants_most ? MESSAGE_SOLVED_MOST : MESSAGE_SOLVED_LEAST,
                  solution->key, whole(report, solution->attempts.items[solution->answer].value),
                  condition);
}

// As in "6, 8..11".
static const char *solutions_text(Report *report, const Solution *solution) {
    const Attempt *attempts = solution->attempts.items;
    Buffer text = {0};
    for (size_t first = 0, listed = 0; first < solution->attempts.count; first++) {
        if (!attempts[first].meets)
            continue;
        if (++listed > MOST_RUNS_LISTED) {
            buffer_add(&text, ", ...");
            break;
        }
        size_t last = first;
        while (last + 1 < solution->attempts.count && attempts[last + 1].meets &&
               attempts[last + 1].value == attempts[last].value + 1)
            last++;
        buffer_printf(&text, "%s%" PRId64, text.length ? ", " : "", attempts[first].value);
        if (last > first)
            buffer_printf(&text, "..%" PRId64, attempts[last].value);
        first = last;
    }
    return report_keep(report, &text);
}

// A range that begins at 0 or 1 has nothing below it.
static bool stops_at_an_end(const Solution *solution) {
    array_each (index, &solution->shown) {
        bool is_wanted = solution->answer == NO_ATTEMPT || *index == solution->answer;
        bool is_top = *index + 1 == solution->attempts.count;
        bool is_bottom = !*index && solution->attempts.items[0].value > 1;
        if (is_wanted && (solution->answer == NO_ATTEMPT ? is_top || is_bottom
                          : solution->wants_most         ? is_top
                                                         : is_bottom))
            return true;
    }
    return false;
}

void solution_as_text(Report *report, const Subject *subject, const Solution *solution) {
    report_title(report, subject);
    report_line(report, verdict(report, solution));
    Table table = {report, "rrl"};
    table_row(&table, solution->key, solution->condition.figure, phrase(report, MESSAGE_MEETS));
    array_each (index, &solution->shown) {
        const Attempt *attempt = &solution->attempts.items[*index];
        table_row(&table, whole(report, attempt->value),
                  isnan(attempt->figure) ? "-" : formatted(report, "%.10g", attempt->figure),
                  attempt->error
                      ? attempt->error
                      : phrase(report, attempt->meets ? MESSAGE_MEETS_YES : MESSAGE_MEETS_NO));
    }
    table_finish(&table);
    say(report, MESSAGE_SOLVE_RANGE, whole(report, (int64_t)solution->attempts.count),
        whole(report, solution->attempts.items[0].value),
        whole(report, array_last(&solution->attempts)->value));
    if (solution->solutions)
        say(report, MESSAGE_SOLUTIONS, solutions_text(report, solution));
    if (stops_at_an_end(solution))
        say(report, MESSAGE_RANGE_ENDS, solution->key);
}

static json_t *attempt_as_json(const Attempt *attempt) {
    json_t *json = json_object();
    put_integer(json, "value", attempt->value);
    put(json, "figure", isnan(attempt->figure) ? json_null() : number_value(attempt->figure));
    put(json, "meets", json_boolean(attempt->meets));
    put_text(json, "error", attempt->error);
    return json;
}

json_t *solution_as_json(const Solution *solution) {
    const Attempt *attempts = solution->attempts.items;
    bool is_solved = solution->answer != NO_ATTEMPT;
    json_t *json = result_object();
    put_text(json, "key", solution->key);
    put_text(json, "figure", solution->condition.figure);
    put(json, "value", is_solved ? json_integer(attempts[solution->answer].value) : json_null());
    json_t *values = put_array(json, "values");
    json_t *nearest = put_array(json, "nearest");
    array_each (index, &solution->shown)
        json_array_append_new(nearest, attempt_as_json(&attempts[*index]));
    json_t *runs = put_array(json, "runs");
    array_each (attempt, &solution->attempts) {
        json_array_append_new(runs, attempt_as_json(attempt));
        if (attempt->meets)
            json_array_append_new(values, json_integer(attempt->value));
    }
    return json;
}

void draw_solution(Report *report, const Subject *subject, const Solution *solution) {
    size_t count = solution->attempts.count;
    Spot *points = arena_allocate(&report->arena, count * sizeof *points);
    double highest = fmax(solution->condition.number, 1e-9);
    for (size_t i = 0; i < count; i++) {
        const Attempt *attempt = &solution->attempts.items[i];
        points[i] = (Spot){(double)attempt->value, attempt->figure};
        highest = fmax(highest, attempt->figure);
    }
    const char *condition = condition_text(report, solution->condition);
    Page page = page_begin(report, subject, WIDTH, condition);
    Scale x = round_scale(report, solution->key, points[0].x,
                          fmax(points[count - 1].x, points[0].x + 1), 1);
    Scale y = round_scale(report, solution->condition.figure, fmin(0, solution->condition.number),
                          highest, 0);
    Box frame = {PAGE_MARGIN, page.bottom + 24,
                 WIDTH - 2 * PAGE_MARGIN - chart_label_width(condition), PLOT_HEIGHT};
    Chart chart = chart_begin(&page.canvas, frame, &x, &y);
    chart_curve(&chart, points, count, 0);
    chart_markers(&chart, points, count, 0);
    chart_level(&chart, solution->condition.number, GUIDE_PEN, condition);
    const char *summary = condition;
    if (solution->answer != NO_ATTEMPT) {
        double answer = points[solution->answer].x;
        chart_mark(&chart, answer, 1, GUIDE_PEN,
                   formatted(report, "%s = %.0f", solution->key, answer));
        summary = verdict(report, solution);
    }
    page.bottom += 24 + PLOT_HEIGHT;
    page_finish(&page, summary);
}
