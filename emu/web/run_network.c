// Messages between nodes, the topology's drawing, and the packets that cross its links.
#include "emu/render/net/network_drawing.h"
#include "emu/web/run_data.h"

static void put_traffic(const RunPage *page) {
    json_t *messages = put_rows(page->data, "messages",
                                "source destination words send receive sent arrived toHandler");
    json_t *passages =
        put_rows(page->data, "passages", "source destination packet link header tail sent");
    array_each (sight, &page->window->sights) {
        const Delivered *message = &sight->delivery;
        const Passage *passage = &sight->passage;
        if (sight->kind == SIGHT_DELIVERY)
            add_row(messages, message->source, message->destination, message->words,
                    shown_index(page, message->source, message->sender_event),
                    shown_index(page, message->destination, message->receiver_event), message->sent,
                    message->arrived, message->receiver_event == NO_EVENT);
        else if (sight->kind == SIGHT_PASSAGE)
            add_row(passages, passage->source, passage->destination, passage->packet, passage->link,
                    passage->header, passage->tail, passage->sent);
    }
}

const char *put_network(const RunPage *page) {
    put_traffic(page);
    const Topology *topology = machine_topology(page->window->machine);
    return network_can_be_drawn(topology)
               ? network_drawing(page->report, topology, put_array(page->data, "wires"))
               : "";
}
