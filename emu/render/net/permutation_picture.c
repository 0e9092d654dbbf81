// The network once for each round, with every connection traced through its switches.
#include "emu/net/graph/multistage.h"
#include "emu/render/net/reports.h"
#include "emu/render/net/topology_sketch.h"

enum { ROUNDS_DRAWN = 4 };

static Pen pen_of(uint32_t source) {
    static const Colour colours[] = {COLOUR_BLUE,   COLOUR_VERMILION, COLOUR_GREEN, COLOUR_PURPLE,
                                     COLOUR_ORANGE, COLOUR_SKY,       COLOUR_BLACK};
    return (Pen){colours[source % COUNT_OF(colours)], 2.5,
                 source / COUNT_OF(colours) % 2 ? DASH_LONG : DASH_SOLID};
}

static void draw_connection(Sketch *sketch, const SwitchPlan *plan, uint32_t connection) {
    const Topology *topology = plan->topology;
    Connection pair = plan->permutation->connections[connection];
    Pen pen = pen_of(pair.source);
    canvas_begin_group(&sketch->page.canvas, "connection",
                       phrase(sketch->page.report, MESSAGE_NET_RANGE,
                              whole(sketch->page.report, pair.source),
                              whole(sketch->page.report, pair.destination)));
    uint32_t link = topology->first_link[pair.source];
    for (uint32_t stage = 0; stage < topology->stages; stage++) {
        uint32_t line = switch_plan_passage(plan, connection, stage).out;
        uint32_t next = topology->first_link[multistage_vertex(topology, stage, line)] +
                        line % topology->switch_size;
        sketch_link(sketch, link, pen, false, 0);
        sketch_passage(sketch, link, next, pen);
        link = next;
    }
    sketch_link(sketch, link, pen, true, 0);
    canvas_end_group(&sketch->page.canvas);
}

static void draw_round(Sketch *sketch, const SwitchPlan *plan, uint32_t round) {
    const Topology *topology = plan->topology;
    if (plan->rounds > 1)
        page_note(&sketch->page, phrase(sketch->page.report, MESSAGE_NET_ROUND,
                                        whole(sketch->page.report, round + 1)));
    sketch_add_panel(sketch);
    sketch_all_links(sketch, (Pen){COLOUR_LIGHT_GREY, 1});
    for (uint32_t vertex = topology->node_count; vertex < topology->vertex_count; vertex++)
        sketch_hub(sketch, vertex, COLOUR_PALE_GREY);
    array_each (conflict, &plan->conflicts)
        for (int side = 0; side < (conflict->switches[0] == conflict->switches[1] ? 1 : 2); side++)
            sketch_hub(sketch,
                       multistage_vertex(topology, conflict->stage,
                                         topology->switch_size * conflict->switches[side]),
                       COLOUR_YELLOW);
    for (uint32_t i = 0; i < plan->permutation->count; i++)
        if (plan->round_of[i] == round)
            draw_connection(sketch, plan, i);
    sketch_nodes(sketch, NULL);
}

void draw_switch_plan(Report *report, const char *name, const SwitchPlan *plan) {
    const char *title = formatted(report, "%s: %s", plan->topology->name, name);
    const char *verdict = switch_plan_verdict(report, plan);
    Sketch sketch;
    if (sketch_begin(&sketch, report, plan->topology, title, verdict)) {
        if (plan->conflicts.count)
            page_note(&sketch.page, phrase(report, MESSAGE_NET_YELLOW));
        for (uint32_t round = 0; round < plan->rounds && round < ROUNDS_DRAWN; round++)
            draw_round(&sketch, plan, round);
        if (plan->rounds > ROUNDS_DRAWN)
            page_note(&sketch.page,
                      phrase(report, MESSAGE_NET_ROUNDS_DRAWN, whole(report, ROUNDS_DRAWN),
                             whole(report, plan->rounds)));
    }
    sketch_finish(&sketch, verdict);
}
