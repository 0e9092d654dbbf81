#include "emu/service/net/flow.h"

static ExitStatus read_message(Flow *flow, NetMessage *message) {
    TRY(flow_read_node(flow, 1, &message->source));
    TRY(flow_read_node(flow, 2, &message->destination));
    TRY(flow_read_words(flow, &message->words));
    network_route(flow->network, message->source, message->destination, &flow->route);
    double flits = (double)message_flits(&flow->call->settings, message->words);
    return flow_check_size(flow, (double)flow->route.count * flits);
}

static ExitStatus run(Invocation *call) {
    FREED_BY(flow_free) Flow flow = {call};
    FREED_BY(transfer_free) Transfer sent = {&flow.topology, &call->settings, &flow.route};
    NetMessage message = {.words = USUAL_MESSAGE_WORDS};
    TRY(flow_open(&flow));
    TRY(read_message(&flow, &message));
    NetworkState state = transfer_run(&sent, flow.network, message);
    if (network_is_stuck(state)) {
        give_data(call, flow_outcome(&flow, state));
        return EXIT_STOPPED;
    }
    if (wants_data(call))
        give_data(call, send_as_json(&call->report, &sent));
    if (wants_text(call))
        send_as_text(&call->report, &sent);
    return DRAW(call, OPTION_SVG, draw_send, &sent);
}

const Command net_send_command = {
    .name = "net send",
    .operand = "TOPOLOGY FROM TO",
    .summary = "Time one message, beside the textbook formula",
    .example = "chime net send mesh:4x4 0 15 --words 16 --set net.switching=store-forward",
    .options = OPTIONS(MACHINE_OPTIONS, OPTION_WORDS, OPTION_SVG, OPTION_LANGUAGE),
    .run = run,
};
