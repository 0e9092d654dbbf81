#include "emu/render/net/reports.h"

typedef const char *Namer(Report *report, const Topology *topology, uint32_t vertex);

// The lowest dimension comes last in a hypercube's bits and first in a point's coordinates.
static const char *address_of(Report *report, const Topology *topology, uint32_t node) {
    if (topology->kind == TOPOLOGY_HYPERCUBE)
        return node_in_binary(report, node, topology->node_count);
    Buffer point = {0};
    for (uint32_t d = 0; d < topology->dimensions; node /= topology->radix[d++])
        buffer_printf(&point, "%c%u", d ? ',' : '(', node % topology->radix[d]);
    buffer_add_char(&point, ')');
    return report_keep(report, &point);
}

static void print_vertices(Report *report, const Topology *topology, uint32_t source,
                           const Route *route, Namer *name) {
    Buffer line = {0};
    buffer_printf(&line, "  %s", name(report, topology, source));
    array_each (link, route) {
        if (line.length > WRAP_COLUMN) {
            report_line(report, report_keep(report, &line));
            buffer_add(&line, "   ");
        }
        buffer_printf(&line, " -> %s", name(report, topology, topology->link_target[*link]));
    }
    report_line(report, report_keep(report, &line));
}

void route_print_path(Report *report, const Topology *topology, uint32_t source,
                      const Route *route) {
    print_vertices(report, topology, source, route, flow_vertex_name);
}

void route_put_path(json_t *object, const Topology *topology, uint32_t source, const Route *route) {
    json_t *path = put_array(object, "path");
    json_array_append_new(path, json_integer(source));
    array_each (link, route)
        json_array_append_new(path, json_integer(topology->link_target[*link]));
    put_integer(object, "links", (int64_t)route_length(topology, route));
}

void route_as_text(Report *report, const Topology *topology, uint32_t source, const Route *route) {
    uint32_t destination = route->count ? topology->link_target[*array_last(route)] : source;
    say(report, MESSAGE_NET_ROUTE, whole(report, source), whole(report, destination),
        topology->name, counted(report, route_length(topology, route), LINK));
    route_print_path(report, topology, source, route);
    if (topology_is_grid(topology) && topology->dimensions > 1)
        print_vertices(report, topology, source, route, address_of);
}
