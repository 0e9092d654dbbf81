#include "emu/analysis/grain.h"

// A run shows its strips once it has this many. Its first events are enough for that.
enum { STRIPS_SEEN = 4, MOST_EVENTS = 4096, MOST_INSTRUCTIONS = 1000000 };

// The vector instructions of one length.
typedef struct {
    int64_t length, elements;
    unsigned bits; // a power of two that divides every width but a mask's
} Tally;

typedef struct {
    ARRAY(Tally) tallies;
    size_t events;
} Census;

static bool count_event(void *context, const Event *event) {
    Census *census = context;
    if (event->schedule.kind != SCHEDULED_VECTOR)
        return true;
    size_t at = 0;
    while (at < census->tallies.count && census->tallies.items[at].length != event->length)
        at++;
    if (at == census->tallies.count)
        array_push(&census->tallies, (Tally){event->length, .bits = LANE_BITS});
    Tally *tally = &census->tallies.items[at];
    tally->elements += event->length;
    while (event->schedule.element_bits > 1 && event->schedule.element_bits % tally->bits)
        tally->bits /= 2;
    return ++census->events < MOST_EVENTS;
}

// `longest` is 0 if the run had no vectors.
static Tally busiest_length(const Image *image, const Settings *settings, RunOptions options,
                            int64_t *longest) {
    Census census = {0};
    options.listener = count_event;
    options.listener_context = &census;
    options.max_instructions = MOST_INSTRUCTIONS;
    sample_run(image, settings, &options, (Gauge){0}, NULL);
    Tally busiest = {0};
    *longest = 0;
    array_each (tally, &census.tallies) {
        busiest = tally->elements > busiest.elements ? *tally : busiest;
        *longest = later(*longest, tally->length);
    }
    array_free(&census.tallies);
    return busiest;
}

// Improves the grain by a run at n. Returns whether a longer one might tell more.
static bool try_length(const Experiment *experiment, const Settings *settings, int64_t n,
                       Grain *grain) {
    Image image;
    Diagnostics ignored = {0};
    bool is_assembled = experiment_assemble(experiment, settings, n, &image, &ignored);
    diagnostics_free(&ignored);
    if (!is_assembled)
        return false;
    bool goes_on = isa_packs_elements(image_isa(&image));
    if (goes_on) {
        int64_t longest = 0;
        Tally busiest = busiest_length(&image, settings, experiment->run, &longest);
        if (busiest.bits)
            *grain = (Grain){busiest.length, settings->lanes * (LANE_BITS / busiest.bits), true};
        // A compiler's loop leaves less than a strip to scalars.
        goes_on =
            image.uses_length &&
            n < STRIPS_SEEN *
                    (longest ? longest
                             : (int64_t)image_longest_vector(&image, (uint32_t)settings->mvl));
    }
    image_free(&image);
    return goes_on;
}

Grain find_grain(const Experiment *experiment, const Settings *settings) {
    Grain grain = {settings->mvl, settings->lanes};
    for (int64_t n = STRIPS_SEEN * settings->mvl; try_length(experiment, settings, n, &grain);)
        n *= 2;
    return grain;
}
