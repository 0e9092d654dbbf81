// Why each convoy of a strip ended, and why each dependent pair did or did not chain.
#pragma once

#include "emu/machine/trace.h"

// The instruction as it ran: in its true mode, and without the registers that VL does not reach.
Description describe_event(const Image *image, const Settings *settings, const Event *event);

// The member of the convoy that kept out the next instruction, which is event `first + count`.
size_t convoy_blocker(const Image *image, const Settings *settings, const Trace *strip,
                      Convoy convoy);

typedef enum {
    LINK_CHAINED,
    LINK_NO_CHAINING,
    LINK_UNLISTED_PAIR,
    LINK_WHOLE_MASK,
    LINK_WHOLE_SOURCE,
    LINK_SCALAR_RESULT,
    LINK_RESULT_AT_END,
    LINK_OTHER_CONVOY,
    LINK_REGISTER_CONFLICT,
    LINK_UNIT_CONFLICT,
    LINK_SHARED_REGISTER,
    LINK_UNEQUAL_SLOTS,
    LINK_MISSED_SLOT,
    LINK_THROUGH_MEMORY,
    LINK_ALREADY_DONE,
} LinkOutcome;

typedef struct {
    size_t producer, consumer; // events
    Register id;               // REGISTER_SINK for memory
    LinkOutcome outcome;
    int64_t other_slot; // for LINK_UNEQUAL_SLOTS
} Link;

typedef ARRAY(Link) Links;

// `strip` is a trace of vector instructions.
void find_links(const Image *image, const Settings *settings, const Trace *strip, Links *links);

// A network instruction has an event for each of its steps, which are its sends and receives.
// Whether `event` is the step after `previous`; a loop would have put a branch between them.
static inline bool is_next_step(const Event *previous, const Event *event) {
    return event->instruction == previous->instruction && event->number == previous->number + 1 &&
           event->schedule.kind == SCHEDULED_VECTOR && event->schedule.unit == UNIT_NET;
}
