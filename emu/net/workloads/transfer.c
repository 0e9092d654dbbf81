#include "emu/net/workloads/transfer.h"

static void keep_crossing(void *context, const Crossing *crossing) {
    Transfer *transfer = context;
    if (transfer->crossings.count < MOST_KEPT_CROSSINGS)
        array_push(&transfer->crossings, *crossing);
}

NetworkState transfer_run(Transfer *transfer, Network *network, NetMessage message) {
    network_observe(network, keep_crossing, transfer);
    network_send(network, message);
    NetworkState state = network_advance(network, INT64_MAX, &transfer->arrival);
    network_observe(network, NULL, NULL);
    return state;
}

void transfer_free(Transfer *transfer) {
    array_free(&transfer->crossings);
}
