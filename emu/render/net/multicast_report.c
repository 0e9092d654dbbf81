#include "emu/render/net/reports.h"

static void print_links(Report *report, const Topology *topology, const Multicast *multicast) {
    Buffer line = {0};
    const char *separator = "";
    buffer_add(&line, phrase(report, MESSAGE_NET_LINKS_USED));
    for (uint32_t link = 0; link < topology->link_count; link++) {
        if (!multicast->copies[link])
            continue;
        buffer_add(&line, separator);
        separator = ",";
        if (line.length > WRAP_COLUMN) {
            report_line(report, report_keep(report, &line));
            buffer_add(&line, " ");
        }
        buffer_printf(&line, " %s", flow_link_name(report, topology, link, "->"));
        if (multicast->copies[link] > 1)
            buffer_printf(&line, " (%s)", whole(report, (int64_t)multicast->copies[link]));
    }
    buffer_add(&line, *separator ? "" : phrase(report, MESSAGE_NET_NO_LINKS));
    report_line(report, report_keep(report, &line));
}

void multicast_as_text(Report *report, const MulticastComparison *comparison) {
    const MulticastGroup *group = comparison->group;
    say(report, MESSAGE_NET_MULTICAST, counted(report, comparison->words, WORD),
        whole(report, group->source), counted(report, group->destinations.count, NODE),
        comparison->topology->name, flow_facts(report, comparison->settings));
    Table table = {report, "lrrrl"};
    table_phrases(&table, MESSAGE_NET_METHOD, MESSAGE_NET_TRAFFIC, MESSAGE_NET_LATENCY,
                  MESSAGE_CYCLES);
    table_cell(&table, "");
    for (MulticastMethod method = 0; method < MULTICAST_METHODS; method++)
        table_row(&table, multicast_methods[method],
                  whole(report, comparison->plans[method].traffic),
                  whole(report, comparison->plans[method].latency),
                  whole(report, comparison->plans[method].cycles),
                  method == comparison->chosen ? phrase(report, MESSAGE_NET_CHOSEN) : "");
    table_finish(&table);
    say(report, MESSAGE_NET_IN_LINKS);
    print_links(report, comparison->topology, &comparison->plans[comparison->chosen]);
}

json_t *multicast_as_json(const MulticastComparison *comparison) {
    const Topology *topology = comparison->topology;
    const Multicast *multicast = &comparison->plans[comparison->chosen];
    json_t *json = result_object();
    put(json, "method", json_string(multicast_methods[comparison->chosen]));
    put_integer(json, "traffic", multicast->traffic);
    put_integer(json, "latency", multicast->latency);
    put_integer(json, "cycles", multicast->cycles);
    json_t *links = put_array(json, "links");
    for (uint32_t link = 0; link < topology->link_count; link++)
        if (multicast->copies[link])
            flow_push_link(links, topology, link, "copies", multicast->copies[link]);
    return json;
}
