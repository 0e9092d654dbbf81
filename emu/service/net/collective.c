#include "emu/service/net/flow.h"

static ExitStatus read_method(Flow *flow, Collective *collective) {
    static const char *const methods[] = {"relay", "direct"};
    const char *text = option_value(flow->call, OPTION_METHOD);
    size_t is_direct = 0;
    if (!text)
        return EXIT_DONE;
    if (collective->kind != COLLECTIVE_ALLTOALL)
        return usage_error(flow->call, "only alltoall has a choice of --method");
    TRY(flow_read_choice(flow, "--method", text, methods, COUNT_OF(methods), &is_direct));
    if (is_direct)
        *collective = collective_plan_direct(&flow->topology, collective->words);
    else if (collective->plan == PLAN_DIRECT)
        return usage_error(flow->call, "--method relay needs a ring, mesh, torus or cube");
    return EXIT_DONE;
}

static ExitStatus read_request(Flow *flow, Collective *collective) {
    static const char *const kinds[] = {
        [COLLECTIVE_BROADCAST] = "broadcast", [COLLECTIVE_ALLGATHER] = "allgather",
        [COLLECTIVE_REDUCE] = "reduce",       [COLLECTIVE_SCATTER] = "scatter",
        [COLLECTIVE_GATHER] = "gather",       [COLLECTIVE_ALLTOALL] = "alltoall"};
    size_t kind = 0;
    uint32_t words = USUAL_MESSAGE_WORDS;
    TRY(flow_read_choice(flow, "the operation", flow->call->operands.items[1], kinds,
                         COUNT_OF(kinds), &kind));
    TRY(flow_read_words(flow, &words));
    *collective = collective_plan(&flow->topology, (CollectiveKind)kind, words);
    double nodes = flow->topology.node_count;
    TRY(read_method(flow, collective));
    double deliveries = nodes - 1;
    if (kind == COLLECTIVE_ALLGATHER || kind == COLLECTIVE_ALLTOALL)
        deliveries = nodes * (double)collective_formula(collective, &flow->call->settings).blocks;
    return flow_check_size(flow, deliveries * words * (double)flow->call->settings.net_tw);
}

static NetworkState run_steps(Flow *flow, Collective *collective) {
    const volatile sig_atomic_t *interrupted = host_interrupt(&flow->call->host);
    NetworkState state = NETWORK_IDLE;
    while (state == NETWORK_IDLE && collective->steps.count < collective->step_count) {
        state = collective_run_step(collective, flow->network, interrupted);
        host_progress(&flow->call->host, "steps", collective->steps.count, collective->step_count);
    }
    host_progress(&flow->call->host, NULL, 0, 0);
    return state;
}

static ExitStatus run(Invocation *call) {
    FREED_BY(flow_free) Flow flow = {call};
    FREED_BY(collective_free) Collective collective = {0};
    TRY(flow_open(&flow));
    TRY(read_request(&flow, &collective));
    flow_warn_of_deadlock(&flow);
    NetworkState state = run_steps(&flow, &collective);
    if (state == NETWORK_INTERRUPTED)
        diagnose_error(&call->diagnostics, IN_REQUEST, "interrupted after %zu of %u steps",
                       collective.steps.count, collective.step_count);
    json_t *json = flow_outcome(&flow, state);
    collective_put(&call->report, &collective, &call->settings, json);
    give_data(call, json);
    if (wants_text(call))
        collective_as_text(&call->report, &collective, &call->settings);
    TRY(DRAW(call, OPTION_SVG, draw_topology, &flow.topology, NULL,
             network_totals(flow.network).link_flits, NULL));
    return state == NETWORK_IDLE ? EXIT_DONE : EXIT_STOPPED;
}

const Command net_collective_command = {
    .name = "net collective",
    .operand = "TOPOLOGY broadcast|reduce|scatter|gather|allgather|alltoall",
    .summary = "Time a collective operation, beside the textbook formula",
    .example = "chime net collective ring:8 broadcast --words 16",
    .options = OPTIONS(MACHINE_OPTIONS, OPTION_WORDS, OPTION_METHOD, OPTION_SVG, OPTION_LANGUAGE),
    .run = run,
    OWN_HELP({OPTION_METHOD, "How an all-to-all goes (default: relay on a grid)", "relay|direct"}),
};
