#include "emu/render/sweep_report.h"

#include "emu/render/assumptions.h"
#include "emu/render/csv.h"
#include "emu/render/run_report.h"
#include "emu/render/table.h"

#include <math.h>

static void add_table_row(Table *table, const Sweep *sweep, size_t index) {
    Report *report = table->report;
    const SweepRow *row = &sweep->rows[index];
    for (size_t axis = 0; axis < sweep->axes.count; axis++)
        table_cell(table, sweep_value(sweep, index, axis));
    Scaling scaling = sweep_scaling(sweep, index);
    if (row->error)
        table_row(table, "-", "-", "-");
    else
        table_row(table, whole(report, row->cycles), whole(report, (int64_t)row->flops),
                  formatted(report, "%.2f", row->mflops));
    if (sweep_varies_topology(sweep))
        table_row(table, row->error ? "-" : whole(report, row->nodes),
                  scaling.speedup > 0 ? formatted(report, "%.2f", scaling.speedup) : "-",
                  scaling.speedup > 0 ? as_percent(report, scaling.efficiency) : "-");
    const char *status =
        row->invalid ? phrase(report, MESSAGE_SWEEP_INVALID) : status_phrase(report, row->status);
    table_cell(table, row->error ? formatted(report, "%s: %s", status, row->error) : "");
}

void sweep_put_assumed(json_t *json, const Sweep *sweep) {
    if (!sweep->assumed.count)
        return;
    json_t *assumed = put_object(json, "assumed");
    array_each (assumption, &sweep->assumed)
        put_text(assumed, assumption->name, assumption->value);
}

bool sweep_take_assumed(json_t *json, Sweep *sweep) {
    json_t *assumed = json_object_get(json, "assumed");
    for (void *at = json_object_iter(assumed); at; at = json_object_iter_next(assumed, at)) {
        const char *value = json_string_value(json_object_iter_value(at));
        if (!value)
            return false;
        array_push(&sweep->assumed,
                   (Assumption){arena_string(&sweep->strings, json_object_iter_key(at)),
                                arena_string(&sweep->strings, value)});
    }
    return true;
}

void sweep_as_text(Report *report, const Subject *subject, const Sweep *sweep) {
    // Not the usual title, whose MVL, lanes and clock may be the very things that vary.
    say(report, MESSAGE_TITLE, subject->program, subject->machine);
    Buffer alignment = {0};
    array_each (axis, &sweep->axes)
        buffer_add_char(&alignment,
                        axis->setting && axis->setting->kind >= SETTING_CHOICE ? 'l' : 'r');
    buffer_add(&alignment, sweep_varies_topology(sweep) ? "rrrrrrl" : "rrrl");
    Table table = {report, alignment.data};
    array_each (axis, &sweep->axes)
        table_cell(&table, axis->key);
    table_row(&table, phrase(report, MESSAGE_CYCLES), phrase(report, MESSAGE_RUN_FLOPS), "MFLOPS");
    if (sweep_varies_topology(sweep))
        table_phrases(&table, MESSAGE_SWEEP_NODES, MESSAGE_SWEEP_SPEEDUP, MESSAGE_SWEEP_EFFICIENCY);
    table_cell(&table, "");
    for (size_t i = 0; i < sweep->row_count; i++)
        if (sweep_row_finished(&sweep->rows[i]))
            add_table_row(&table, sweep, i);
    table_finish(&table);
    buffer_free(&alignment);
    assumed_table(report, sweep->assumed.items, sweep->assumed.count);
}

static void add_csv_row(Csv *csv, const Sweep *sweep, size_t index) {
    const SweepRow *row = &sweep->rows[index];
    for (size_t axis = 0; axis < sweep->axes.count; axis++)
        csv_text(csv, sweep_value(sweep, index, axis));
    if (row->error) {
        csv_text(csv, "");
        csv_text(csv, "");
        csv_text(csv, "");
    } else {
        csv_integer(csv, row->cycles);
        csv_integer(csv, (int64_t)row->flops);
        csv_real(csv, row->mflops);
    }
    csv_text(csv, sweep_row_status(row));
    csv_text(csv, row->error ? row->error : "");
    Scaling scaling = sweep_scaling(sweep, index);
    const double figures[] = {row->nodes, scaling.speedup, scaling.efficiency};
    for (size_t i = 0; sweep_varies_topology(sweep) && i < COUNT_OF(figures); i++)
        if (figures[i] > 0)
            csv_real(csv, figures[i]);
        else
            csv_text(csv, "");
    csv_end_row(csv);
}

void sweep_as_csv(Report *report, const Sweep *sweep) {
    static const char *const headings[] = {"cycles", "flops", "mflops",  "status",
                                           "error",  "nodes", "speedup", "efficiency"};
    Csv csv = {&report->text};
    array_each (axis, &sweep->axes)
        csv_text(&csv, axis->key);
    for (size_t i = 0; i < COUNT_OF(headings) - (sweep_varies_topology(sweep) ? 0 : 3); i++)
        csv_text(&csv, headings[i]);
    csv_end_row(&csv);
    for (size_t i = 0; i < sweep->row_count; i++)
        if (sweep_row_finished(&sweep->rows[i]))
            add_csv_row(&csv, sweep, i);
}

static void fill_json_row(json_t *json, const Sweep *sweep, size_t index) {
    const SweepRow *row = &sweep->rows[index];
    Settings settings = {0};
    int64_t length = 0;
    sweep_point(sweep, index, &settings, &length);
    array_each (axis, &sweep->axes)
        put(json, axis->key,
            axis->setting ? setting_value(axis->setting, &settings) : json_integer(length));
    put(json, "cycles", row->error ? json_null() : json_integer(row->cycles));
    put(json, "flops", row->error ? json_null() : json_integer((json_int_t)row->flops));
    put_real(json, "mflops", row->error ? NAN : row->mflops);
    if (sweep_varies_topology(sweep)) {
        Scaling scaling = sweep_scaling(sweep, index);
        put(json, "nodes", row->error ? json_null() : json_integer(row->nodes));
        put_real(json, "speedup", scaling.speedup > 0 ? scaling.speedup : NAN);
        put_real(json, "efficiency", scaling.speedup > 0 ? scaling.efficiency : NAN);
    }
    put_text(json, "status", sweep_row_status(row));
    if (row->error)
        put_text(json, "error", row->error);
}

json_t *sweep_as_json(const Sweep *sweep) {
    json_t *json = result_object();
    if (sweep_tally(sweep).finished < sweep->row_count)
        put_text(json, "status", status_name(STATUS_INTERRUPTED));
    json_t *rows = put_array(json, "rows");
    for (size_t i = 0; i < sweep->row_count; i++)
        if (sweep_row_finished(&sweep->rows[i]))
            fill_json_row(push_object(rows), sweep, i);
    sweep_put_assumed(json, sweep);
    return json;
}
