#include "emu/machine/replay.h"

#include "emu/timing/scalar.h"
#include "emu/timing/vector.h"

enum { MOST_ADDRESSES = 1 << 22 };

static const uint64_t *keep(Recording *recording, const uint64_t *items, size_t count) {
    return count ? arena_duplicate(&recording->addresses, items, count * sizeof *items) : NULL;
}

static bool record_step(void *context, const Event *event) {
    Recording *recording = context;
    Replayed step = {event->instruction, event->goes_back, *event->effect};
    if (event->begins_call && recording->steps.count)
        array_last(&recording->steps)->goes_back = true;
    step.effect.active = NULL;
    // A scalar access leaves the previous vector's addresses in the effect.
    bool has_addresses = event->length && event->accesses && step.effect.addresses;
    size_t count = has_addresses ? event->length : 0;
    bool is_masked = event->length && event->schedule.unit < UNIT_NET &&
                     count_active(&step.effect) < event->length;
    size_t words = is_masked ? mask_words(event->length) : 0;
    recording->address_count += count + words;
    recording->incomplete |= event->node || event->schedule.unit >= UNIT_NET ||
                             recording->steps.count == LIMIT_TRACE_EVENTS ||
                             recording->address_count > MOST_ADDRESSES;
    if (recording->incomplete)
        return false;
    step.effect.addresses = keep(recording, step.effect.addresses, count);
    step.effect.mask = keep(recording, step.effect.mask, words);
    array_push(&recording->steps, step);
    return true;
}

void recording_listen(Recording *recording, RunOptions *options) {
    options->listener = record_step;
    options->listener_context = recording;
}

// Only those that ran, since a linked program has a whole library besides.
static TimedInstruction *decode_recorded(const Recording *recording, const Image *image,
                                         const Settings *settings, bool folded) {
    TimedInstruction *code = allocate(image->code.count, sizeof *code);
    bool *is_decoded = allocate(image->code.count, sizeof *is_decoded);
    array_each (step, &recording->steps) {
        uint32_t index = step->instruction;
        if (is_decoded[index])
            continue;
        Description instruction = image_describe(image, index);
        code[index] = timing_decode(image, index, &instruction, settings, folded);
        is_decoded[index] = true;
    }
    free(is_decoded);
    return code;
}

int64_t replay_cycles(const Recording *recording, const Image *image, const Settings *settings) {
    bool folded = timing_folds_scalars(image, settings);
    TimedInstruction *code = decode_recorded(recording, image, settings, folded);
    Timing timing = {0};
    timing_start(&timing, image, settings, folded);
    array_each (step, &recording->steps) {
        const TimedInstruction *timed = &code[step->instruction];
        if (timed->kind == SCHEDULED_VECTOR)
            timing_vector(&timing, timed, timed->access, &step->effect, NULL);
        else
            timing_scalar(&timing, timed, timed->access, &step->effect,
                          timed->kind == SCHEDULED_SCALAR, NULL);
        timing_follow_flow(&timing, timed, step->goes_back);
    }
    int64_t cycles = timing_summary(&timing).cycles;
    Holder holder = {.frees = true};
    timing_hold(&timing, &holder);
    holder_finish(&holder);
    free(code);
    return cycles;
}

void recording_free(Recording *recording) {
    array_free(&recording->steps);
    arena_free(&recording->addresses);
}
