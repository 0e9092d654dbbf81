// Says why a machine of many nodes can go no further.
#include "emu/machine/state.h"

#include <inttypes.h>

enum { NODES_DESCRIBED = 8 };

// node_count if all have halted.
static uint32_t first_waiting_node(const Machine *machine) {
    uint32_t id = 0;
    while (id < machine->node_count && machine->stations[id].state == NODE_HALTED)
        id++;
    return id;
}

void report_network_trouble(Machine *machine, NetworkState state) {
    uint32_t waiting = first_waiting_node(machine);
    stop_machine(machine, &machine->nodes[waiting < machine->node_count ? waiting : 0],
                 state == NETWORK_DEADLOCK ? STATUS_DEADLOCK : STATUS_LIMIT,
                 state == NETWORK_DEADLOCK ? "network deadlock at cycle %" PRId64
                                             ": packets wait for each other's channels"
                                           : "network livelock at cycle %" PRId64
                                             ": a packet keeps moving and never arrives",
                 network_now(machine->network));
    machine->result.network_trouble = state == NETWORK_DEADLOCK ? "deadlock" : "livelock";
    diagnose_detail(&machine->result.diagnostics, network_trouble(machine->network));
}

static void describe_wait(const Machine *machine, uint32_t id, Buffer *out) {
    const Station *station = &machine->stations[id];
    Place place = image_place(machine->image, machine->nodes[id].next);
    buffer_printf(out, "node %u waits at %s:%u for ", id, place.file, place.line);
    if (station->state == NODE_GATED)
        buffer_add(out, "the others to reach the barrier\n");
    else
        buffer_printf(out, "node %u, which %s\n", station->awaited,
                      machine->stations[station->awaited].state == NODE_HALTED ? "has halted"
                                                                               : "is waiting too");
}

static void report_disagreement(Machine *machine) {
    const Collective *first = &machine->agreement.first, *second = &machine->agreement.second;
    Node *node = &machine->nodes[second->exchange.node];
    Place place = image_place(machine->image, first->instruction);
    node->next = second->instruction;
    stop_machine(machine, node, STATUS_FAULT, "this %s differs from that of node %u, at %s:%u",
                 first->exchange.service == SERVICE_ROUTE ? "function" : "root",
                 first->exchange.node, place.file, place.line);
    diagnose_hint(&machine->result.diagnostics, "every node must name the same one");
}

void report_waiting_nodes(Machine *machine) {
    uint32_t first = first_waiting_node(machine);
    bool any_waits = first < machine->node_count;
    if (machine->agreement.broken && (any_waits || machine->post.letters)) {
        report_disagreement(machine);
        return;
    }
    if (!any_waits)
        return;
    stop_machine(machine, &machine->nodes[first], STATUS_DEADLOCK,
                 "deadlock: this waits for a message that nobody sends");
    FREED_BY(buffer_free) Buffer waits = {0};
    uint32_t waiting = 0;
    for (uint32_t id = first; id < machine->node_count; id++)
        if (machine->stations[id].state != NODE_HALTED && waiting++ < NODES_DESCRIBED)
            describe_wait(machine, id, &waits);
    if (waiting > NODES_DESCRIBED)
        buffer_printf(&waits, "and %u more nodes wait\n", waiting - NODES_DESCRIBED);
    diagnose_detail(&machine->result.diagnostics, buffer_text(&waits));
}
