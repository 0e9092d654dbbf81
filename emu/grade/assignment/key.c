#include "emu/grade/assignment/key.h"

#include "emu/analysis/measure.h"
#include "emu/grade/names/names.h"
#include "emu/machine/trace.h"

#include <inttypes.h>

Variant question_variant(const Assignment *assignment, const Question *question, const char *id) {
    Random random = {seed_from_bytes(seed_from(assignment->seed, question->task.name), id,
                                     student_number_length(id))};
    Variant variant = {question->task.settings, OWN_LENGTH};
    array_each (sweep, &question->varied)
        sweep_point(sweep, random_next(&random) % sweep->axes.items[0].values.count,
                    &variant.settings, &variant.length);
    return variant;
}

const char *describe_variant(Arena *arena, const Question *question, const Variant *variant) {
    Buffer text = {0};
    array_each (sweep, &question->varied) {
        const Axis *axis = sweep->axes.items;
        buffer_printf(&text, "%s%s = ", text.length ? ", " : "", axis->key);
        if (axis->setting)
            setting_print(axis->setting, &variant->settings, &text);
        else
            buffer_printf(&text, "%" PRId64, variant->length);
    }
    return arena_take(arena, &text);
}

static double count_convoys(const Trace *trace) {
    size_t count = 0;
    for (size_t first = 0; first < trace->events.count; count++)
        first += trace_convoy(trace, first).count;
    return (double)count;
}

static bool key_from_run(const Experiment *experiment, const Question *question,
                         const Variant *variant, double *key, Diagnostics *found) {
    FREED_BY(trace_free) Trace trace = {.scope = TRACE_FIRST_STRIP};
    Experiment traced = *experiment;
    trace_listen(&trace, &traced.run);
    Sample sample;
    bool done =
        experiment_run(&traced, &variant->settings, variant->length, &sample, found) == TRIAL_DONE;
    *key = question->ask == ASK_CYCLES ? (double)sample.cycles : count_convoys(&trace);
    return done;
}

static bool key_from_measuring(const Experiment *experiment, const Question *question,
                               const Variant *variant, double *key, Diagnostics *found) {
    Measurement measured = {0};
    bool done =
        measure(experiment, &variant->settings, (ScalarRival){0}, &measured, found) == TRIAL_DONE;
    Figure figure = question->ask == ASK_CHIMES    ? measured.chimes
                    : question->ask == ASK_T_START ? measured.t_start
                                                   : measured.n_half;
    measurement_free(&measured);
    *key = figure.value;
    return done && figure.absence == FIGURE_PRESENT;
}

static bool find_key(const Assignment *assignment, const Question *question, const Variant *variant,
                     double *key, Diagnostics *found) {
    const Task *task = &question->task;
    Experiment experiment = {question->listing.path, question->listing.text, task->defines.items,
                             task->defines.count, .run.host = &assignment->host};
    return question->ask <= ASK_CONVOYS
               ? key_from_run(&experiment, question, variant, key, found)
               : key_from_measuring(&experiment, question, variant, key, found);
}

static void report_no_key(const Question *question, const Variant *variant,
                          const Diagnostics *found, bool is_error, Diagnostics *diagnostics) {
    FREED_BY(arena_free) Arena arena = {0};
    const char *values = describe_variant(&arena, question, variant);
    const char *text = arena_printf(&arena, "the listing gives no figure for %s%s%s",
                                    ask_names[question->ask], *values ? " with " : "", values);
    diagnostics_adopt(diagnostics, found);
    if (is_error)
        diagnose_error(diagnostics, question->task.place, "%s", text);
    else
        diagnose_warning(diagnostics, question->task.place, "%s, so a person must mark it", text);
    if (!found->errors)
        diagnose_hint(diagnostics, "`chime measure %s` says why", question->listing.path);
}

bool question_key(const Assignment *assignment, const Question *question, const Variant *variant,
                  double *key, Diagnostics *diagnostics) {
    FREED_BY(diagnostics_free) Diagnostics found = {0};
    bool known = find_key(assignment, question, variant, key, &found);
    if (!known && diagnostics)
        report_no_key(question, variant, &found, true, diagnostics);
    return known;
}

void question_try(const Assignment *assignment, const Question *question, const Variant *variant,
                  Diagnostics *diagnostics) {
    FREED_BY(diagnostics_free) Diagnostics found = {0};
    double key = 0;
    if (!find_key(assignment, question, variant, &key, &found))
        report_no_key(question, variant, &found, found.errors, diagnostics);
}
