#include "emu/render/net/traffic_report.h"

#include "emu/render/table.h"

#include <math.h>

enum { NODES_SHOWN = 16, LINKS_SHOWN = 4 };

const char *point_status_name(PointStatus status) {
    static const char *const names[] = {"done", "deadlock", "livelock", "interrupted"};
    return names[status];
}

const TrafficPoint *traffic_first_failure(const LoadCurve *curve) {
    const TrafficPoint *interrupted = NULL;
    array_each (point, &curve->points) {
        if (point->status == POINT_DEADLOCK || point->status == POINT_LIVELOCK)
            return point;
        if (point->status == POINT_INTERRUPTED && !interrupted)
            interrupted = point;
    }
    return interrupted;
}

const char *traffic_facts(Report *report, const Traffic *traffic) {
    return phrase(report, MESSAGE_NET_TRAFFIC_FACTS,
                  counted(report, message_flits(traffic->settings, traffic->words), FLIT),
                  counted(report, traffic->cycles, CYCLE), whole(report, traffic_warm_up(traffic)));
}

static const char *remark(Report *report, const TrafficPoint *point) {
    static const Message endings[] = {[POINT_DEADLOCK] = MESSAGE_RUN_DEADLOCK,
                                      [POINT_LIVELOCK] = MESSAGE_NET_LIVELOCK,
                                      [POINT_INTERRUPTED] = MESSAGE_RUN_INTERRUPTED};
    if (point->status != POINT_DONE)
        return phrase(report, endings[point->status]);
    if (point->saturated)
        return phrase(report, MESSAGE_NET_SATURATED);
    return point->messages ? "" : phrase(report, MESSAGE_NET_NOTHING_ARRIVED);
}

static const char *latency_text(Report *report, uint64_t messages, double latency) {
    return messages ? formatted(report, "%.1f", latency) : "-";
}

static double link_load(const Traffic *traffic, const TrafficPoint *point, uint32_t link) {
    return (double)point->link_flits[link] / (double)(traffic->cycles - traffic_warm_up(traffic));
}

typedef struct {
    double key;
    uint32_t index;
} Ranked;
typedef ARRAY(Ranked) Ranking;

static int compare_ranked(const void *left, const void *right) {
    const Ranked *a = left, *b = right;
    return a->key != b->key ? ORDER_OF(a->key, b->key) : ORDER_OF(a->index, b->index);
}

// Of many senders, those that got least and most through.
static void print_nodes(Report *report, const Traffic *traffic, const TrafficPoint *point) {
    Ranking senders = {0};
    for (uint32_t node = 0; node < traffic->topology->node_count; node++)
        if (pattern_sends_from(&traffic->pattern, node))
            array_push(&senders, (Ranked){point->nodes[node].accepted, node});
    if (senders.count > NODES_SHOWN)
        array_sort(&senders, compare_ranked);
    Table table = {report, "rrrrr"};
    table_row(&table, phrase(report, MESSAGE_NET_FROM), phrase(report, MESSAGE_NET_ACCEPTED),
              phrase(report, MESSAGE_NET_LATENCY), phrase(report, MESSAGE_NET_MESSAGES),
              phrase(report, MESSAGE_NET_UNDELIVERED));
    for (size_t i = 0; i < senders.count; i++) {
        if (i == NODES_SHOWN / 2 && senders.count > NODES_SHOWN) {
            table_row(&table, "...", "", "", "", "");
            i = senders.count - NODES_SHOWN / 2;
        }
        NodeTraffic node = point->nodes[senders.items[i].index];
        table_row(&table, whole(report, senders.items[i].index),
                  formatted(report, "%.4f", node.accepted),
                  latency_text(report, node.messages + node.undelivered, node.latency),
                  whole(report, (int64_t)node.messages), whole(report, (int64_t)node.undelivered));
    }
    table_finish(&table);
    array_free(&senders);
}

static void print_links(Report *report, const Traffic *traffic, const TrafficPoint *point) {
    const Topology *topology = traffic->topology;
    Ranking links = {0};
    for (uint32_t link = 0; link < topology->link_count; link++)
        array_push(&links, (Ranked){-link_load(traffic, point, link), link});
    array_sort(&links, compare_ranked);
    Table table = {report, "lr"};
    table_row(&table, phrase(report, MESSAGE_NET_BUSIEST),
              phrase(report, MESSAGE_NET_FLITS_A_CYCLE));
    for (size_t i = 0; i < links.count && i < LINKS_SHOWN; i++) {
        uint32_t link = links.items[i].index;
        table_row(&table,
                  formatted(report, "%s -> %s",
                            flow_vertex_name(report, topology, topology->link_source[link]),
                            flow_vertex_name(report, topology, topology->link_target[link])),
                  formatted(report, "%.4f", link_load(traffic, point, link)));
    }
    table_finish(&table);
    array_free(&links);
}

