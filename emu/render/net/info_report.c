#include "emu/render/net/reports.h"

#include "emu/net/graph/multistage.h"

#include <float.h>
#include <inttypes.h>

static uint32_t crosspoints(const Topology *topology) {
    return topology->node_count * topology->node_count;
}

// Infinite or 0 beyond a double's range. `pow` would differ from host to host.
static double times_power_of_ten(double number, int64_t exponent) {
    for (; exponent > 0; exponent--)
        number *= 10;
    for (; exponent < 0; exponent++)
        number /= 10;
    return number;
}

static const char *count_text(Report *report, LargeCount count) {
    return count.exact ? whole(report, count.exact)
                       : formatted(report, "%.4fe%" PRId64, count.mantissa, count.exponent);
}

static json_t *count_value(LargeCount count) {
    if (count.exact)
        return json_integer(count.exact);
    return count.exponent < DBL_MAX_10_EXP
               ? number_value(times_power_of_ten(count.mantissa, count.exponent))
               : json_null();
}

static double one_pass_share(const TopologyFigures *figures) {
    LargeCount some = figures->one_pass_permutations, all = figures->permutations;
    return all.exact
               ? (double)some.exact / (double)all.exact
               : times_power_of_ten(some.mantissa / all.mantissa, some.exponent - all.exponent);
}

static const char *one_pass_working(Report *report, const Topology *topology,
                                    const TopologyFigures *figures) {
    if (topology->kind == TOPOLOGY_BENES || topology->kind == TOPOLOGY_CROSSBAR)
        return phrase(report, MESSAGE_NET_ALL_PERMUTATIONS, whole(report, topology->node_count));
    return phrase(
        report, MESSAGE_NET_SOME_PERMUTATIONS,
        topology->switch_size > 2 ? formatted(report, "(%u!)", topology->switch_size) : "2",
        whole(report, figures->switches), formatted(report, "%.4g", 100 * one_pass_share(figures)),
        whole(report, topology->node_count));
}

static void add_figure(Table *table, Message name, const char *value, const char *note) {
    table_row(table, phrase(table->report, name), value, note);
}

static void add_parts(Table *table, const Topology *topology, const TopologyFigures *figures) {
    Report *report = table->report;
    add_figure(table, MESSAGE_NET_NODES, whole(report, topology->node_count), "");
    if (topology_is_multistage(topology))
        add_figure(table, MESSAGE_NET_SWITCHES, whole(report, figures->switches),
                   phrase(report, MESSAGE_NET_SWITCH_LAYOUT, whole(report, topology->switch_size),
                          whole(report, multistage_rows(topology)),
                          counted(report, topology->stages, STAGE)));
    if (topology->kind == TOPOLOGY_CROSSBAR)
        add_figure(table, MESSAGE_NET_CROSSPOINTS, whole(report, crosspoints(topology)), "");
    if (figures->buses)
        add_figure(table, MESSAGE_NET_BUSES, whole(report, figures->buses),
                   phrase(report, MESSAGE_NET_BUS_IS_LINK));
    add_figure(table, figures->buses ? MESSAGE_NET_TAPS : MESSAGE_NET_LINKS,
               whole(report, figures->links),
               figures->one_way_links
                   ? phrase(report, MESSAGE_NET_ONE_WAY, whole(report, figures->one_way_links))
                   : "");
}

void figures_as_text(Report *report, const Topology *topology, const TopologyFigures *figures) {
    static const Message methods[] = {[BISECTION_SEARCHED] = MESSAGE_NET_SEARCHED,
                                      [BISECTION_PROVEN] = MESSAGE_NET_EXACT,
                                      [BISECTION_UPPER_BOUND] = MESSAGE_NET_UPPER_BOUND};
    static const Message answers[] = {[SYMMETRY_NO] = MESSAGE_NET_NO,
                                      [SYMMETRY_YES] = MESSAGE_NET_YES,
                                      [SYMMETRY_UNDECIDED] = MESSAGE_NET_UNDECIDED};
    report_line(report, topology->name);
    Table table = {report, "lrl"};
    add_parts(&table, topology, figures);
    add_figure(&table, MESSAGE_NET_DEGREE,
               figures->degree_min == figures->degree_max
                   ? whole(report, figures->degree_min)
                   : phrase(report, MESSAGE_NET_RANGE, whole(report, figures->degree_min),
                            whole(report, figures->degree_max)),
               figures->one_way_links ? phrase(report, MESSAGE_NET_IN_PLUS_OUT) : "");
    add_figure(&table, MESSAGE_NET_DIAMETER, whole(report, figures->diameter), "");
    add_figure(
        &table, MESSAGE_NET_MEAN_DISTANCE, rounded(report, figures->mean_distance),
        phrase(report, MESSAGE_NET_WITH_SELF, rounded(report, figures->mean_distance_with_self)));
    add_figure(&table, MESSAGE_NET_BISECTION, whole(report, figures->bisection.width),
               phrase(report, methods[figures->bisection.method]));
    if (topology->vertex_count == topology->node_count)
        add_figure(&table, MESSAGE_NET_CONNECTIVITY, whole(report, figures->edge_connectivity),
                   phrase(report, MESSAGE_NET_CONNECTIVITY_MEANS));
    if (figures->switches)
        add_figure(&table, MESSAGE_NET_ONE_PASS, count_text(report, figures->one_pass_permutations),
                   one_pass_working(report, topology, figures));
    add_figure(&table, MESSAGE_NET_SYMMETRIC, phrase(report, answers[figures->symmetry]), "");
    add_figure(&table, MESSAGE_NET_LONGEST_WIRE, rounded(report, figures->longest_wire),
               phrase(report, MESSAGE_NET_SPACINGS));
    table_finish(&table);
}

