#include "emu/service/net/flow.h"

#include "emu/render/net/send_report.h"
#include "emu/service/output_files.h"

static ExitStatus check_size(Flow *flow, NetMessage message) {
    Route route = {0};
    network_route(flow->network, message.source, message.destination, &route);
    double links = (double)route.count;
    array_free(&route);
    return flow_check_size(flow,
                           links * (double)message_flits(&flow->call->settings, message.words));
}

static ExitStatus report_arrival(Flow *flow, const Transfer *transfer) {
    Invocation *call = flow->call;
    SentMessage sent = {&flow->topology, &call->settings, transfer};
    if (wants_data(flow->call))
        give_data(flow->call, send_as_json(&call->report, &sent));
    if (wants_text(flow->call))
        send_as_text(&call->report, &sent);
    return DRAW(call, OPTION_SVG, draw_send, &sent);
}

static ExitStatus report_stuck(Flow *flow, NetworkState state) {
    json_t *json = result_object();
    ExitStatus status = flow_network_stuck(flow, state, json);
    give_data(flow->call, json);
    return status;
}

static ExitStatus send_message(Flow *flow) {
    NetMessage message = {.words = USUAL_MESSAGE_WORDS};
    TRY(flow_read_node(flow, 1, &message.source));
    TRY(flow_read_node(flow, 2, &message.destination));
    TRY(flow_read_words(flow, &message.words));
    TRY(check_size(flow, message));
    Transfer transfer = {0};
    transfer_run(flow->network, &flow->topology, message, &transfer);
    ExitStatus status = transfer.state == NETWORK_ARRIVAL ? report_arrival(flow, &transfer)
                                                          : report_stuck(flow, transfer.state);
    transfer_free(&transfer);
    return status;
}

static ExitStatus run(Invocation *call) {
    return flow_run(call, send_message);
}

const Command net_send_command = {
    .name = "net send",
    .operand = "TOPOLOGY FROM TO",
    .summary = "Time one message, beside the textbook formula",
    .example = "chime net send mesh:4x4 0 15 --words 16 --set net.switching=store-forward",
    .options = OPTIONS(MACHINE_OPTIONS, OPTION_WORDS, OPTION_SVG, OPTION_LANGUAGE),
    .run = run,
};
