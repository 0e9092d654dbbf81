#include "emu/analysis/cause.h"

#include "emu/analysis/convoys.h"

static bool holds_part(const Schedule *now, const Schedule *then, const Description *older) {
    bool writes = instruction_writes(older, now->wait_register);
    if (now->wait != WAIT_OVERWRITE)
        return writes && (is_writing_at(then, now->start) ||
                          (now->wait != WAIT_CHAIN && then->done == now->start));
    return (writes && is_writing_at(then, now->first_result)) ||
           (instruction_reads(older, now->wait_register) && then->start <= now->first_result &&
            now->first_result <= then->last_issue);
}

static bool holds_register(const Image *image, const Settings *settings, const Schedule *now,
                           const Event *older) {
    const Schedule *then = &older->schedule;
    Description instruction = describe_event(image, settings, older);
    bool vector = then->kind == SCHEDULED_VECTOR;
    Register id = now->wait_register;
    if (waits_for_part(image, now))
        return vector && holds_part(now, then, &instruction);
    bool reads = instruction_reads(&instruction, id);
    bool writes = instruction_writes(&instruction, id);
    if (now->wait == WAIT_OVERWRITE)
        return vector && ((writes && then->first_result == now->first_result) ||
                          (reads && then->start == now->first_result));
    if (now->wait == WAIT_REGISTER)
        return vector && then->done == now->start && (reads || writes);
    return writes && now->start == (now->wait == WAIT_CHAIN ? then->first_result : then->done) &&
           (then->kind != SCHEDULED_EMPTY || (!register_has_elements(id) && id != REGISTER_VLR));
}

static int64_t frees_unit_at(const Settings *settings, const Schedule *then) {
    if (then->kind != SCHEDULED_VECTOR)
        return then->start + 1;
    return (settings->unit_held_until == HELD_UNTIL_DONE ? then->done : then->last_issue + 1) +
           settings->dead_time;
}

// What reads waits for a store to finish, and what writes waits for any access to start. An event
// has the range of neither a stream's sources nor a layer's.
static bool holds_memory(const Image *image, const Event *event, const Event *older) {
    const Schedule *then = &older->schedule;
    int64_t start = event->schedule.start;
    if (then->kind == SCHEDULED_EMPTY || (then->done != start && then->start != start))
        return false;
    Access access = image_describe(image, event->instruction).access;
    Access before = image_describe(image, older->instruction).access;
    bool is_layer = event->schedule.unit == UNIT_ARRAY;
    bool may_meet = is_layer || then->unit == UNIT_ARRAY || access == ACCESS_STREAM ||
                    before == ACCESS_STREAM ||
                    (event->low <= older->high && older->low <= event->high);
    bool reads = is_layer || access == ACCESS_LOAD || access == ACCESS_STREAM;
    bool writes = !is_layer && access != ACCESS_LOAD;
    return may_meet &&
           ((reads && older->accesses && before != ACCESS_LOAD && then->done == start) ||
            (writes && (older->accesses || then->unit == UNIT_ARRAY) && then->start == start));
}

static bool is_cause(const Image *image, const Settings *settings, const Event *event,
                     const Event *older) {
    const Schedule *now = &event->schedule;
    const Schedule *then = &older->schedule;
    bool vector = then->kind == SCHEDULED_VECTOR;
    switch ((Wait)now->wait) {
    case WAIT_QUEUE: return vector && then->unit == now->unit && then->start == now->start;
    case WAIT_STRIP: return takes_time(older) && then->done == now->start - settings->tloop;
    case WAIT_CONVOY: return takes_time(older) && then->done == now->start;
    case WAIT_SUMMED: return vector && then->first_result == now->start;
    case WAIT_UNPIPELINED: return then->kind == SCHEDULED_SCALAR && then->done == now->start;
    case WAIT_UNIT:
        return takes_time(older) && then->unit == now->unit && then->pipeline == now->pipeline &&
               (vector || now->unit == UNIT_ARITH) && frees_unit_at(settings, then) == now->start;
    case WAIT_COPROCESSOR: return vector && then->unit == now->unit;
    case WAIT_SWITCH:
        return takes_time(older) && then->unit == UNIT_ARITH &&
               then->done == now->start - settings->switch_time;
    case WAIT_MEMORY_ORDER: return holds_memory(image, event, older);
    default: return holds_register(image, settings, now, older);
    }
}

static bool is_for_an_instruction(Wait wait) {
    return wait != WAIT_ISSUE && wait != WAIT_TLOOP && wait != WAIT_ELEMENT && wait != WAIT_BANK &&
           wait != WAIT_NETWORK && wait != WAIT_HANDLERS;
}

const Event *find_cause(const Image *image, const Settings *settings, const Event *oldest,
                        const Event *event) {
    if (!is_for_an_instruction(event->schedule.wait))
        return NULL;
    for (const Event *older = event; older > oldest;)
        if (is_cause(image, settings, event, --older))
            return older;
    return NULL;
}
