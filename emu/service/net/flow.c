#include "emu/service/net/flow.h"

#include "emu/render/net/flow_report.h"
#include "emu/render/net/topology_picture.h"
#include "emu/service/output_files.h"
#include "isa/support/suggest.h"

static const double MOST_FLIT_HOPS = 2e10;

static void flow_free(Flow *flow) {
    if (flow->network)
        network_destroy(flow->network);
    topology_free(&flow->topology);
}

ExitStatus flow_run(Invocation *call, ExitStatus (*work)(Flow *flow)) {
    FREED_BY(flow_free) Flow flow = {call};
    TRY(load_machine(call));
    TRY(load_topology(call, call->operand, &flow.topology));
    flow.network = network_create(&flow.topology, &call->settings, &call->problem);
    TRY(require(call, flow.network));
    return work(&flow);
}

ExitStatus flow_read_node(Flow *flow, size_t operand, uint32_t *node) {
    return read_node_name(flow->call, &flow->topology, flow->call->operands.items[operand], node);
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

ExitStatus flow_stuck(Flow *flow, const char *headline, const Buffer *trouble) {
    Diagnostics *diagnostics = &flow->call->diagnostics;
    diagnose_error(diagnostics, IN_REQUEST, "%s", headline);
    Buffer note = {0};
    for (const char *at = buffer_text(trouble); *at; at++) {
        if (*at != '\n')
            buffer_add_char(&note, *at);
        else if (at[1])
            buffer_add(&note, "\n        ");
    }
    // diagnose_note would cut a long cycle short.
    array_last(&diagnostics->list)->note = arena_string(&diagnostics->arena, buffer_text(&note));
    buffer_free(&note);
    return EXIT_STOPPED;
}

ExitStatus flow_network_stuck(Flow *flow, NetworkState state, json_t *json) {
    Report *report = &flow->call->report;
    Buffer trouble = {0};
    network_describe_trouble(flow->network, &trouble);
    put(json, "status", json_string(flow_status_name(state)));
    flow_put_trouble(json, &trouble);
    ExitStatus status = flow_stuck(flow,
                                   formatted(report, "%s in cycle %s", flow_status_name(state),
                                             whole(report, network_now(flow->network))),
                                   &trouble);
    buffer_free(&trouble);
    return status;
}

ExitStatus flow_draw_topology(Flow *flow, const Route *highlighted, const uint64_t *link_flits,
                              const MulticastGroup *group) {
    return DRAW(flow->call, OPTION_SVG, draw_topology, &flow->topology,
                highlighted ? highlighted->items : NULL, highlighted ? highlighted->count : 0,
                link_flits, group);
}
