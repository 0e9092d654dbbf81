#include "emu/machine/state.h"

enum { EFFORT_PER_INSTRUCTION = 2, EFFORT_PER_FLIT_HOP = 32 };

static void find_next_tick(Machine *machine) {
    if (!ensure_turn(machine))
        end_run(machine);
}

void machine_start(Machine *machine) {
    size_t count = machine->image->code.count + 1;
    machine->handlers = allocate(count, sizeof *machine->handlers);
    for (size_t i = 0; i < count; i++)
        machine->handlers[i] = machine->steps[i].operation.handler;
    begin_run(machine);
    find_next_tick(machine);
}

void machine_set_trap(Machine *machine, uint32_t instruction, bool is_set) {
    Step *step = &machine->steps[instruction];
    if (is_set)
        step_set_handler(step, HANDLER_YIELD, NULL);
    else
        step_set_handler(step, machine->handlers[instruction],
                         &machine->sanitizer.plan->checks[instruction]);
}

static void listen_to(Machine *machine, Node *node, Hearing hearing) {
    node->listener = hearing.events;
    node->stops_at_stores = true;
    node->watched = hearing.stores ? hearing.watched : NOWHERE;
    machine->options.store_listener = hearing.stores;
    node->listener_context = machine->options.store_context = hearing.context;
}

uint64_t machine_advance(Machine *machine, uint64_t most, const Hearing *hearing) {
    Node *node = machine->running.node;
    uint32_t first = node->next;
    bool trapped = machine->steps[first].operation.handler != machine->handlers[first];
    if (hearing)
        listen_to(machine, node, *hearing);
    if (trapped)
        machine_set_trap(machine, first, false);
    uint64_t ticks = continue_turn(machine, trapped ? 1 : most);
    if (trapped)
        machine_set_trap(machine, first, true);
    if (hearing)
        listen_to(machine, node, (Hearing){0});
    find_next_tick(machine);
    return ticks;
}

const RunResult *machine_result(const Machine *machine) {
    return machine->has_ended ? &machine->result : NULL;
}

Thread machine_running(const Machine *machine) {
    return machine->has_ended ? machine->stopped : thread_of(machine, machine->running.node);
}

Node *machine_thread(const Machine *machine, Thread thread) {
    return thread.is_handler ? machine->stations[thread.node].handler
                             : &machine->nodes[thread.node];
}

Thread machine_storage_thread(const Machine *machine, uint32_t node) {
    return (Thread){node, machine->running.letter && machine->running.node->id == node};
}

Core *machine_storage(const Machine *machine, uint32_t node) {
    return &machine_thread(machine, machine_storage_thread(machine, node))->core;
}

NodeState machine_node_state(const Machine *machine, uint32_t node, uint32_t *awaited) {
    if (awaited)
        *awaited = machine->stations[node].awaited;
    return machine->stations[node].state;
}

const Diagnostics *machine_diagnostics(const Machine *machine) {
    return &machine->result.diagnostics;
}

uint64_t machine_effort(const Machine *machine) {
    uint64_t hops = machine->network ? network_totals(machine->network).flit_hops : 0;
    return machine->work + (machine->instructions + machine->generated) * EFFORT_PER_INSTRUCTION +
           hops * EFFORT_PER_FLIT_HOP;
}
