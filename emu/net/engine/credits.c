// net.credit: a link hears late of the room that a flit leaves in the buffer at its far end.
#include "emu/net/engine/engine.h"

void send_credit(Network *network, const Hop *hop) {
    if (hop->wire == &network->nowhere)
        return;
    Agenda *credits = &network->credits[hop->link];
    while (agenda_next(credits) <= network->now)
        agenda_take(credits);
    int64_t due = network->now + 1 + network->settings.net_credit;
    agenda_add(credits, due, hop->channel, NULL);
    agenda_add(&network->due[DUE_OPENINGS], due, hop->link, hop->wire);
}

bool has_credit(const Network *network, const Hop *hop) {
    int64_t used = hop->crossed - hop->front->ahead->crossed;
    array_each (credit, &network->credits[hop->link])
        used += credit->order == hop->channel && credit->due > network->now;
    return used < hop->capacity;
}