json_t *figures_as_json(const Topology *topology, const TopologyFigures *figures) {
    json_t *result = result_object();
    put(result, "topology", text_value(topology->name));
    put_integer(result, "nodes", topology->node_count);
    put_integer(result, "links", figures->links);
    put_integer(result, "one_way_links", figures->one_way_links);
    put_integer(result, "degree_min", figures->degree_min);
    put_integer(result, "degree_max", figures->degree_max);
    put_integer(result, "diameter", figures->diameter);
    put(result, "mean_distance", number_value(figures->mean_distance));
    put(result, "mean_distance_with_self", number_value(figures->mean_distance_with_self));
    put(result, "edge_connectivity",
        topology->vertex_count == topology->node_count ? json_integer(figures->edge_connectivity)
                                                       : json_null());
    put_integer(result, "bisection", figures->bisection.width);
    put(result, "bisection_exact",
        json_boolean(figures->bisection.method != BISECTION_UPPER_BOUND));
    put(result, "symmetric",
        figures->symmetry == SYMMETRY_UNDECIDED ? json_null()
                                                : json_boolean(figures->symmetry == SYMMETRY_YES));
    put(result, "longest_wire", number_value(figures->longest_wire));
    if (topology_is_multistage(topology)) {
        put_integer(result, "stages", topology->stages);
        put_integer(result, "switches", figures->switches);
        put_integer(result, "switch_size", topology->switch_size);
    }
    if (figures->switches) {
        put(result, "one_pass_permutations", count_value(figures->one_pass_permutations));
        put(result, "one_pass_share", number_value(one_pass_share(figures)));
    }
    if (topology->kind == TOPOLOGY_CROSSBAR)
        put_integer(result, "crosspoints", crosspoints(topology));
    if (figures->buses)
        put_integer(result, "buses", figures->buses);
    return result;
}

static void add_nodes_at(Table *table, const Topology *topology, const Outlook *outlook,
                         uint32_t distance) {
    Report *report = table->report;
    int64_t count = 0;
    for (uint32_t node = 0; node < topology->node_count; node++)
        count += outlook->distances[node] == distance;
    const char *label = whole(report, distance), *total = whole(report, count);
    Buffer line = {0};
    for (uint32_t node = 0; node < topology->node_count; node++) {
        if (outlook->distances[node] != distance)
            continue;
        buffer_printf(&line, "%s%u", line.length ? " " : "", node);
        if (--count && line.length < WRAP_COLUMN)
            continue;
        table_row(table, label, total, report_keep(report, &line));
        label = total = "";
    }
}

void outlook_as_text(Report *report, const Topology *topology, const Outlook *outlook) {
    report_line(report, "");
    say(report, MESSAGE_NET_OUTLOOK, whole(report, outlook->source),
        whole(report, outlook->greatest), rounded(report, outlook->mean));
    Table table = {report, "rrl"};
    table_phrases(&table, MESSAGE_NET_DISTANCE, MESSAGE_NET_COUNT, MESSAGE_NET_NODES);
    for (uint32_t distance = 1; distance <= outlook->greatest; distance++)
        add_nodes_at(&table, topology, outlook, distance);
    table_finish(&table);
}

void outlook_put(json_t *object, const Topology *topology, const Outlook *outlook) {
    put_integer(object, "from", outlook->source);
    put_integer(object, "farthest_distance", outlook->greatest);
    json_t *farthest = put_array(object, "farthest"), *distances = put_array(object, "distances");
    for (uint32_t node = 0; node < topology->node_count; node++) {
        json_array_append_new(distances, json_integer(outlook->distances[node]));
        if (outlook->distances[node] == outlook->greatest)
            json_array_append_new(farthest, json_integer(node));
    }
}
