#include "emu/service/net/flow.h"

#include "emu/net/graph/node_names.h"
#include "isa/support/suggest.h"

static const double MOST_FLIT_HOPS = 2e10;

ExitStatus flow_open(Flow *flow) {
    Invocation *call = flow->call;
    TRY(load_machine(call));
    TRY(load_topology(call, call->operand, &flow->topology));
    flow->network = network_create(&flow->topology, &call->settings, &call->problem);
    return require(call, flow->network);
}

void flow_free(Flow *flow) {
    array_free(&flow->route);
    network_destroy(flow->network);
    topology_free(&flow->topology);
}

ExitStatus flow_read_node(Flow *flow, size_t operand, uint32_t *node) {
    Invocation *call = flow->call;
    return require(call, node_name_parse(call->operands.items[operand], &flow->topology, node,
                                         &call->problem));
}

ExitStatus flow_read_words(Flow *flow, uint32_t *words) {
    int64_t number = *words;
    ExitStatus status = option_integer(flow->call, OPTION_WORDS, 0, MOST_MESSAGE_WORDS, &number);
    *words = (uint32_t)number;
    return status;
}

// Books write all-to-all and all-gather.
static bool spells(const char *text, const char *word) {
    for (; *text; text++)
        if (*text == *word)
            word++;
        else if (*text != '-')
            return false;
    return !*word;
}

ExitStatus flow_read_choice(Flow *flow, const char *what, const char *text,
                            const char *const *words, size_t count, size_t *choice) {
    Report *report = &flow->call->report;
    Suggestion nearest = suggestion_for(text);
    const char *list = "";
    for (*choice = 0; *choice < count; ++*choice) {
        if (spells(text, words[*choice]))
            return EXIT_DONE;
        suggestion_offer(&nearest, words[*choice]);
        const char *joint = !*choice ? "" : *choice + 1 < count ? ", " : " or ";
        list = formatted(report, "%s%s%s", list, joint, words[*choice]);
    }
    usage_error(flow->call, "%s is %s, not '%s'", what, list, text);
    if (suggestion_likely(&nearest))
        diagnose_hint(&flow->call->diagnostics, "did you mean %s?", nearest.best);
    return EXIT_USAGE;
}

ExitStatus flow_check_size(Flow *flow, double flit_hops) {
    if (flit_hops <= MOST_FLIT_HOPS)
        return EXIT_DONE;
    usage_error(flow->call, "this takes at least %.2g flit-hops, and the limit is %.2g", flit_hops,
                MOST_FLIT_HOPS);
    diagnose_hint(&flow->call->diagnostics, "use fewer --words, or a smaller net.tw");
    return EXIT_USAGE;
}

bool flow_warn_of_deadlock(Flow *flow) {
    Diagnostics *diagnostics = &flow->call->diagnostics;
    Buffer why = {0};
    bool can_deadlock = network_can_deadlock(flow->network, &why);
    if (can_deadlock) {
        diagnose_warning(diagnostics, IN_REQUEST, "this network can deadlock");
        diagnose_note(diagnostics, "%s", buffer_text(&why));
        if (flow->call->host.warn_early)
            flow->call->host.warn_early(diagnostics);
    }
    buffer_free(&why);
    return can_deadlock;
}

ExitStatus flow_stuck(Flow *flow, const char *headline, const char *trouble) {
    Diagnostics *diagnostics = &flow->call->diagnostics;
    diagnose_error(diagnostics, IN_REQUEST, "%s", headline);
    Buffer note = {0};
    for (const char *at = trouble; *at; at++) {
        if (*at != '\n')
            buffer_add_char(&note, *at);
        else if (at[1])
            buffer_add(&note, "\n        ");
    }
    // diagnose_note would cut a long cycle short.
    array_last(&diagnostics->list)->note = arena_take(&diagnostics->arena, &note);
    return EXIT_STOPPED;
}

json_t *flow_outcome(Flow *flow, NetworkState state) {
    Report *report = &flow->call->report;
    const char *status = flow_status_name(state), *trouble = network_trouble(flow->network);
    json_t *json = result_object();
    put_text(json, "status", status);
    if (!network_is_stuck(state))
        return json;
    flow_put_trouble(json, trouble);
    flow_stuck(
        flow,
        formatted(report, "%s in cycle %s", status, whole(report, network_now(flow->network))),
        trouble);
    return json;
}
