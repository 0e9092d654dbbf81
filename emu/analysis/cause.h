// Which older instruction a wait was for. A start names the rule that set it, and that rule names a
// time of one older instruction.
#pragma once

#include "emu/machine/trace.h"

// Searches back from `event` as far as `oldest`, through one node's events in program order. Some
// may be missing, since a cause must have the very time that was waited for. NULL if it is missing,
// or the wait was for no one instruction: a busy bank's holder, for one, is not remembered.
const Event *find_cause(const Image *image, const Settings *settings, const Event *oldest,
                        const Event *event);

static inline bool takes_time(const Event *event) {
    return event->schedule.kind == SCHEDULED_VECTOR || event->schedule.kind == SCHEDULED_SCALAR;
}

static inline bool is_writing_at(const Schedule *schedule, int64_t cycle) {
    return schedule->first_result <= cycle && cycle <= schedule->last_result;
}

// Of packed elements, any group of an older instruction may be the one that was waited for.
static inline bool waits_for_part(const Image *image, const Schedule *now) {
    return isa_packs_elements(image_isa(image)) && register_is_v(now->wait_register) &&
           now->wait != WAIT_REGISTER;
}
