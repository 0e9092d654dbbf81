#include "emu/service/net/flow.h"

#include "emu/render/net/multicast_report.h"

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
        array_push(&group->destinations, node);
    }
    return EXIT_DONE;
}

static ExitStatus read_method(Flow *flow, MulticastMethod *method) {
    const char *text = option_value(flow->call, OPTION_METHOD);
    const char *names[MULTICAST_METHODS];
    for (MulticastMethod each = 0; each < MULTICAST_METHODS; each++)
        names[each] = multicast_method_name(each);
    size_t choice = MULTICAST_TREE;
    ExitStatus status =
        text ? flow_read_choice(flow, "--method", text, names, MULTICAST_METHODS, &choice)
             : EXIT_DONE;
    *method = (MulticastMethod)choice;
    return status;
}

// Only separate messages put more than one copy on a link, which is then worth showing.
static ExitStatus draw(Flow *flow, const MulticastComparison *comparison) {
    const uint64_t *copies = comparison->plans[comparison->chosen].copies;
    bool is_unicast = comparison->chosen == MULTICAST_UNICAST;
    Route used = {0};
    for (uint32_t link = 0; link < flow->topology.link_count; link++)
        if (copies[link] && !is_unicast)
            array_push(&used, link);
    ExitStatus status =
        flow_draw_topology(flow, &used, is_unicast ? copies : NULL, comparison->group);
    array_free(&used);
    return status;
}

// Each method finds the network idle, as the one before has left it.
static ExitStatus plan_and_time(Flow *flow, MulticastComparison *comparison) {
    double flits = (double)message_flits(comparison->settings, comparison->words);
    for (MulticastMethod method = 0; method < MULTICAST_METHODS; method++) {
        Multicast *plan = &comparison->plans[method];
        *plan = multicast_plan(flow->network, &flow->topology, comparison->group, method);
        TRY(flow_check_size(flow, (double)plan->traffic * flits));
        NetworkState state = multicast_time(flow->network, &flow->topology, comparison->group,
                                            method, comparison->words, plan);
        if (state == NETWORK_IDLE)
            continue;
        json_t *json = result_object();
        ExitStatus status = flow_network_stuck(flow, state, json);
        give_data(flow->call, json);
        return status;
    }
    return EXIT_DONE;
}

static ExitStatus compare(Flow *flow, MulticastGroup *group, MulticastComparison *comparison) {
    TRY(read_group(flow, group));
    TRY(read_method(flow, &comparison->chosen));
    TRY(flow_read_words(flow, &comparison->words));
    TRY(plan_and_time(flow, comparison));
    if (wants_data(flow->call))
        give_data(flow->call, multicast_as_json(comparison));
    if (wants_text(flow->call))
        multicast_as_text(&flow->call->report, comparison);
    return draw(flow, comparison);
}

static ExitStatus show_multicast(Flow *flow) {
    MulticastGroup group = {0};
    MulticastComparison comparison = {&flow->topology, &group, &flow->call->settings,
                                      USUAL_MESSAGE_WORDS};
    ExitStatus status = compare(flow, &group, &comparison);
    for (MulticastMethod method = 0; method < MULTICAST_METHODS; method++)
        multicast_free(&comparison.plans[method]);
    array_free(&group.destinations);
    return status;
}

static ExitStatus run(Invocation *call) {
    return flow_run(call, show_multicast);
}

const Command net_multicast_command = {
    .name = "net multicast",
    .operand = "TOPOLOGY FROM TO...",
    .summary = "Count and time the ways to bring one message to several nodes",
    .example = "chime net multicast hypercube:4 5 2 7 8 10 11 12 14 --method greedy",
    .options = OPTIONS(MACHINE_OPTIONS, OPTION_METHOD, OPTION_WORDS, OPTION_SVG, OPTION_LANGUAGE),
    .run = run,
};