void traffic_as_text(Report *report, const LoadCurve *curve) {
    const Traffic *traffic = &curve->traffic;
    say(report, MESSAGE_NET_HEADING, phrase(report, MESSAGE_NET_PATTERN, traffic->pattern.name),
        traffic->topology->name, flow_facts(report, traffic->settings));
    report_line(report, traffic_facts(report, traffic));
    Table table = {report, "rrrrrrl"};
    table_row(&table, phrase(report, MESSAGE_NET_OFFERED), phrase(report, MESSAGE_NET_ACCEPTED),
              phrase(report, MESSAGE_NET_LATENCY), phrase(report, MESSAGE_NET_MESSAGES),
              phrase(report, MESSAGE_NET_UNDELIVERED), phrase(report, MESSAGE_NET_FAIRNESS), "");
    array_each (point, &curve->points) {
        bool is_done = point->status == POINT_DONE;
        table_row(&table, formatted(report, "%g", point->offered),
                  is_done ? formatted(report, "%.4f", point->accepted) : "-",
                  latency_text(report, point->messages + point->undelivered, point->latency),
                  is_done ? whole(report, (int64_t)point->messages) : "-",
                  is_done ? whole(report, (int64_t)point->undelivered) : "-",
                  is_done ? formatted(report, "%.3f", point->fairness) : "-",
                  remark(report, point));
    }
    table_finish(&table);
    say(report, MESSAGE_NET_LOAD_UNITS);
    say(report, MESSAGE_NET_FAIRNESS_MEANS);
    const TrafficPoint *detailed = curve->points.items;
    if (!detailed->nodes)
        return;
    report_line(report, "");
    print_nodes(report, traffic, detailed);
    report_line(report, "");
    print_links(report, traffic, detailed);
}

// Further digits would be noise.
static json_t *measured_value(bool exists, double number) {
    return exists ? number_value(round(number * 1e6) / 1e6) : json_null();
}

static void put_point(json_t *row, const TrafficPoint *point) {
    put(row, "offered", number_value(point->offered));
    bool is_done = point->status == POINT_DONE;
    put(row, "accepted", measured_value(is_done, point->accepted));
    put(row, "latency", measured_value(point->messages + point->undelivered, point->latency));
    put(row, "saturated", json_boolean(point->saturated));
    put(row, "status", json_string(point_status_name(point->status)));
    put_integer(row, "messages", (int64_t)point->messages);
    put_integer(row, "drops", (int64_t)point->drops);
    put_integer(row, "detours", (int64_t)point->detours);
    put_integer(row, "undelivered", (int64_t)point->undelivered);
    put(row, "fairness", measured_value(is_done, point->fairness));
    put(row, "accepted_min", measured_value(is_done, point->least_accepted));
    put(row, "accepted_max", measured_value(is_done, point->most_accepted));
    put(row, "busiest_link", measured_value(is_done, point->busiest_link));
}

static void put_details(json_t *json, const Traffic *traffic, const TrafficPoint *point) {
    const Topology *topology = traffic->topology;
    json_t *nodes = put_array(json, "nodes"), *links = put_array(json, "links");
    for (const NodeTraffic *node = point->nodes; node < point->nodes + topology->node_count;
         node++) {
        json_t *row = push_object(nodes);
        put(row, "accepted", measured_value(true, node->accepted));
        put(row, "latency", measured_value(node->messages + node->undelivered, node->latency));
        put_integer(row, "messages", (int64_t)node->messages);
        put_integer(row, "undelivered", (int64_t)node->undelivered);
    }
    for (uint32_t link = 0; link < topology->link_count; link++) {
        json_t *row = push_object(links);
        put_integer(row, "from", topology->link_source[link]);
        put_integer(row, "to", topology->link_target[link]);
        put_integer(row, "flits", (int64_t)point->link_flits[link]);
    }
}

json_t *traffic_as_json(const LoadCurve *curve) {
    const TrafficPoint *failure = traffic_first_failure(curve);
    json_t *json = result_object();
    put(json, "status", json_string(point_status_name(failure ? failure->status : POINT_DONE)));
    json_t *points = put_array(json, "points");
    uint64_t flit_hops = 0;
    array_each (point, &curve->points) {
        put_point(push_object(points), point);
        flit_hops += point->flit_hops;
    }
    put_integer(json, "flit_hops", (int64_t)flit_hops);
    if (curve->points.items[0].nodes)
        put_details(json, &curve->traffic, &curve->points.items[0]);
    if (failure && failure->status != POINT_INTERRUPTED)
        flow_put_trouble(json, &failure->trouble);
    return json;
}
