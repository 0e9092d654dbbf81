#include "emu/service/net/flow.h"

static ExitStatus run(Invocation *call) {
    FREED_BY(flow_free) Flow flow = {call};
    uint32_t source = 0, destination = 0;
    TRY(flow_open(&flow));
    TRY(flow_read_node(&flow, 1, &source));
    TRY(flow_read_node(&flow, 2, &destination));
    network_route(flow.network, source, destination, &flow.route);
    json_t *json = result_object();
    route_put_path(json, &flow.topology, source, &flow.route);
    give_data(call, json);
    if (wants_text(call))
        route_as_text(&call->report, &flow.topology, source, &flow.route);
    return DRAW(call, OPTION_SVG, draw_topology, &flow.topology, &flow.route, NULL, NULL);
}

const Command net_route_command = {
    .name = "net route",
    .operand = "TOPOLOGY FROM TO",
    .summary = "Show the path that a message takes through an idle network",
    .example = "chime net route hypercube:4 6 13",
    .options = OPTIONS(MACHINE_OPTIONS, OPTION_SVG, OPTION_LANGUAGE),
    .run = run,
};
