#include "emu/render/net/reports.h"

#include <math.h>

enum { NODES_SHOWN = 16, LINKS_SHOWN = 4 };

const TrafficPoint *traffic_first_failure(const LoadCurve *curve) {
    const TrafficPoint *interrupted = NULL;
    array_each (point, &curve->points) {
        if (network_is_stuck(point->status))
            return point;
        if (point->status == NETWORK_INTERRUPTED && !interrupted)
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
    static const Message endings[] = {[NETWORK_DEADLOCK] = MESSAGE_RUN_DEADLOCK,
                                      [NETWORK_LIVELOCK] = MESSAGE_NET_LIVELOCK,
                                      [NETWORK_INTERRUPTED] = MESSAGE_RUN_INTERRUPTED};
    if (point->status != NETWORK_IDLE)
        return phrase(report, endings[point->status]);
    if (point->saturated)
        return phrase(report, MESSAGE_NET_SATURATED);
    return point->all.messages ? "" : phrase(report, MESSAGE_NET_NOTHING_ARRIVED);
}

static const char *latency_text(Report *report, NodeTraffic node) {
    return node.messages + node.undelivered ? formatted(report, "%.1f", node.latency) : "-";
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
    table_phrases(&table, MESSAGE_NET_FROM, MESSAGE_NET_ACCEPTED, MESSAGE_NET_LATENCY,
                  MESSAGE_NET_MESSAGES, MESSAGE_NET_UNDELIVERED);
    for (size_t i = 0; i < senders.count; i++) {
        if (i == NODES_SHOWN / 2 && senders.count > NODES_SHOWN) {
            table_row(&table, "...", "", "", "", "");
            i = senders.count - NODES_SHOWN / 2;
        }
        NodeTraffic node = point->nodes[senders.items[i].index];
        table_row(&table, whole(report, senders.items[i].index),
                  formatted(report, "%.4f", node.accepted), latency_text(report, node),
                  whole(report, (int64_t)node.messages), whole(report, (int64_t)node.undelivered));
    }
    table_finish(&table);
    array_free(&senders);
}

static void print_links(Report *report, const Traffic *traffic, const TrafficPoint *point) {
    const Topology *topology = traffic->topology;
    double cycles = (double)(traffic->cycles - traffic_warm_up(traffic));
    Ranking links = {0};
    for (uint32_t link = 0; link < topology->link_count; link++)
        array_push(&links, (Ranked){-(double)point->link_flits[link] / cycles, link});
    array_sort(&links, compare_ranked);
    Table table = {report, "lr"};
    table_row(&table, phrase(report, MESSAGE_NET_BUSIEST),
              phrase(report, MESSAGE_NET_FLITS_A_CYCLE));
    for (size_t i = 0; i < links.count && i < LINKS_SHOWN; i++)
        table_row(&table, flow_link_name(report, topology, links.items[i].index, " -> "),
                  formatted(report, "%.4f", -links.items[i].key));
    table_finish(&table);
    array_free(&links);
}

void traffic_as_text(Report *report, const LoadCurve *curve) {
    const Traffic *traffic = &curve->traffic;
    say(report, MESSAGE_NET_HEADING, phrase(report, MESSAGE_NET_PATTERN, traffic->pattern.name),
        traffic->topology->name, flow_facts(report, traffic->settings));
    report_line(report, traffic_facts(report, traffic));
    Table table = {report, "rrrrrrl"};
    table_phrases(&table, MESSAGE_NET_OFFERED, MESSAGE_NET_ACCEPTED, MESSAGE_NET_LATENCY,
                  MESSAGE_NET_MESSAGES, MESSAGE_NET_UNDELIVERED, MESSAGE_NET_FAIRNESS);
    table_cell(&table, "");
    array_each (point, &curve->points) {
        bool is_done = point->status == NETWORK_IDLE;
        table_row(&table, formatted(report, "%g", point->offered),
                  is_done ? formatted(report, "%.4f", point->all.accepted) : "-",
                  latency_text(report, point->all),
                  is_done ? whole(report, (int64_t)point->all.messages) : "-",
                  is_done ? whole(report, (int64_t)point->all.undelivered) : "-",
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
    bool is_done = point->status == NETWORK_IDLE;
    put(row, "accepted", measured_value(is_done, point->all.accepted));
    put(row, "latency",
        measured_value(point->all.messages + point->all.undelivered, point->all.latency));
    put(row, "saturated", json_boolean(point->saturated));
    put(row, "status", json_string(flow_status_name(point->status)));
    put_integer(row, "messages", (int64_t)point->all.messages);
    put_integer(row, "drops", (int64_t)point->drops);
    put_integer(row, "detours", (int64_t)point->detours);
    put_integer(row, "undelivered", (int64_t)point->all.undelivered);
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
    for (uint32_t link = 0; link < topology->link_count; link++)
        flow_push_link(links, topology, link, "flits", point->link_flits[link]);
}

json_t *traffic_as_json(const LoadCurve *curve) {
    const TrafficPoint *failure = traffic_first_failure(curve);
    json_t *json = result_object();
    put(json, "status", json_string(flow_status_name(failure ? failure->status : NETWORK_IDLE)));
    json_t *points = put_array(json, "points");
    uint64_t flit_hops = 0;
    array_each (point, &curve->points) {
        put_point(push_object(points), point);
        flit_hops += point->flit_hops;
    }
    put_integer(json, "flit_hops", (int64_t)flit_hops);
    if (curve->points.items[0].nodes)
        put_details(json, &curve->traffic, &curve->points.items[0]);
    if (failure && failure->status != NETWORK_INTERRUPTED)
        flow_put_trouble(json, buffer_text(&failure->trouble));
    return json;
}
