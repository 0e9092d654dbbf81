#include "emu/analysis/experiment.h"

#include "isa/image_file.h"

#include <inttypes.h>

static void print_setting(const void *settings, const char *key, Buffer *value) {
    const Setting *setting = setting_find(key, value);
    if (setting)
        setting_print(setting, settings, value);
}

AsmOptions asm_options_for(const Settings *settings) {
    return (AsmOptions){.mvl = (uint32_t)settings->mvl,
                        .memory_bytes = (uint64_t)settings->memory_bytes,
                        .short_strip_last = settings->short_strip == SHORT_STRIP_LAST,
                        .delay_slots = settings->asm_delay_slot,
                        .print_setting = print_setting,
                        .settings = settings};
}

AsmOptions experiment_options(const Experiment *experiment, const Settings *settings,
                              int64_t length) {
    AsmOptions options = asm_options_for(settings);
    options.has_length = length != OWN_LENGTH;
    options.length = (uint32_t)length;
    options.host = experiment->run.host;
    options.more_sources = experiment->more_sources;
    options.more_source_count = experiment->more_source_count;
    options.defines = experiment->defines;
    options.define_count = experiment->define_count;
    options.sandbox = experiment->sandbox;
    if (experiment->sandbox)
        options.memory_bytes = experiment->own_memory;
    options.memories = experiment->memories;
    options.function = experiment->run.function;
    options.loops = experiment->loops;
    options.guess = experiment->guess;
    return options;
}

bool experiment_assemble(const Experiment *experiment, const Settings *settings, int64_t length,
                         Image *image, Diagnostics *diagnostics) {
    AsmOptions options = experiment_options(experiment, settings, length);
    if (experiment->linked
            ? !image_load(experiment->path, experiment->linked, experiment->linked_size, image,
                          diagnostics)
            : !assemble(experiment->path, experiment->text, &options, image, diagnostics))
        return false;
    Buffer problem = {0};
    bool accepted = machine_accepts(image, settings, &problem);
    if (!accepted) {
        diagnose_error(diagnostics, (Place){.file = experiment->path}, "%s", problem.data);
        image_free(image);
    }
    buffer_free(&problem);
    return accepted;
}

Sample sample_run(const Image *image, const Settings *settings, const RunOptions *options,
                  Gauge gauge, Diagnostics *diagnostics) {
    Machine *machine = machine_create(image, settings, options);
    const RunResult *result = machine_run(machine);
    TrialOutcome outcome = result->status == STATUS_HALTED ? TRIAL_DONE
                           : result->refused               ? TRIAL_INVALID
                                                           : TRIAL_STOPPED;
    Sample sample = {outcome,
                     result->timing.cycles,
                     result->instructions,
                     result->flops,
                     result->vector_instructions,
                     result->node_count,
                     image->uses_length,
                     result->status,
                     result->left_array};
    if (outcome == TRIAL_DONE && gauge.read)
        sample.reading = gauge.read(gauge.context, settings, image, result);
    if (outcome != TRIAL_DONE && diagnostics)
        diagnostics_adopt(diagnostics, &result->diagnostics);
    machine_destroy(machine);
    return sample;
}

TrialOutcome experiment_run(const Experiment *experiment, const Settings *settings, int64_t length,
                            Sample *sample, Diagnostics *diagnostics) {
    *sample = (Sample){TRIAL_INVALID};
    Image image;
    Diagnostics found = {0};
    if (experiment_assemble(experiment, settings, length, &image, &found)) {
        *sample = sample_run(&image, settings, &experiment->run, experiment->gauge, &found);
        image_free(&image);
    }
    if (sample->outcome != TRIAL_DONE) {
        diagnostics_adopt(diagnostics, &found);
        const char *note = found.list.count ? array_last(&found.list)->note : NULL;
        if (length != OWN_LENGTH && sample->outcome == TRIAL_STOPPED)
            diagnose_note(diagnostics, "%s%sin the run with n = %" PRId64, note ? note : "",
                          note ? ", " : "", length);
    }
    diagnostics_free(&found);
    return sample->outcome;
}

bool is_interrupted(const Experiment *experiment) {
    return experiment->run.interrupt && *experiment->run.interrupt;
}
