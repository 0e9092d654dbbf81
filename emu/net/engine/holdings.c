// A network's heap blocks, listed once to copy it in mid-flight and to free it (holder.h). Spare
// records are copied like live ones: their stale pointers are looked up, but never followed.
#include "emu/net/engine/engine.h"

static void *hold_noted(Holder *holder, void *block, size_t bytes) {
    return copier_note(&holder->copier, block, hold_block(holder, block, bytes, true), bytes);
}

static void hold_pool(Holder *holder, Pool *pool, size_t size) {
    hold_array(holder, &pool->blocks);
    array_each (block, &pool->blocks)
        *block = hold_noted(holder, *block, POOL_BLOCK * size);
}

static void hold_network(Network *network, Holder *holder) {
    size_t wires = wire_slots(network->topology);
    hold_pool(holder, &network->hop_pool, sizeof(Hop));
    hold_pool(holder, &network->worm_pool, sizeof(Worm));
    hold_pool(holder, &network->message_pool, sizeof(Message));
    network->wires = hold_noted(holder, network->wires, wires * sizeof(Wire));
    hold_items(holder, network->nodes, network->topology->node_count);
    hold_items(holder, network->junctions, network->topology->vertex_count);
    hold_items(holder, network->latest, network->latest_mask + 1);
    hold_items(holder, network->link_flits, wires);
    hold_items(holder, network->last_grant, wires);
    hold_items(holder, network->awake, wires);
    hold_items(holder, network->moves, wires);
    hold_items(holder, network->headers, wires);
    hold_items(holder, network->tails, wires);
    hold_items(holder, network->credits, wires);
    for (size_t i = 0; network->credits && i < wires; i++)
        hold_array(holder, &network->credits[i]);
    for (int kind = 0; kind < DUE_KINDS; kind++)
        hold_array(holder, &network->due[kind]);
    hold_array(holder, &network->changed);
    hold_array(holder, &network->serving);
    hold_array(holder, &network->absorbed);
    hold_array(holder, &network->injecting);
    hold_array(holder, &network->ejecting);
    hold_buffer(holder, &network->trouble_text);
}

static void repoint_ring(Copier *copier, Ring *ring) {
    repoint(copier, ring->next);
    repoint(copier, ring->previous);
}

static void repoint_hop(Copier *copier, void *record) {
    Hop *hop = record;
    repoint_ring(copier, &hop->ring);
    repoint(copier, hop->behind);
    repoint(copier, hop->ahead);
    repoint(copier, hop->front);
    repoint(copier, hop->follower);
    repoint(copier, hop->wire);
    repoint(copier, hop->worm);
}

static void repoint_worm(Copier *copier, void *record) {
    Worm *worm = record;
    repoint_hop(copier, &worm->source);
    repoint_hop(copier, &worm->sink);
    repoint(copier, worm->next);
    repoint(copier, worm->next_injecting);
    repoint(copier, worm->branches);
    repoint(copier, worm->sibling);
    repoint(copier, worm->message);
}

static void repoint_message(Copier *copier, void *record) {
    Message *message = record;
    repoint(copier, message->given.payload);
    repoint(copier, message->next);
    repoint(copier, message->successor);
    repoint(copier, message->branches);
    repoint(copier, message->companion);
}

static void repoint_pool(Copier *copier, Pool *pool, size_t size,
                         void (*repoint_record)(Copier *copier, void *record)) {
    repoint(copier, pool->spare);
    array_each (block, &pool->blocks)
        for (size_t i = 0; i < POOL_BLOCK; i++)
            repoint_record(copier, (char *)*block + i * size);
}

static void repoint_queue(Copier *copier, WormQueue *queue) {
    repoint(copier, queue->first);
    repoint(copier, queue->last);
}

static void repoint_network(Copier *copier, Network *copy) {
    repoint_pool(copier, &copy->hop_pool, sizeof(Hop), repoint_hop);
    repoint_pool(copier, &copy->worm_pool, sizeof(Worm), repoint_worm);
    repoint_pool(copier, &copy->message_pool, sizeof(Message), repoint_message);
    repoint_hop(copier, &copy->nobody);
    for (Node *node = copy->nodes; node < copy->nodes + copy->topology->node_count; node++) {
        repoint(copier, node->first_queued);
        repoint(copier, node->last_queued);
        repoint(copier, node->injecting);
        repoint(copier, node->ejecting);
        repoint_queue(copier, &node->resuming);
    }
    for (size_t i = 0; i < copy->topology->vertex_count; i++)
        repoint_queue(copier, &copy->junctions[i].waiting);
    for (size_t i = 0; i < wire_slots(copy->topology); i++)
        repoint_ring(copier, &copy->wires[i].holders);
    for (Wire **wire = copy->awake; wire < copy->awake_end; wire++)
        repoint(copier, *wire);
    for (size_t i = 0; i <= copy->latest_mask; i++)
        repoint(copier, copy->latest[i]);
    for (int kind = 0; kind < DUE_KINDS; kind++)
        array_each (appointment, &copy->due[kind])
            repoint(copier, appointment->subject);
    repoint_queue(copier, &copy->routing);
    repoint_queue(copier, &copy->trees);
    repoint_queue(copier, &copy->deferring);
}

Network *network_copy(Network *network, Holder *holder) {
    Network *copy = hold_noted(holder, network, sizeof *network);
    copy->is_copy = true;
    hold_network(copy, holder);
    copy->awake_end = copy->awake + (network->awake_end - network->awake);
    repoint_network(&holder->copier, copy);
    return copy;
}

void network_destroy(Network *network) {
    if (!network)
        return;
    Holder holder = {.frees = true};
    hold_network(network, &holder);
    holder_finish(&holder);
    if (!network->is_copy)
        router_destroy(network->router);
    free(network);
}
