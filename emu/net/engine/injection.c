// A node's port into the network. It passes a flit a cycle into its channels, each of which holds
// one worm. The oldest worm with room goes first, so another begins only while all of them are held
// up.
#include "emu/net/engine/engine.h"

static void list_node(Network *network, uint32_t index) {
    Node *node = &network->nodes[index];
    if (!node->is_listed)
        array_push(&network->injecting, index);
    node->is_listed = network->has_injected = true;
}

void resume_worm(Network *network, Worm *worm) {
    queue_append(&network->nodes[worm->position.at].resuming, worm);
    list_node(network, worm->position.at);
}

void start_due_worms(Network *network) {
    while (agenda_next(&network->due[DUE_RETRIES]) <= network->now)
        resume_worm(network, agenda_take(&network->due[DUE_RETRIES]));
    while (agenda_next(&network->due[DUE_STARTS]) <= network->now) {
        Message *message = agenda_take(&network->due[DUE_STARTS]);
        Node *node = &network->nodes[message->given.source];
        *(node->first_queued ? &node->last_queued->next : &node->first_queued) = message;
        node->last_queued = message;
        list_node(network, message->given.source);
    }
}

void worm_has_left(Network *network, Worm *worm) {
    uint32_t index = worm->message->given.source;
    Node *node = &network->nodes[index];
    Worm **slot = &node->injecting;
    while (*slot != worm)
        slot = &(*slot)->next_injecting;
    *slot = worm->next_injecting;
    worm->has_left = true;
    node->leaving--;
    if (--worm->message->worms_at_source == 0)
        node->backlog--;
    if (node->resuming.first || node->first_queued)
        list_node(network, index);
}

static Worm *begin_next_worm(Network *network, Node *node) {
    if (node->leaving == network->injection_channels)
        return NULL;
    Worm *worm = queue_take(&node->resuming);
    if (!worm)
        worm = worm_of_next_message(network, node);
    if (!worm)
        return NULL;
    Worm **slot = &node->injecting;
    while (*slot)
        slot = &(*slot)->next_injecting;
    *slot = worm;
    worm->next_injecting = NULL;
    node->leaving++;
    worm->asks = network->now;
    worm->source.capacity = worm->kind == WORM_TRUNK ? UNBOUNDED : buffer_capacity(network, worm);
    if (network->circuits)
        begin_circuit(network, worm);
    else if (worm->kind == WORM_TRUNK)
        launch_branches(network, worm->message->branches);
    else
        ask_for_channel(network, worm);
    return worm;
}

void end_trunk(Network *network, Worm *trunk) {
    worm_has_left(network, trunk);
    pool_give_back(&network->message_pool, trunk->message);
    pool_give_back(&network->worm_pool, trunk);
}

// False once the node has nothing to do until a worm leaves or falls due.
static bool inject_at(Network *network, Node *node) {
    bool is_held_up = false;
    Worm *worm = node->injecting;
    for (; worm; worm = worm->next_injecting) {
        if (worm->source.crossed == worm->flits)
            continue;
        if (worm->source.crossed - worm->source.ahead->crossed < worm->source.capacity)
            break;
        is_held_up = true;
    }
    if (!worm)
        worm = begin_next_worm(network, node);
    if (!worm)
        return is_held_up;
    network->has_injected = true;
    wake(network, worm->source.ahead->wire);
    if (++worm->source.crossed == worm->flits && worm->kind == WORM_TRUNK && !network->circuits)
        end_trunk(network, worm);
    return true;
}

void inject_flits(Network *network) {
    network->has_injected = false;
    size_t kept = 0;
    array_each (index, &network->injecting) {
        Node *node = &network->nodes[*index];
        node->is_listed = inject_at(network, node);
        if (node->is_listed)
            network->injecting.items[kept++] = *index;
    }
    network->injecting.count = kept;
}
