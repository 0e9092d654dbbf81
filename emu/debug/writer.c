// Which instruction last wrote an element. The past is searched, so a run keeps no record of it.
#include "emu/debug/debugger.h"

enum { MASK_BITS_IN_REGISTER = 64 };

typedef struct {
    Debugger *debugger;
    Location element;
    bool was_stored;
    Schedule schedule;
} Inquiry;

static uint64_t active_elements(const Core *core) {
    uint64_t count = 0;
    for (uint32_t i = 0; i < core_length(core); i++)
        count += core->vectors[REGISTER_VM][i];
    return count;
}

// Whether an instruction that is about to write a register will write this element of it.
static bool reaches(const Core *core, const Instruction *instruction, Register id, uint64_t index) {
    RegisterUse use = instruction_registers(instruction);
    if (!holds_elements(id) || instruction->opcode == OP_CVM)
        return true;
    if (!instruction_is_vector(instruction))
        return index < MASK_BITS_IN_REGISTER;
    if (index >= core_length(core))
        return false;
    if (instruction_is_shuffle(instruction))
        return index < core_length(core) - core_length(core) % 2;
    if (instruction->opcode == OP_CVI)
        return index < active_elements(core);
    if (instruction->opcode == OP_REDUCEV)
        return core->scalars[use.b] == core->node_id;
    if (instruction->opcode == OP_MCASTV)
        return core->node_id < MASK_BITS_IN_REGISTER && (core->scalars[use.b] >> core->node_id & 1);
    if (instruction->opcode == OP_CONV && index + core->scalars[use.c] > core_length(core))
        return false;
    return id == REGISTER_VM || instruction_uses_network(instruction) ||
           core->vectors[REGISTER_VM][index];
}

static bool overlaps(Location element, Register id, uint64_t first, uint64_t size) {
    uint64_t own_size = id == IN_MEMORY ? item_size(element.type) : 1;
    return element.id == id && first < element.first + own_size && element.first < first + size;
}

static void note_store(void *context, uint32_t node, uint32_t instruction, uint64_t address,
                       uint64_t size) {
    (void)node, (void)instruction;
    Inquiry *inquiry = context;
    inquiry->was_stored |= overlaps(inquiry->element, IN_MEMORY, address, size);
}

static bool is_set_by_messages(Thread thread, Register id) {
    return thread.is_handler && (id == REGISTER_HANDLER_VALUE || id == REGISTER_HANDLER_SENDER);
}

static bool owns(const Inquiry *inquiry, Thread thread) {
    Thread focus = inquiry->debugger->focus;
    return inquiry->element.id == IN_MEMORY ? thread.node == focus.node
                                            : same_thread(thread, focus);
}

static bool may_write(const Inquiry *inquiry, const Instruction *instruction) {
    Register id = inquiry->element.id;
    return id == IN_MEMORY ? may_store(instruction) : writes_register(instruction, id);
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
               overlaps(element, change->location.id, change->location.first,
                        location_element(change->location, change->location.count).first -
                            change->location.first);
    }
    const Instruction *instruction = &image->code.items[hit->instruction];
    if (!may_write(inquiry, instruction)) {
        history_advance(history, cursor, until, NULL);
        hit->kind = WRITER_MESSAGE;
        return instruction->opcode == OP_RETAM && is_set_by_messages(thread, element.id);
    }
    const Node *node = machine_thread(cursor->machine, thread);
    uint64_t executed = node->executed;
    bool in_memory = element.id == IN_MEMORY;
    bool is_reached = !in_memory && reaches(&node->core, instruction, element.id, element.first);
    inquiry->was_stored = false;
    history_advance(history, cursor, until,
                    in_memory ? &(Hearing){.stores = note_store, .context = inquiry} : NULL);
    hit->kind = WRITER_INSTRUCTION;
    return inquiry->was_stored || (is_reached && node->executed != executed);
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
    Inquiry inquiry = {debugger, element};
    Traps traps = {0};
    for (uint32_t i = 0; i < debugger->image->code.count; i++) {
        const Instruction *instruction = &debugger->image->code.items[i];
        if (may_write(&inquiry, instruction) || instruction->opcode == OP_RETAM)
            array_push(&traps, i);
    }
    Hit hit = {0};
    SearchOutcome outcome = SEARCH_EXHAUSTED;
    if (traps.count || debugger->history.changes.count)
        outcome = history_search(&debugger->history,
                                 &(Search){&traps, &inquiry, NULL, probe, accept_first}, &hit);
    array_free(&traps);
    if (outcome == SEARCH_FOUND)
        return describe_hit(debugger, element, hit);
    return (Writer){outcome == SEARCH_INTERRUPTED                     ? WRITER_INTERRUPTED
                    : is_set_by_messages(debugger->focus, element.id) ? WRITER_MESSAGE
                                                                      : WRITER_NONE};
}
