#include "emu/render/net/reports.h"

#include "emu/render/net/topology_sketch.h"

#include <string.h>

static const Colour load_colours[] = {COLOUR_SKY, COLOUR_BLUE, COLOUR_ORANGE, COLOUR_VERMILION};
static const Pen route_pen = {COLOUR_VERMILION, 3};

enum { BANDS = COUNT_OF(load_colours) };

// Width rises with the load too, so that the bands survive printing in grey.
static Pen load_pen(size_t band) {
    return (Pen){load_colours[band], 1.5 + (double)band};
}

// The most flits that a link of this band carries.
static uint64_t band_top(uint64_t busiest, size_t band) {
    return busiest * (band + 1) / BANDS;
}

static void draw_load_key(Sketch *sketch, uint64_t busiest) {
    Page *page = &sketch->page;
    page_note(page, phrase(page->report, MESSAGE_NET_LOAD_KEY));
    Font font = {13};
    Spot at = {PAGE_MARGIN, page->bottom + 12};
    for (size_t band = 0; band < BANDS; band++) {
        uint64_t low = (band ? band_top(busiest, band - 1) : 0) + 1, high = band_top(busiest, band);
        if (low > high)
            continue;
        const char *label = whole(page->report, (int64_t)high);
        if (low < high)
            label = formatted(page->report, "%s–%s", whole(page->report, (int64_t)low), label);
        canvas_line(&page->canvas, at, (Spot){at.x + 22, at.y}, load_pen(band));
        canvas_text(&page->canvas, (Spot){at.x + 28, at.y}, font, label);
        at.x += 40 + canvas_text_width(font, label);
    }
    page->bottom += 24;
}

static void draw_load(Sketch *sketch, const uint64_t *link_flits) {
    const Topology *topology = sketch->topology;
    Report *report = sketch->page.report;
    uint64_t busiest = 0;
    for (uint32_t link = 0; link < topology->link_count; link++)
        busiest = link_flits[link] > busiest ? link_flits[link] : busiest;
    for (uint32_t link = 0; link < topology->link_count; link++) {
        if (!link_flits[link])
            continue;
        size_t band = 0;
        while (link_flits[link] > band_top(busiest, band))
            band++;
        canvas_begin_group(
            &sketch->page.canvas, "load",
            phrase(report, MESSAGE_N_FLITS, whole(report, (int64_t)link_flits[link])));
        bool is_alone = sketch->layout.outputs_x > 0 || topology_link_is_one_way(topology, link);
        sketch_link(sketch, link, load_pen(band), false,
                    is_alone ? 0 : load_pen(band).width / 2 + 0.5);
        canvas_end_group(&sketch->page.canvas);
    }
    draw_load_key(sketch, busiest);
}

static void draw_route(Sketch *sketch, const Route *arrows, Pen pen, bool *marked) {
    const Topology *topology = sketch->topology;
    uint32_t nodes = topology->node_count;
    // The link by which the route last entered each switch or bus, numbered from 1.
    uint32_t *entered_by = allocate(topology->vertex_count, sizeof *entered_by);
    canvas_begin_group(&sketch->page.canvas, "route", NULL);
    for (size_t i = 0; arrows && i < arrows->count; i++) {
        uint32_t link = arrows->items[i];
        uint32_t source = topology->link_source[link], target = topology->link_target[link];
        if (source < nodes)
            marked[source] = true;
        else if (entered_by[source])
            sketch_passage(sketch, entered_by[source] - 1, link, pen);
        if (target < nodes)
            marked[target + (sketch->layout.outputs_x > 0 ? nodes : 0)] = true;
        entered_by[target] = link + 1;
        sketch_link(sketch, link, pen, target < nodes, 0);
    }
    canvas_end_group(&sketch->page.canvas);
    free(entered_by);
}

static void mark_group(Sketch *sketch, const MulticastGroup *group, bool *marked) {
    uint32_t nodes = sketch->topology->node_count;
    memset(marked, 0, 2 * nodes * sizeof *marked);
    array_each (destination, &group->destinations)
        marked[*destination + (sketch->layout.outputs_x > 0 ? nodes : 0)] = true;
    sketch->source = &group->source;
}

void draw_topology(Report *report, const Topology *topology, const Route *arrows,
                   const uint64_t *link_flits, const MulticastGroup *group) {
    const char *subtitle = counted(report, topology->node_count, NODE);
    if (group || (arrows && arrows->count))
        subtitle = formatted(report, "%s%s", subtitle,
                             phrase(report, group ? MESSAGE_NET_GROUP_KEY : MESSAGE_NET_ROUTE_KEY));
    Sketch sketch;
    if (sketch_begin(&sketch, report, topology, topology->name, subtitle)) {
        sketch_add_panel(&sketch);
        sketch_all_links(&sketch, link_flits ? (Pen){COLOUR_LIGHT_GREY, 1} : (Pen){COLOUR_GREY, 1});
        if (link_flits)
            draw_load(&sketch, link_flits);
        for (uint32_t hub = topology->node_count; hub < topology->vertex_count; hub++)
            sketch_hub(&sketch, hub, topology_has_buses(topology) ? COLOUR_SKY : COLOUR_PALE_GREY);
        bool *marked = allocate(2 * topology->node_count, sizeof *marked);
        draw_route(&sketch, arrows, link_flits ? (Pen){COLOUR_BLACK, 2} : route_pen, marked);
        if (group)
            mark_group(&sketch, group, marked);
        sketch_nodes(&sketch, marked);
        free(marked);
    }
    sketch_finish(&sketch, phrase(report, MESSAGE_NET_DESCRIPTION, topology->name, subtitle));
}
