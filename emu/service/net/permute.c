#include "emu/service/service.h"

#include "emu/render/net/reports.h"
#include "emu/service/output_files.h"

static ExitStatus run(Invocation *call) {
    const char *name = call->operands.items[1];
    FREED_BY(topology_free) Topology topology = {0};
    FREED_BY(permutation_free) Permutation permutation = {0};
    TRY(load_machine(call));
    TRY(load_topology(call, call->operand, &topology));
    TRY(require(call,
                switch_plan_suits(&topology, call->settings.net_control, &call->problem) &&
                    permutation_parse(name, topology.node_count, &permutation, &call->problem)));
    FREED_BY(switch_plan_free)
    SwitchPlan plan = switch_plan(&topology, &permutation, call->settings.net_control);
    TRY(DRAW(call, OPTION_SVG, draw_switch_plan, name, &plan));
    if (wants_data(call))
        give_data(call, switch_plan_as_json(&call->report, &plan));
    if (wants_text(call))
        switch_plan_as_text(&call->report, name, &plan);
    return EXIT_DONE;
}

const Command net_permute_command = {
    .name = "net permute",
    .operand = "TOPOLOGY PERMUTATION",
    .summary = "Set a multistage network's switches for a permutation, and find its conflicts",
    .example = "chime net permute omega:8 '(0 6 4 7 3)(1 5)' --svg rounds.svg",
    .options = OPTIONS(MACHINE_OPTIONS, OPTION_SVG, OPTION_LANGUAGE),
    .run = run,
};
