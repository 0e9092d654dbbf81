// Which instruction last wrote an element. The past is searched, so a run keeps no record of it.
#include "emu/debug/debugger.h"

enum { WORD_BITS = 64 };

// Bytes of memory, elements of a register, or where those are packed bits of them all.
typedef struct {
    Register id;
    uint64_t first, size;
} Extent;

typedef struct {
    Debugger *debugger;
    Location element;
    Extent extent;
} Inquiry;

static bool service_reaches(const Core *core, const Description *instruction, uint64_t index) {
    switch (instruction->service) {
    case SERVICE_REDUCE: return core_scalar(core, instruction->b) == core->node_id;
    case SERVICE_MULTICAST:
        return core->node_id < WORD_BITS &&
               (core_scalar(core, instruction->b) >> core->node_id & 1);
    case SERVICE_CONVOLVE: return index + core_scalar(core, instruction->c) <= core_length(core);
    default: return true;
    }
}

static Extent extent_of(const Core *core, Location location) {
    unsigned bits = item_bits(location.type);
    if (register_is_packed(core->image, location.id))
        return (Extent){REGISTER_V0, packed_position(core, location.id, bits, location.first),
                        location.count * bits};
    return (Extent){location.id, location.first,
                    location.count * (location.id == IN_MEMORY ? item_size(location.type) : 1)};
}

static bool overlaps(Extent a, Extent b) {
    return a.id == b.id && a.first < b.first + b.size && b.first < a.first + a.size;
}

static uint32_t packed_count(const Core *core, Register mask) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < core_length(core); i++)
        count += (uint32_t)register_read(core, mask, ITEM_BIT, i);
    return count;
}

static bool reaches_bits(const Core *core, uint32_t index, Extent bits) {
    Description instruction = image_describe_in(core->image, index, core->effect.mode);
    RegisterSpan span = instruction.writes[0];
    uint64_t first = packed_position(core, span.first, 1, 0);
    uint64_t size = packed_position(core, REGISTER_V0, 64, core->mvl) * span.count;
    if (!overlaps(bits, (Extent){REGISTER_V0, first, size}))
        return false;
    uint64_t at = (bits.first - first) % (size / (instruction.fields ? instruction.fields : 1));
    uint32_t length = instruction.reach == REACH_PACKED  ? packed_count(core, instruction.b)
                      : instruction.reach == REACH_FIRST ? core_length(core) > 0
                                                         : core_length(core);
    for (uint64_t i = at / span.bits; i < length && i * span.bits < at + bits.size; i++)
        if (instruction.reach != REACH_ACTIVE || mask_has(core_mask(core), i))
            return true;
    return instruction.reach == REACH_ALL;
}

// Whether an instruction that is about to write a register will write this element of it.
static bool reaches(const Core *core, const Description *instruction, Register id, uint64_t index) {
    if (!register_has_elements(id))
        return true;
    uint32_t length = core_length(core);
    switch (instruction->reach) {
    case REACH_ALL: return true;
    case REACH_WORD: return index < WORD_BITS;
    case REACH_PAIRS: return index < length - length % 2;
    case REACH_PACKED: return index < mask_count(core_mask(core), length);
    default:
        return index < length && service_reaches(core, instruction, index) &&
               (instruction->reach == REACH_LENGTH || mask_has(core_mask(core), index));
    }
}

static bool is_set_by_messages(const Image *image, Thread thread, Register id) {
    const Isa *isa = image_isa(image);
    return thread.is_handler && (id == isa->handler_value || id == isa->handler_sender);
}

static bool owns(const Inquiry *inquiry, Thread thread) {
    Thread focus = inquiry->debugger->focus;
    return inquiry->element.id == IN_MEMORY ? thread.node == focus.node
                                            : same_thread(thread, focus);
}

