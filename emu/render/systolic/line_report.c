#include "emu/render/systolic/line_report.h"

#include "emu/render/table.h"
#include "isa/support/text.h"

const char *line_summary(Report *report, int design) {
    return phrase(report, (Message)(MESSAGE_ARRAY_B1 + design));
}

const char *line_size_phrase(Report *report, const LineProblem *problem) {
    return phrase(report, MESSAGE_ARRAY_BOTH, counted(report, problem->inputs, INPUT),
                  counted(report, problem->weights, WEIGHT));
}

static const char *line_cost_phrase(Report *report, const LineTrace *trace) {
    return phrase(report, MESSAGE_ARRAY_COST, counted(report, trace->beats, BEAT),
                  as_percent(report, line_utilization(trace)));
}

const char *line_outcome_phrase(Report *report, const LineTrace *trace) {
    return formatted(report, "%s%s%s", line_summary(report, trace->design),
                     phrase(report, MESSAGE_SEPARATOR), line_cost_phrase(report, trace));
}

const char *line_title(Report *report, const char *designs, const LineProblem *problem) {
    return phrase(report, MESSAGE_ARRAY_ON, designs, line_size_phrase(report, problem));
}

static void add_values(Report *report, const char *name, const double *values, uint32_t count) {
    buffer_printf(&report->text, "  %s =", name);
    for (uint32_t i = 0; i < count; i++) {
        buffer_add(&report->text, i ? ", " : " ");
        text_add_double(&report->text, as_double(double_bits(values[i])));
    }
    buffer_add_char(&report->text, '\n');
}

static void add_operands(Report *report, const LineProblem *problem) {
    add_values(report, "x", problem->x, problem->inputs);
    add_values(report, "w", problem->w, problem->weights);
}

static const char *finished_on(Report *report, const LineTrace *trace, uint32_t beat) {
    Buffer names = {0};
    for (uint32_t i = 0; i < trace->results; i++)
        if (trace->done[i] == beat)
            buffer_printf(&names, "%sy%u", names.length ? ", " : "", i + 1);
    return report_keep(report, &names);
}

static void add_beat_table(Report *report, const LineTrace *trace) {
    uint32_t cells = trace->problem.weights;
    Buffer alignment = {0};
    buffer_add_char(&alignment, 'r');
    buffer_repeat(&alignment, 'l', cells + 1);
    Table table = {report, report_keep(report, &alignment)};
    table_cell(&table, phrase(report, MESSAGE_ARRAY_BEAT));
    for (uint32_t cell = 1; cell <= cells; cell++)
        table_cell(&table, phrase(report, MESSAGE_ARRAY_CELL_N, whole(report, cell)));
    table_cell(&table, phrase(report, MESSAGE_ARRAY_DONE));

    const Product *next = trace->products.items;
    const Product *end = next + trace->products.count;
    for (uint32_t beat = 1; beat <= trace->beats; beat++) {
        table_cell(&table, whole(report, beat));
        for (uint32_t cell = 1; cell <= cells; cell++) {
            bool busy = next < end && next->beat == beat && next->cell == cell;
            table_cell(&table,
                       busy ? formatted(report, "y%u += w%u*x%u", next->y, next->w, next->x) : ".");
            next += busy;
        }
        table_cell(&table, finished_on(report, trace, beat));
    }
    table_finish(&table);
}

void line_as_text(Report *report, const LineTrace *trace) {
    const LineDesign *design = line_design(trace->design);
    say(report, MESSAGE_ARRAY_NAMED, phrase(report, MESSAGE_ARRAY_DESIGN_N, design->name),
        line_summary(report, trace->design));
    add_operands(report, &trace->problem);
    report_line(report, "");
    add_beat_table(report, trace);
    report_line(report, "");
    add_values(report, "y", trace->y, trace->results);
    say(report, MESSAGE_ARRAY_SUMMARY, counted(report, trace->products.count, PRODUCT),
        counted(report, trace->problem.weights, CELL), line_cost_phrase(report, trace));
}

static bool same_results(const LineTrace *one, const LineTrace *other) {
    for (uint32_t i = 0; i < one->results; i++)
        if (double_bits(one->y[i]) != double_bits(other->y[i]))
            return false;
    return true;
}

void line_comparison_as_text(Report *report, const LineTrace *traces) {
    report_line(report, line_title(report, phrase(report, MESSAGE_ARRAY_SEVEN), &traces->problem));
    Table table = {report, "lrrrll"};
    table_phrases(&table, MESSAGE_ARRAY_DESIGN, MESSAGE_ARRAY_BEATS,
                  MESSAGE_ARRAY_UTILIZATION_HEADING, MESSAGE_ARRAY_FIRST_DONE,
                  MESSAGE_ARRAY_IN_ORDER, MESSAGE_ARRAY_WHAT_MOVES);
    for (const LineTrace *trace = traces; trace < traces + DESIGN_COUNT; trace++) {
        const LineDesign *design = line_design(trace->design);
        table_row(
            &table, design->name, whole(report, trace->beats),
            as_percent(report, line_utilization(trace)), whole(report, trace->done[0]),
            phrase(report, line_finishes_in_order(trace) ? MESSAGE_MEETS_YES : MESSAGE_MEETS_NO),
            line_summary(report, trace->design));
    }
    table_finish(&table);
    report_line(report, "");
    add_operands(report, &traces->problem);
    add_values(report, "y", traces->y, traces->results);
    for (const LineTrace *trace = traces; trace < traces + DESIGN_COUNT; trace++) {
        if (same_results(trace, traces))
            continue;
        say(report, MESSAGE_ARRAY_ROUNDS, line_design(trace->design)->name);
        add_values(report, "y", trace->y, trace->results);
    }
}

static void put_values(json_t *json, const char *key, const double *values, uint32_t count) {
    json_t *array = put_array(json, key);
    for (uint32_t i = 0; i < count; i++)
        json_array_append_new(array, element_value(TYPE_DOUBLE, double_bits(values[i])));
}

static json_t *problem_as_json(const LineProblem *problem) {
    json_t *json = result_object();
    put_integer(json, "inputs", problem->inputs);
    put_integer(json, "weights", problem->weights);
    put_values(json, "x", problem->x, problem->inputs);
    put_values(json, "w", problem->w, problem->weights);
    return json;
}

static void put_outcome(json_t *json, const LineTrace *trace) {
    put(json, "design", json_string(line_design(trace->design)->name));
    put_integer(json, "beats", trace->beats);
    put_integer(json, "cells", trace->problem.weights);
    put(json, "utilization", json_real(line_utilization(trace)));
    put_values(json, "y", trace->y, trace->results);
    json_t *done = put_array(json, "done");
    for (uint32_t i = 0; i < trace->results; i++)
        json_array_append_new(done, json_integer(trace->done[i]));
}

json_t *line_as_json(const LineTrace *trace) {
    json_t *json = problem_as_json(&trace->problem);
    put_outcome(json, trace);
    json_t *products = put_array(json, "products");
    array_each (product, &trace->products) {
        json_t *entry = push_object(products);
        put_integer(entry, "beat", product->beat);
        put_integer(entry, "cell", product->cell);
        put_integer(entry, "y", product->y);
        put_integer(entry, "w", product->w);
        put_integer(entry, "x", product->x);
    }
    return json;
}

json_t *line_comparison_as_json(const LineTrace *traces) {
    json_t *json = problem_as_json(&traces->problem);
    json_t *designs = put_array(json, "designs");
    for (int design = 0; design < DESIGN_COUNT; design++)
        put_outcome(push_object(designs), &traces[design]);
    return json;
}
