// One message through an idle network.
#pragma once

#include "emu/net/engine/network.h"

enum { MOST_KEPT_CROSSINGS = 20000 };

// Zeroed, it is empty.
typedef struct {
    Route route;
    int64_t links;      // the l of the formulas
    NetworkState state; // NETWORK_ARRIVAL unless the message got stuck
    Arrival arrival;
    ARRAY(Crossing) crossings; // the first MOST_KEPT_CROSSINGS to be completed
} Transfer;

// The network must be new.
void transfer_run(Network *network, const Topology *topology, NetMessage message,
                  Transfer *transfer);
void transfer_free(Transfer *transfer);
