// Copies a network in mid-flight. Spare records are treated like live ones: their stale pointers
// are looked up, but never followed.
#include "emu/net/engine/engine.h"

static void copy_pool(Copier *copier, Pool *pool, size_t size) {
    unshare_array(copier, &pool->blocks);
    unshare_array(copier, &pool->spare);
    array_each (block, &pool->blocks)
        *block = copier_note(copier, *block, copy_aligned(copier, *block, POOL_BLOCK, size),
                             POOL_BLOCK * size);
}

static void repoint_hop(Copier *copier, void *record) {
    Hop *hop = record;
    repoint(copier, hop->behind);
    repoint(copier, hop->ahead);
    repoint(copier, hop->front);
    repoint(copier, hop->follower);
    repoint(copier, hop->next_holder);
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
    array_each (spare, &pool->spare)
        repoint(copier, *spare);
    array_each (block, &pool->blocks)
        for (size_t i = 0; i < POOL_BLOCK; i++)
            repoint_record(copier, (char *)*block + i * size);
}

static void repoint_queue(Copier *copier, WormQueue *queue) {
    repoint(copier, queue->first);
    repoint(copier, queue->last);
}

static void copy_agenda(Copier *copier, Agenda *agenda) {
    unshare_array(copier, agenda);
    array_each (appointment, agenda)
        repoint(copier, appointment->subject);
}

static void copy_vertices(Copier *copier, Network *copy) {
    const Topology *topology = copy->topology;
    copy->nodes = copy_block(copier, copy->nodes, topology->node_count, sizeof(Node));
    for (Node *node = copy->nodes; node < copy->nodes + topology->node_count; node++) {
        repoint(copier, node->first_queued);
        repoint(copier, node->last_queued);
        repoint(copier, node->injecting);
        repoint(copier, node->ejecting);
        repoint_queue(copier, &node->resuming);
    }
    copy->junctions = copy_block(copier, copy->junctions, topology->vertex_count, sizeof(Junction));
    for (size_t i = 0; i < topology->vertex_count; i++)
        repoint_queue(copier, &copy->junctions[i].waiting);
}

static void copy_links(Copier *copier, Network *copy, size_t wires) {
    copy->link_flits = copy_block(copier, copy->link_flits, wires, sizeof(uint64_t));
    copy->totals.link_flits = copy->link_flits;
    copy->last_grant = copy_block(copier, copy->last_grant, wires, sizeof(int64_t));
    copy->credits = copy_block(copier, copy->credits, copy->credit_count, sizeof(Agenda));
    for (size_t i = 0; i < copy->credit_count; i++)
        unshare_array(copier, &copy->credits[i]);
    copy->moves = (Hop **)copy_block(copier, (void *)copy->moves, wires, sizeof(Hop *));
    copy->awake = (Wire **)copy_block(copier, (void *)copy->awake, wires, sizeof(Wire *));
    for (size_t i = 0; i < wires; i++) {
        repoint(copier, copy->wires[i].holders);
        repoint(copier, copy->awake[i]);
    }
    repoint(copier, copy->nowhere.holders);
}

Network *network_copy(const Network *network, Copier *copier) {
    size_t wires = wire_slots(network->topology);
    Network *copy = copy_block(copier, network, 1, sizeof *network);
    copy->is_copy = true;
    copy->wires = copy_block(copier, network->wires, wires, sizeof(Wire));
    copier_note(copier, network, copy, sizeof *network);
    copier_note(copier, network->wires, copy->wires, wires * sizeof(Wire));
    copy_pool(copier, &copy->hop_pool, sizeof(Hop));
    copy_pool(copier, &copy->worm_pool, sizeof(Worm));
    copy_pool(copier, &copy->message_pool, sizeof(Message));

    repoint_pool(copier, &copy->hop_pool, sizeof(Hop), repoint_hop);
    repoint_pool(copier, &copy->worm_pool, sizeof(Worm), repoint_worm);
    repoint_pool(copier, &copy->message_pool, sizeof(Message), repoint_message);
    copy_vertices(copier, copy);
    copy_links(copier, copy, wires);
    copy->latest = (Message **)copy_block(copier, (void *)copy->latest, copy->latest_mask + 1,
                                          sizeof(Message *));
    for (size_t i = 0; i <= copy->latest_mask; i++)
        repoint(copier, copy->latest[i]);
    copy_agenda(copier, &copy->starts);
    copy_agenda(copier, &copy->retries);
    copy_agenda(copier, &copy->openings);
    copy_agenda(copier, &copy->circuit_ends);
    copy_agenda(copier, &copy->arrivals);
    repoint_queue(copier, &copy->routing);
    repoint_queue(copier, &copy->dropped);
    repoint_queue(copier, &copy->trees);
    unshare_array(copier, &copy->changed);
    unshare_array(copier, &copy->serving);
    unshare_array(copier, &copy->absorbed);
    unshare_array(copier, &copy->injecting);
    unshare_array(copier, &copy->ejecting);
    unshare_buffer(copier, &copy->trouble_text);
    return copy;
}
