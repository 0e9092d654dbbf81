#include "emu/machine/replay.h"

#include "emu/timing/scalar.h"
#include "emu/timing/vector.h"

enum { MOST_ADDRESSES = 1 << 22 };

static bool record_step(void *context, const Event *event) {
    Recording *recording = context;
    Replayed step = {event->instruction, *event->effect};
    // A scalar access leaves the previous vector's addresses in the effect.
    bool has_addresses = event->length && event->accesses && step.effect.addresses;
    size_t count = has_addresses ? event->length : 0;
    recording->address_count += count;
    recording->incomplete |= event->node || event->schedule.unit >= UNIT_NET ||
                             recording->steps.count == LIMIT_TRACE_EVENTS ||
                             recording->address_count > MOST_ADDRESSES;
    if (recording->incomplete)
        return false;
    size_t size = count * sizeof(uint64_t);
    step.effect.addresses =
        count ? memcpy(arena_allocate(&recording->addresses, size), step.effect.addresses, size)
              : NULL;
    array_push(&recording->steps, step);
    return true;
}

void recording_listen(Recording *recording, RunOptions *options) {
    options->listener = record_step;
    options->listener_context = recording;
}

// Calls and returns do not count.
static bool goes_back(const Image *image, uint32_t from, uint32_t to) {
    uint8_t opcode = image->code.items[from].opcode;
    return to <= from && opcode != OP_JAL && opcode != OP_JR && opcode != OP_JALR;
}

int64_t replay_cycles(const Recording *recording, const Image *image, const Settings *settings) {
    bool folded = timing_folds_scalars(image, settings);
    TimedInstruction *code = allocate(image->code.count, sizeof *code);
    for (size_t i = 0; i < image->code.count; i++)
        code[i] = timing_decode(&image->code.items[i], settings, folded);
    Timing timing = {0};
    timing_start(&timing, settings, folded);
    array_each (step, &recording->steps) {
        const TimedInstruction *timed = &code[step->instruction];
        if (timed->kind == SCHEDULED_VECTOR)
            timing_vector(&timing, timed, timed->access, &step->effect, false, NULL);
        else
            timing_scalar(&timing, timed, timed->access, &step->effect,
                          timed->kind == SCHEDULED_SCALAR, false, NULL);
        if (step == array_last(&recording->steps))
            break;
        const Instruction *instructions = image->code.items;
        if (instructions[step->instruction].delayed)
            timing_open_delay_slot(&timing, timed);
        else if (step > recording->steps.items && instructions[step[-1].instruction].delayed)
            timing_close_delay_slot(&timing,
                                    goes_back(image, step[-1].instruction, step[1].instruction));
        else if (goes_back(image, step->instruction, step[1].instruction))
            timing_branched_back(&timing);
    }
    int64_t cycles = timing_summary(&timing).cycles;
    timing_free(&timing);
    free(code);
    return cycles;
}

void recording_free(Recording *recording) {
    array_free(&recording->steps);
    arena_free(&recording->addresses);
}
