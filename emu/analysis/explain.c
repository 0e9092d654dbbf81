#include "emu/analysis/explain.h"

// For the search for a better order, in instructions and elements run.
enum { REORDERING_BUDGET = 200000000, MOST_REORDERINGS = 3000, NODE_SETUP_COST = 10000 };

static void take_first_strip(const Trace *whole, Trace *strip) {
    array_each (event, &whole->events)
        if (event->schedule.kind == SCHEDULED_VECTOR && event->schedule.strip == 1 && !event->node)
            array_push(&strip->events, *event);
}

static void study_run(const Settings *settings, const RunOptions *options, const Trace *trace,
                      uint64_t unseen, Explanation *explanation) {
    const Image *image = explanation->image;
    take_first_strip(trace, &explanation->first_strip);
    find_links(image, settings, &explanation->first_strip, &explanation->links);
    explanation->has_path = !trace->truncated;
    if (!explanation->has_path)
        return;
    if (explanation->node_count == 1)
        explanation->pipelining =
            find_pipelining(image, settings, trace, explanation->timing.cycles);
    find_critical_path(image, settings, trace, explanation->timing.cycles, &explanation->path);
    size_t work =
        image->code.count +
        explanation->node_count * (NODE_SETUP_COST + (size_t)settings->mvl * REGISTERS_PER_FILE);
    size_t per_group = isa_packs_elements(image_isa(image)) ? 30 : 0;
    array_each (event, &trace->events)
        work += 10 + event->schedule.groups * per_group +
                event->length * (settings->banks || event->schedule.unit == UNIT_NET ? 30 : 1);
    work += (size_t)explanation->flops / 8;
    size_t runs = (size_t)(REORDERING_BUDGET / (work + unseen));
    explanation->reordering =
        find_reordering(image, settings, options, trace, explanation->timing.cycles,
                        runs < MOST_REORDERINGS ? runs : MOST_REORDERINGS);
}

static void study_other_machines(const Experiment *experiment, const Settings *settings,
                                 int64_t length, Key key, Explanation *explanation) {
    // A fragment keeps its n when MVL is varied.
    Retimer retimer = {experiment,
                       explanation->image->length ? explanation->image->length : length};
    for (Model model = 0; model < MODEL_COUNT; model++) {
        Settings counted = model_settings(settings, model);
        explanation->model_cycles[model] = retimer_cycles(&retimer, &counted);
    }
    try_upgrades(&retimer, settings, &explanation->timing, &explanation->upgrades);
    explanation->tried_every_setting = try_each_setting(
        &retimer, settings, explanation->timing.cycles, &explanation->sensitivities);
    retimer_free(&retimer);
    // A match must be reproducible by the same command line, so there it does not.
    retimer = (Retimer){experiment, length};
    if (key.answer != NO_ANSWER)
        search_conventions(&retimer, settings, key.machine, key.answer, &explanation->key);
    retimer_free(&retimer);
}

static bool can_vary_length(const Experiment *experiment, const Settings *settings) {
    Image image;
    Diagnostics ignored = {0};
    bool can = experiment_assemble(experiment, settings, settings->mvl, &image, &ignored) &&
               image.uses_length;
    diagnostics_free(&ignored);
    image_free(&image);
    return can;
}

void explain(const Experiment *experiment, const Settings *settings, int64_t length,
             const Image *image, Key key, Explanation *explanation, Diagnostics *diagnostics) {
    *explanation = (Explanation){.image = image, .key.answer = NO_ANSWER};
    explanation->length = image->length                      ? image->length
                          : image->uses_length && length > 0 ? length
                                                             : image->declared_length;
    Trace trace = {.scope = TRACE_EVERYTHING};
    RunOptions options = experiment->run;
    trace_listen(&trace, &options);
    Machine *machine = machine_create(image, settings, &options);
    const RunResult *result = machine_run(machine);
    diagnostics_adopt(diagnostics, &result->diagnostics);
    explanation->status = result->status;
    explanation->timing = result->timing;
    explanation->flops = result->flops;
    explanation->node_count = result->node_count;
    explanation->scalars_folded = result->scalars_folded;
    uint64_t unseen = unseen_cost(image, result);
    machine_destroy(machine);

    if (explanation->status == STATUS_HALTED) {
        trace_sort_by_node(&trace);
        study_run(settings, &experiment->run, &trace, unseen, explanation);
        explanation->varies_length = can_vary_length(experiment, settings);
        if (explanation->varies_length)
            explanation->formulas = find_formulas(experiment, settings, explanation->length);
        study_other_machines(experiment, settings, length, key, explanation);
        if (is_interrupted(experiment)) {
            explanation->status = STATUS_INTERRUPTED;
            diagnose_error(diagnostics, (Place){.file = experiment->path}, "interrupted");
        }
    }
    trace_free(&trace);
}

void explanation_free(Explanation *explanation) {
    trace_free(&explanation->first_strip);
    array_free(&explanation->links);
    critical_path_free(&explanation->path);
    array_free(&explanation->upgrades);
    array_free(&explanation->reordering.order);
    array_free(&explanation->sensitivities);
    key_search_free(&explanation->key);
}
