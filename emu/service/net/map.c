#include "emu/service/service.h"

#include "emu/render/net/reports.h"

static OPTION(NODES, "nodes", 0, "N", "The number of nodes");

static ExitStatus run(Invocation *call) {
    int64_t nodes = 0;
    TRY(option_integer(call, OPTION_NODES, 1, LIMIT_NODES, &nodes));
    if (!nodes)
        return usage_error(call, "give the number of nodes, as in --nodes 16");
    Permutation permutation;
    Report *report = &call->report;
    TRY(require(call,
                permutation_parse(call->operand, (uint32_t)nodes, &permutation, &call->problem)));
    if (wants_data(call))
        give_data(call, map_as_json(report, call->operand, &permutation));
    if (wants_text(call))
        map_as_text(report, call->operand, &permutation);
    permutation_free(&permutation);
    return EXIT_DONE;
}

const Command net_map_command = {
    .name = "net map",
    .operand = "FUNCTION",
    .summary = "Show where an interconnection function or permutation sends each node",
    .example = "chime net map 'cube0(shuffle)' --nodes 16",
    .options = OPTIONS(OPTION_NODES, OPTION_LANGUAGE),
    .run = run,
};
