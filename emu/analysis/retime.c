#include "emu/analysis/retime.h"

// Setting up a replay costs about this many instructions; an element costs a fraction of one.
enum { SETUP_COST = 50, NODE_COST = 1000, FLIT_HOP_COST = 3, ELEMENTS_PER_INSTRUCTION = 16 };
enum { UNSEEN_COST = 16, PACKED_GROUP_COST = 8 };

uint64_t unseen_cost(const Image *image, const RunResult *result) {
    return UNSEEN_COST * (result->left_out + (image->is_linked ? image->code.count : 0));
}

// Packed elements are timed group by group, and a group costs as much as a few instructions.
static uint64_t packed_cost(const Image *image, const TimingSummary *timing) {
    uint64_t groups = 0;
    for (size_t unit = 0; isa_packs_elements(image_isa(image)) && unit < UNIT_COUNT; unit++)
        groups += (uint64_t)timing->units[unit].busy_cycles;
    return PACKED_GROUP_COST * groups;
}

static void record(Variant *variant, RunOptions options) {
    recording_listen(&variant->recording, &options);
    Machine *machine = machine_create(&variant->image, &variant->settings, &options);
    const RunResult *result = machine_run(machine);
    variant->halts = result->status == STATUS_HALTED;
    uint64_t elements = result->vector_instructions * (uint64_t)variant->settings.mvl;
    variant->cost =
        SETUP_COST + variant->image.code.count + packed_cost(&variant->image, &result->timing) +
        (variant->recording.incomplete
             ? unseen_cost(&variant->image, result) + 2 * result->instructions +
                   (elements + result->flops) / ELEMENTS_PER_INSTRUCTION
             : variant->recording.steps.count) +
        (variant->settings.banks ? elements : 0) + (result->node_count - 1) * NODE_COST +
        result->network.flit_hops * FLIT_HOP_COST + result->network.messages * SETUP_COST;
    machine_destroy(machine);
}

const Variant *retimer_variant(Retimer *retimer, const Settings *settings) {
    array_each (known, &retimer->variants) {
        const Settings *other = &(*known)->settings;
        bool is_mined = (*known)->image.length || !(*known)->halts;
        if (other->mvl == settings->mvl && other->memory_bytes == settings->memory_bytes &&
            (other->short_strip == settings->short_strip || !is_mined))
            return *known;
    }
    Variant *variant = allocate(1, sizeof *variant);
    variant->settings = *settings;
    Diagnostics ignored = {0};
    if (experiment_assemble(retimer->experiment, settings, retimer->length, &variant->image,
                            &ignored))
        record(variant, retimer->experiment->run);
    diagnostics_free(&ignored);
    array_push(&retimer->variants, variant);
    return variant;
}

int64_t image_cycles(const Image *image, const Settings *settings, const RunOptions *options) {
    Sample run = sample_run(image, settings, options, (Gauge){0}, NULL);
    return run.outcome == TRIAL_DONE ? run.cycles : NO_CYCLES;
}

int64_t retimer_cycles(Retimer *retimer, const Settings *settings) {
    const Variant *variant = retimer_variant(retimer, settings);
    if (!variant->halts || is_interrupted(retimer->experiment))
        return NO_CYCLES;
    return variant->recording.incomplete
               ? image_cycles(&variant->image, settings, &retimer->experiment->run)
               : replay_cycles(&variant->recording, &variant->image, settings);
}

void retimer_free(Retimer *retimer) {
    array_each (variant, &retimer->variants) {
        image_free(&(*variant)->image);
        recording_free(&(*variant)->recording);
        free(*variant);
    }
    array_free(&retimer->variants);
}