static bool probe(void *context, Cursor *cursor, uint64_t until, Hit *hit) {
    Inquiry *inquiry = context;
    History *history = &inquiry->debugger->history;
    const Image *image = inquiry->debugger->image;
    Location element = inquiry->element;
    const Change *change = history_change_at(history, cursor->position);
    Thread thread = change ? change->at.thread : machine_running(cursor->machine);
    if (change || !owns(inquiry, thread) || hit->instruction == image->code.count) {
        history_advance(history, cursor, until, NULL);
        hit->kind = WRITER_USER;
        return change && owns(inquiry, thread) &&
               overlaps(inquiry->extent,
                        extent_of(machine_storage(cursor->machine, 0), change->location));
    }
    if (element.id == IN_MEMORY) {
        Stores stores = history_watch(history, cursor, until, location_bytes(element));
        *hit = (Hit){cursor->position - 1, stores.instruction, WRITER_INSTRUCTION};
        return !range_is_empty(stores.bytes);
    }
    Description instruction = image_describe(image, hit->instruction);
    if (!may_write(image, hit->instruction, element.id)) {
        history_advance(history, cursor, until, NULL);
        hit->kind = WRITER_MESSAGE;
        return instruction.service == SERVICE_END_HANDLER &&
               is_set_by_messages(image, thread, element.id);
    }
    const Node *node = machine_thread(cursor->machine, thread);
    uint64_t executed = node->executed;

    bool is_reached = register_is_packed(image, element.id)
                          ? reaches_bits(&node->core, hit->instruction, inquiry->extent)
                          : reaches(&node->core, &instruction, element.id, element.first);
    history_advance(history, cursor, until, NULL);
    hit->kind = WRITER_INSTRUCTION;
    return is_reached && node->executed != executed;
}

static bool accept_first(void *context, Hit hit) {
    (void)context, (void)hit;
    return true;
}

static bool note_schedule(void *context, const Event *event) {
    ((Writer *)context)->schedule = event->schedule;
    return true;
}

static Writer describe_hit(Debugger *debugger, Location element, Hit hit) {
    Cursor cursor = history_cursor(&debugger->history, hit.position);
    Thread thread = machine_running(cursor.machine);
    Writer writer = {(WriterKind)hit.kind, hit.instruction, thread.is_handler,
                     .before = location_read((Scope){cursor.machine, debugger->focus}, element, 0)};
    // A network instruction's last tick may have no event.
    writer.schedule.start = timing_now(&machine_thread(cursor.machine, thread)->timing);
    history_advance(&debugger->history, &cursor, hit.position + 1,
                    &(Hearing){.events = note_schedule, .context = &writer});
    machine_destroy(cursor.machine);
    return writer;
}

Writer debugger_writer(Debugger *debugger, Location element) {
    if (register_is_packed(debugger->image, element.id))
        element = location_fixed(debugger_scope(debugger), element);
    Inquiry inquiry = {debugger, element, extent_of(&debugger_node(debugger)->core, element)};
    FREED_BY(instructions_free) Instructions traps = {0};
    for (uint32_t i = 0; element.id != IN_MEMORY && i < debugger->image->code.count; i++) {
        if (may_write(debugger->image, i, element.id) ||
            image_describe(debugger->image, i).service == SERVICE_END_HANDLER)
            array_push(&traps, i);
    }
    Hit hit = {0};
    SearchOutcome outcome = SEARCH_EXHAUSTED;
    if (element.id == IN_MEMORY || traps.count || debugger->history.changes.count)
        outcome = history_search(&debugger->history,
                                 &(Search){&traps, &inquiry, NULL, probe, accept_first}, &hit);

    if (outcome == SEARCH_FOUND)
        return describe_hit(debugger, element, hit);
    return (Writer){outcome == SEARCH_INTERRUPTED ? WRITER_INTERRUPTED
                    : is_set_by_messages(debugger->image, debugger->focus, element.id)
                        ? WRITER_MESSAGE
                        : WRITER_NONE};
}
