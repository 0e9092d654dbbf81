#include "emu/net/workloads/transfer.h"

static void keep_crossing(void *context, const Crossing *crossing) {
    Transfer *transfer = context;
    if (transfer->crossings.count < MOST_KEPT_CROSSINGS)
        array_push(&transfer->crossings, *crossing);
}

void transfer_run(Network *network, const Topology *topology, NetMessage message,
                  Transfer *transfer) {
    network_route(network, message.source, message.destination, &transfer->route);
    transfer->links = (int64_t)route_length(topology, &transfer->route);
    network_observe(network, keep_crossing, transfer);
    network_send(network, message);
    transfer->state = network_advance(network, INT64_MAX, &transfer->arrival);
    network_observe(network, NULL, NULL);
}

void transfer_free(Transfer *transfer) {
    array_free(&transfer->route);
    array_free(&transfer->crossings);
}
