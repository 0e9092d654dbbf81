#include "emu/service/net/flow.h"

OPTION(WORDS, "words", 0, "M", "Words in a message (default: 16)");
OPTION(METHOD, "method", 0, "unicast|tree|greedy",
       "How the message reaches several nodes (default: tree)");

extern const Command net_info_command, net_map_command, net_permute_command, net_route_command,
    net_send_command, net_collective_command, net_multicast_command, net_traffic_command;
const Command *const net_commands[] = {
    &net_info_command,      &net_map_command,     &net_permute_command,
    &net_route_command,     &net_send_command,    &net_collective_command,
    &net_multicast_command, &net_traffic_command, NULL};
