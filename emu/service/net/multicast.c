#include "emu/service/net/flow.h"

static ExitStatus read_group(Flow *flow, MulticastGroup *group) {
    TRY(flow_read_node(flow, 1, &group->source));
    bool *is_listed =
        arena_allocate(&flow->call->report.arena, flow->topology.node_count * sizeof *is_listed);
    for (size_t operand = 2; operand < flow->call->operands.count; operand++) {
        uint32_t node = 0;
        TRY(flow_read_node(flow, operand, &node));
        if (is_listed[node])
            return usage_error(flow->call, "node %u is a destination twice", node);
        is_listed[node] = true;
        arena_push(&flow->call->report.arena, &group->destinations, node);
    }
    return EXIT_DONE;
}

static ExitStatus read_method(Flow *flow, MulticastMethod *method) {
    const char *text = option_value(flow->call, OPTION_METHOD);
    size_t choice = MULTICAST_TREE;
    if (text)
        TRY(flow_read_choice(flow, "--method", text, multicast_methods, MULTICAST_METHODS,
                             &choice));
    *method = (MulticastMethod)choice;
    return EXIT_DONE;
}

// Only separate messages put more than one copy on a link, which is then worth showing.
static ExitStatus draw(Flow *flow, const MulticastComparison *comparison) {
    const uint64_t *copies = comparison->plans[comparison->chosen].copies;
    bool is_unicast = comparison->chosen == MULTICAST_UNICAST;
    for (uint32_t link = 0; link < flow->topology.link_count; link++)
        if (copies[link] && !is_unicast)
            array_push(&flow->route, link);
    return DRAW(flow->call, OPTION_SVG, draw_topology, &flow->topology, &flow->route,
                is_unicast ? copies : NULL, comparison->group);
}

// Each method finds the network idle, as the one before has left it.
static ExitStatus plan_and_time(Flow *flow, MulticastComparison *comparison) {
    double flits = (double)message_flits(comparison->settings, comparison->words);
    for (MulticastMethod method = 0; method < MULTICAST_METHODS; method++) {
        Multicast *plan = &comparison->plans[method];
        *plan = multicast_plan(flow->network, &flow->topology, comparison->group, method,
                               &flow->call->report.arena);
        TRY(flow_check_size(flow, (double)plan->traffic * flits));
        NetworkState state = multicast_time(flow->network, &flow->topology, comparison->group,
                                            method, comparison->words, plan);
        if (network_is_stuck(state)) {
            give_data(flow->call, flow_outcome(flow, state));
            return EXIT_STOPPED;
        }
    }
    return EXIT_DONE;
}

static ExitStatus run(Invocation *call) {
    FREED_BY(flow_free) Flow flow = {call};
    MulticastGroup group = {0};
    MulticastComparison comparison = {&flow.topology, &group, &call->settings, USUAL_MESSAGE_WORDS};
    TRY(flow_open(&flow));
    TRY(read_group(&flow, &group));
    TRY(read_method(&flow, &comparison.chosen));
    TRY(flow_read_words(&flow, &comparison.words));
    TRY(plan_and_time(&flow, &comparison));
    if (wants_data(call))
        give_data(call, multicast_as_json(&comparison));
    if (wants_text(call))
        multicast_as_text(&call->report, &comparison);
    return draw(&flow, &comparison);
}

const Command net_multicast_command = {
    .name = "net multicast",
    .operand = "TOPOLOGY FROM TO...",
    .summary = "Count and time the ways to bring one message to several nodes",
    .example = "chime net multicast hypercube:4 5 2 7 8 10 11 12 14 --method greedy",
    .options = OPTIONS(MACHINE_OPTIONS, OPTION_METHOD, OPTION_WORDS, OPTION_SVG, OPTION_LANGUAGE),
    .run = run,
};
