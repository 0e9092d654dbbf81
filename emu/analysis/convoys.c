#include "emu/analysis/convoys.h"

#include "emu/config/chain_pairs.h"

static void trim_span(RegisterSpan *span, int64_t elements, const Settings *settings) {
    int64_t register_bits = settings->mvl * LANE_BITS;
    int64_t reached = (elements * span->bits + register_bits - 1) / register_bits;
    if (span->bits && reached < span->count)
        span->count = (uint8_t)reached;
}

Description describe_event(const Image *image, const Settings *settings, const Event *event) {
    if (event->schedule.kind != SCHEDULED_VECTOR)
        return image_describe(image, event->instruction);
    Description described = image_describe_in(image, event->instruction, event->schedule.mode);
    if (described.fields > 1)
        return described;
    for (size_t place = described.reads_anywhere ? READ_B : READ_A; place < MOST_READS; place++)
        trim_span(&described.reads[place],
                  event->length + (place == READ_A ? later(described.slide, 0) : 0), settings);
    trim_span(described.writes, event->length, settings);
    return described;
}

size_t convoy_blocker(const Image *image, const Settings *settings, const Trace *strip,
                      Convoy convoy) {
    size_t last = convoy.first + convoy.count - 1;
    const Schedule *next = &strip->events.items[last + 1].schedule;
    for (size_t i = last + 1; i-- > convoy.first;) {
        const Event *member = &strip->events.items[i];
        Description instruction = describe_event(image, settings, member);
        bool reads = instruction_reads(&instruction, next->break_register);
        bool writes = instruction_writes(&instruction, next->break_register);
        if (next->convoy_break == CONVOY_UNIT              ? member->schedule.unit == next->unit
            : next->convoy_break == CONVOY_DEPENDENCE      ? writes
            : next->convoy_break == CONVOY_SOURCE_REGISTER ? reads && !writes
                                                           : reads || writes)
            return i;
    }
    return last;
}

// For a pair that the machine allows to chain.
static LinkOutcome judge_times(const Settings *settings, const Schedule *producer,
                               const Schedule *consumer, bool overwrites) {
    if (settings->overlap != OVERLAP_FREE && producer->convoy != consumer->convoy)
        return settings->register_conflicts && overwrites ? LINK_REGISTER_CONFLICT
                                                          : LINK_OTHER_CONVOY;
    if (consumer->start < producer->done || consumer->start == producer->first_result)
        return LINK_CHAINED;
    if (settings->register_conflicts && overwrites)
        return LINK_REGISTER_CONFLICT;
    if (consumer->wait == WAIT_UNIT || consumer->wait == WAIT_SWITCH ||
        (consumer->wait == WAIT_MISSED_SLOT && consumer->unit == producer->unit &&
         consumer->pipeline == producer->pipeline))
        return LINK_UNIT_CONFLICT;
    if (consumer->wait == WAIT_REGISTER)
        return LINK_SHARED_REGISTER;
    return consumer->wait == WAIT_MISSED_SLOT ? LINK_MISSED_SLOT : LINK_ALREADY_DONE;
}

static LinkOutcome judge(const Image *image, const Settings *settings, const Event *producer,
                         const Event *consumer, Register id) {
    Description reader = describe_event(image, settings, consumer);
    Description writer = describe_event(image, settings, producer);
    ChainPairs pairs = chain_pairs_of(settings->chain_pairs);
    if (!register_has_elements(id))
        return LINK_SCALAR_RESULT;
    if (settings->chaining == CHAINING_NONE)
        return LINK_NO_CHAINING;
    if (spans_hold(&reader.reads[READ_MASK], 1, id) && timing_skips_elements(&reader, settings))
        return LINK_WHOLE_MASK;
    bool is_packed = isa_packs_elements(image_isa(image));
    if (is_packed && reader.reads_anywhere && spans_hold(&reader.reads[READ_A], 1, id))
        return LINK_WHOLE_SOURCE;
    if (is_packed && (writer.reduction || writer.reach == REACH_PACKED))
        return LINK_RESULT_AT_END;
    if (!pair_chains(&pairs, writer.unit_class, reader.unit_class))
        return LINK_UNLISTED_PAIR;
    return judge_times(settings, &producer->schedule, &consumer->schedule,
                       instruction_writes(&reader, id));
}

