// One message through an idle network, with the links that it used and when.
#pragma once

#include "emu/net/engine/network.h"

enum { MOST_KEPT_CROSSINGS = 20000 };

typedef struct {
    const Topology *topology;
    const Settings *settings;
    const Route *route; // network_route's

    Arrival arrival;
    ARRAY(Crossing) crossings; // the first MOST_KEPT_CROSSINGS to be completed
} Transfer;

// Fills in the last two. The network must be new. NETWORK_ARRIVAL unless the message gets stuck.
NetworkState transfer_run(Transfer *transfer, Network *network, NetMessage message);
void transfer_free(Transfer *transfer);
