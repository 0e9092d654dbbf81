#include "emu/net/graph/node_names.h"
#include "emu/render/net/reports.h"
#include "emu/service/output_files.h"

static OPTION(FROM, "from", 0, "NODE", "Also list the nodes at each distance from this one");

static void show_figures(Invocation *call, const Topology *topology, const Outlook *outlook) {
    TopologyFigures figures = topology_figures(topology);
    json_t *json = figures_as_json(topology, &figures);
    if (outlook)
        outlook_put(json, topology, outlook);
    give_data(call, json);
    if (!wants_text(call))
        return;
    figures_as_text(&call->report, topology, &figures);
    if (outlook)
        outlook_as_text(&call->report, topology, outlook);
}

static ExitStatus run(Invocation *call) {
    FREED_BY(topology_free) Topology topology = {0};
    TRY(load_topology(call, call->operand, &topology));
    const char *from = option_value(call, OPTION_FROM);
    uint32_t source = 0;
    if (from)
        TRY(require(call, node_name_parse(from, &topology, &source, &call->problem)));
    TRY(DRAW(call, OPTION_SVG, draw_topology, &topology, NULL, NULL, NULL));
    Outlook outlook = from ? topology_outlook(&topology, source) : (Outlook){0};
    show_figures(call, &topology, from ? &outlook : NULL);
    free(outlook.distances);
    return EXIT_DONE;
}

const Command net_info_command = {
    .name = "net info",
    .operand = "TOPOLOGY",
    .summary = "Show a topology's degree, diameter, bisection and symmetry",
    .example = "chime net info torus:4x4 --svg torus.svg",
    .options = OPTIONS(OPTION_FROM, OPTION_SVG, OPTION_LANGUAGE),
    .run = run,
};