static size_t next_towards(const Image *image, size_t at, size_t to) {
    Description flow = image_describe_flow_after(image, at);
    return at >= to && flow.has_target && flow.target <= to ? flow.target : at + 1;
}

// The trace has no scalars, so those between two of its events are looked for in the code, along
// the path that takes only the branches needed to get from one to the other. What they write has no
// vector producer any more.
static void forget_replaced(const Image *image, size_t from, size_t to, const Event **writers) {
    for (size_t at = next_towards(image, from, to); at != to && at < image->code.count;
         at = next_towards(image, at, to)) {
        Description instruction = image_describe(image, at);
        if (!instruction.is_vector)
            writers[instruction.written] = NULL;
    }
}

// Two operands that missed their slots together did so because the slots differ.
static void compare_slots(const Event *events, Link *links, size_t count) {
    for (size_t i = 0; i < count; i++)
        for (size_t j = 0; j < count && links[i].outcome == LINK_MISSED_SLOT; j++) {
            const Schedule *own = &events[links[i].producer].schedule;
            const Schedule *other = &events[links[j].producer].schedule;
            if (other->first_result != own->first_result && other->done > own->first_result) {
                links[i].outcome = LINK_UNEQUAL_SLOTS;
                links[i].other_slot = other->first_result;
            }
        }
}

// A stream's sources are not in the trace, so it is matched by its address registers.
static bool reads_what_was_stored(const Image *image, const Event *store, const Event *reader,
                                  const Description *reading) {
    bool is_stream = reading->access == ACCESS_STREAM;
    bool overlaps = store->low <= reader->high && reader->low <= store->high;
    if (!store->accesses || !(is_stream || (reading->unit_class == CLASS_LOAD && overlaps)))
        return false;
    Description writing = image_describe(image, store->instruction);
    Register base = writing.access == ACCESS_STREAM ? writing.stored : writing.a;
    return writing.unit_class != CLASS_LOAD &&
           (!is_stream || reading->a == base || reading->b == base);
}

static void add_memory_link(const Image *image, const Event *events, const Event *reader,
                            Links *links) {
    enum { FARTHEST = 200 };
    Description reading = image_describe(image, reader->instruction);
    for (const Event *store = reader;
         reader->accesses && store > events && reader - store < FARTHEST;)
        if (reads_what_was_stored(image, --store, reader, &reading)) {
            array_push(links, (Link){(size_t)(store - events), (size_t)(reader - events),
                                     REGISTER_SINK, LINK_THROUGH_MEMORY});
            return;
        }
}

static void note_writer(const Event **writers, const Description *instruction, const Event *event) {
    writers[instruction->written] = event;
    for (size_t i = 1; register_is_v(instruction->written) && i < instruction->writes[0].count; i++)
        writers[instruction->written + i] = event;
}

// Neighbouring registers from one writer are one link.
static bool continues_link(const Event *const *writers, const Description *reader, Register id) {
    return register_is_v(id) && id != REGISTER_V0 && writers[id - 1] == writers[id] &&
           instruction_reads(reader, id - 1);
}

void find_links(const Image *image, const Settings *settings, const Trace *strip, Links *links) {
    const Event *writers[REGISTER_COUNT] = {NULL};
    const Event *events = strip->events.items;
    array_each (event, &strip->events) {
        Description instruction = describe_event(image, settings, event);
        // The first step reads the operands, and the last receive gives the result.
        if (event > events && is_next_step(event - 1, event)) {
            if (event->sender_event != NO_EVENT)
                note_writer(writers, &instruction, event);
            continue;
        }
        if (event > events)
            forget_replaced(image, event[-1].instruction, event->instruction, writers);
        size_t first = links->count;
        for (size_t place = 0; place <= REGISTER_VM; place++) {
            Register id = (Register)place;
            const Event *writer = writers[id];
            if (writer && writer->instruction != event->instruction &&
                instruction_reads(&instruction, id) && !continues_link(writers, &instruction, id))
                array_push(links, (Link){(size_t)(writer - events), (size_t)(event - events), id,
                                         judge(image, settings, writer, event, id)});
        }
        if (links->count > first)
            compare_slots(events, &links->items[first], links->count - first);
        add_memory_link(image, events, event, links);
        note_writer(writers, &instruction, event);
    }
}
