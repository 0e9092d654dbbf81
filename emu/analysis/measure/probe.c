#include "emu/analysis/measure/probe.h"

#include "isa/support/random.h"

#include <inttypes.h>

// How many times its expected instructions a run may take, and the least that a strip counts for.
enum { PATIENCE = 4, FEWEST_INSTRUCTIONS = 100 };

// Watching every instruction would slow the long runs, whose paths nobody compares.
enum { WATCHED_STRIPS = 4 };

typedef struct {
    Probe probe;
    VectorSteps *steps; // or NULL
    bool listens, waited_for_memory;
    Sample run;
    Diagnostics found;
} Watch;

static bool watch_event(void *context, const Event *event) {
    Watch *watch = context;
    Probe *probe = &watch->probe;
    if (event->schedule.kind == SCHEDULED_FREE)
        return true;
    watch->waited_for_memory |= event->schedule.wait == WAIT_MEMORY_ORDER;
    bool is_vector = event->schedule.kind == SCHEDULED_VECTOR;
    probe->vector_instructions += is_vector;
    probe->elements += is_vector ? event->length : 0;
    // The nodes' events interleave by their timing, so one node's stand for the path.
    if (event->node)
        return true;
    probe->path = random_next(&(Random){probe->path + 2ULL * event->instruction + is_vector});
    if (!is_vector)
        return true;
    probe->longest_vector = later(probe->longest_vector, event->length);
    probe->convoys += event->schedule.convoy_break != CONVOY_CONTINUES;
    if (watch->steps)
        array_push(watch->steps, (VectorStep){event->length, event->schedule.done});
    return true;
}

static const char *first_error(Arena *strings, const Diagnostics *found) {
    array_each (error, &found->list)
        if (error->severity == SEVERITY_ERROR)
            return error->line ? arena_printf(strings, "%s:%u: %s", error->file, error->line,
                                              error->message)
                               : arena_string(strings, error->message);
    return "the run failed";
}

static void run_image(const Image *image, const Settings *settings, RunOptions options,
                      Watch *watch) {
    options.listener = watch->listens ? watch_event : NULL;
    options.listener_context = watch;
    Sample run = watch->run = sample_run(image, settings, &options, (Gauge){0}, &watch->found);
    Probe *probe = &watch->probe;
    probe->point =
        (Point){probe->point.n, run.cycles, run.flops, mflops_of(run.flops, run.cycles, settings)};
    probe->instructions = run.instructions;
    if (!watch->listens)
        probe->vector_instructions = run.vector_instructions;
    probe->nodes = run.nodes;
}

// A loop that counts down by whole strips never ends at other lengths, and is soon given up. One
// that cleans up with scalars may spend a strip's instructions on each leftover element.
static uint64_t reasonable_instructions(const Prober *prober, int64_t n) {
    int64_t strip = prober->grain.strip;
    return PATIENCE * prober->instructions_per_strip * (uint64_t)(strip + n / strip);
}

// The caller frees `found`.
static Watch watch_run(const Prober *prober, int64_t n, VectorSteps *steps) {
    Watch watch = {.probe.point.n = n,
                   .steps = steps,
                   .listens = n <= WATCHED_STRIPS * prober->grain.strip,
                   .run.outcome = TRIAL_INVALID};
    RunOptions options = prober->experiment->run;
    uint64_t allowed =
        options.max_instructions ? options.max_instructions : DEFAULT_INSTRUCTION_LIMIT;
    uint64_t reasonable = reasonable_instructions(prober, n);
    bool is_rationed = reasonable && reasonable < allowed;
    if (is_rationed) {
        options.max_elements = options.max_instructions ? 0 : DEFAULT_ELEMENT_LIMIT;
        options.max_instructions = reasonable;
    }
    Image image;
    if (experiment_assemble(prober->experiment, prober->settings, n, &image, &watch.found)) {
        run_image(&image, prober->settings, options, &watch);
        if (watch.run.outcome == TRIAL_DONE && watch.run.left_array && !watch.listens) {
            diagnostics_free(&watch.found);
            watch = (Watch){.probe.point.n = n, .listens = true};
            run_image(&image, prober->settings, options, &watch);
        }
        image_free(&image);
    }
    watch.probe.ran_away = is_rationed && watch.run.status == STATUS_LIMIT;
    if (watch.probe.ran_away)
        watch.probe.failure = "it goes on far longer than its n accounts for";
    else if (watch.run.outcome != TRIAL_DONE)
        watch.probe.failure = first_error(prober->strings, &watch.found);
    // Arrays that are too short take the same cycles as long ones, until they run into each other.
    else if (watch.run.left_array && watch.waited_for_memory)
        watch.probe.failure = "its arrays are too short, and overlap; size them with N";
    return watch;
}

static void give_up(Prober *prober, const Watch *watch) {
    prober->outcome = watch->run.outcome;
    prober->status = watch->run.status;
    diagnostics_adopt(prober->diagnostics, &watch->found);
}

static void refuse_fixed_length(Prober *prober) {
    prober->outcome = TRIAL_INVALID;
    diagnose_error(prober->diagnostics, (Place){.file = prober->experiment->path},
                   "the vector length of this program cannot be varied");
    diagnose_hint(prober->diagnostics, "take the length from a constant N, or give a fragment "
                                       "that has no branch and does not set VLR");
}

void prober_start(Prober *prober) {
    prober->grain = find_grain(prober->experiment, prober->settings);
    uint64_t instructions = 0;
    for (int64_t strips = 1; strips <= 2 && prober->outcome == TRIAL_DONE; strips++) {
        Watch watch = watch_run(prober, strips * prober->grain.strip, NULL);
        if (watch.run.outcome != TRIAL_DONE)
            give_up(prober, &watch);
        else if (!watch.run.uses_length)
            refuse_fixed_length(prober);
        instructions += watch.probe.instructions;
        array_push(&prober->known, watch.probe);
        diagnostics_free(&watch.found);
    }
    prober->instructions_per_strip = FEWEST_INSTRUCTIONS + instructions;
}

Probe probe_at(Prober *prober, int64_t n) {
    if (prober->outcome != TRIAL_DONE)
        return (Probe){.point.n = n, .failure = "an earlier run failed"};
    array_each (known, &prober->known)
        if (known->point.n == n)
            return *known;
    Watch watch = watch_run(prober, n, NULL);
    if (watch.run.status == STATUS_INTERRUPTED ||
        (watch.run.status == STATUS_LIMIT && !watch.probe.ran_away))
        give_up(prober, &watch);
    diagnostics_free(&watch.found);
    array_push(&prober->known, watch.probe);
    return watch.probe;
}

VectorSteps probe_steps(Prober *prober, int64_t n) {
    VectorSteps steps = {0};
    Watch watch = watch_run(prober, n, &steps);
    if (watch.run.status == STATUS_INTERRUPTED && prober->outcome == TRIAL_DONE)
        give_up(prober, &watch);
    diagnostics_free(&watch.found);
    return steps;
}

void prober_free(Prober *prober) {
    array_free(&prober->known);
}

Prober prober_fork(const Prober *parent, const Settings *settings, Grain grain) {
    return (Prober){parent->experiment,
                    settings,
                    parent->strings,
                    parent->diagnostics,
                    .instructions_per_strip = parent->instructions_per_strip,
                    .grain = grain};
}

void prober_merge(Prober *parent, Prober *fork) {
    if (fork->outcome != TRIAL_DONE) {
        parent->outcome = fork->outcome;
        parent->status = fork->status;
    }
    prober_free(fork);
}
