#include "emu/render/sweep_shard.h"

#include "emu/formats/machine_file.h"
#include "emu/render/sweep_report.h"
#include "isa/support/seed.h"

#include <inttypes.h>

static json_t *describe_run(const Subject *subject, const Sweep *sweep) {
    json_t *run = json_object();
    put_text(run, "program", subject->program);
    put_text(run, "machine", subject->machine);
    Buffer text = {0};
    machine_file_write(subject->settings, &text);
    put_text(run, "settings", text.data);
    json_t *axes = put_array(run, "vary");
    array_each (axis, &sweep->axes) {
        buffer_truncate(&text, 0);
        array_each (value, &axis->values)
            buffer_printf(&text, "%s%s", text.length ? "," : "", *value);
        json_t *entry = push_object(axes);
        put_text(entry, "key", axis->key);
        put_text(entry, "values", text.data);
    }
    buffer_free(&text);
    return run;
}

static uint64_t fingerprint_of(json_t *run, const Experiment *experiment, int64_t length) {
    Buffer facts = {0};
    result_finish(json_incref(run), &facts);
    buffer_printf(&facts, "%" PRId64 " %" PRIu64 " %s", length, experiment->run.max_instructions,
                  experiment->text);
    for (size_t i = 0; i < experiment->define_count; i++)
        buffer_printf(&facts, " %s=%s", experiment->defines[i].name, experiment->defines[i].value);
    if (experiment->run.function)
        buffer_printf(&facts, " %s()", experiment->run.function);
    for (size_t i = 0; experiment->linked && i < experiment->linked_size; i++)
        buffer_add_char(&facts, (char)(experiment->linked[i] ? experiment->linked[i] : ' '));
    uint64_t fingerprint = seed_from(0, facts.data);
    buffer_free(&facts);
    return fingerprint;
}

json_t *sweep_as_shard(const Subject *subject, const Experiment *experiment, int64_t length,
                       const Sweep *sweep, Shard shard) {
    json_t *run = describe_run(subject, sweep);
    json_t *json =
        shard_file("sweep", shard, sweep->row_count, fingerprint_of(run, experiment, length));
    put(json, "run", run);
    sweep_put_assumed(json, sweep);
    for (size_t i = 0; i < shard_size(shard, sweep->row_count); i++) {
        const SweepRow *row = &sweep->rows[shard_job(shard, i)];
        json_t *entry = push_object(json_object_get(json, "results"));
        put_integer(entry, "cycles", row->cycles);
        put_integer(entry, "flops", (int64_t)row->flops);
        put_integer(entry, "nodes", row->nodes);
        put_text(entry, "status", sweep_row_status(row));
        if (row->error)
            put_text(entry, "error", row->error);
    }
    return json;
}

static bool read_row(const json_t *json, const Settings *given, Sweep *sweep, size_t index) {
    json_int_t cycles = 0;
    json_int_t flops = 0;
    int nodes = 0;
    const char *status = NULL;
    const char *error = NULL;
    if (json_unpack((json_t *)json, "{s:I, s:I, s:i, s:s, s?s}", "cycles", &cycles, "flops", &flops,
                    "nodes", &nodes, "status", &status, "error", &error) != 0 ||
        cycles < 0 || flops < 0 || nodes < !error)
        return false;
    Settings settings = *given;
    int64_t length = 0;
    sweep_point(sweep, index, &settings, &length);
    SweepRow *row = &sweep->rows[index];
    *row = (SweepRow){cycles,
                      (uint64_t)flops,
                      mflops_of((uint64_t)flops, cycles, &settings),
                      (uint32_t)nodes,
                      error ? arena_string(&sweep->strings, error) : NULL,
                      .invalid = strcmp(status, "invalid") == 0};
    while (!row->invalid && row->status < STATUS_DEADLOCK &&
           strcmp(status_name(row->status), status) != 0)
        row->status++;
    return row->invalid ? error != NULL
                        : strcmp(status_name(row->status), status) == 0 && sweep_row_finished(row);
}

static bool read_run(json_t *run, Subject *subject, Settings *settings, Sweep *sweep) {
    const char *text = NULL;
    json_t *axes = NULL;
    Diagnostics ignored = {0};
    Buffer problem = {0};
    *subject = (Subject){.settings = settings};
    bool valid = run &&
                 json_unpack(run, "{s:s, s:s, s:s, s:o}", "program", &subject->program, "machine",
                             &subject->machine, "settings", &text, "vary", &axes) == 0 &&
                 machine_file_parse("", text, settings, &ignored) && json_array_size(axes);
    for (size_t i = 0; valid && i < json_array_size(axes); i++) {
        const char *key = NULL;
        valid =
            json_unpack(json_array_get(axes, i), "{s:s, s:s}", "key", &key, "values", &text) == 0 &&
            sweep_add_axis(sweep, key, text, &problem);
    }
    diagnostics_free(&ignored);
    buffer_free(&problem);
    return valid;
}

bool sweep_from_shards(const Merge *merge, Subject *subject, Settings *settings, Sweep *sweep,
                       Diagnostics *diagnostics) {
    json_t *first = merge->parts.items[0].json;
    if (!read_run(json_object_get(first, "run"), subject, settings, sweep) ||
        !sweep_take_assumed(first, sweep))
        return merge_damaged(merge, 0, diagnostics);
    sweep_make_rows(sweep);
    if (sweep->row_count != merge->jobs)
        return merge_damaged(merge, 0, diagnostics);
    for (size_t i = 0; i < sweep->row_count; i++)
        if (!read_row(merge_result(merge, i), settings, sweep, i))
            return merge_damaged(merge, i, diagnostics);
    return true;
}
