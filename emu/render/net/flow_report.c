#include "emu/render/net/reports.h"

#include "emu/net/graph/multistage.h"
#include "emu/net/graph/node_names.h"
#include "isa/support/text.h"

#include <string.h>

const char *flow_vertex_name(Report *report, const Topology *topology, uint32_t vertex) {
    if (vertex < topology->node_count)
        return whole(report, vertex);
    uint32_t index = vertex - topology->node_count;
    if (topology_has_buses(topology))
        return phrase(report, MESSAGE_NET_BUS, whole(report, index));
    if (topology->kind == TOPOLOGY_CROSSBAR)
        return phrase(report, MESSAGE_NET_CROSSBAR);
    uint32_t rows = multistage_rows(topology);
    return phrase(report, MESSAGE_NET_SWITCH, whole(report, index / rows),
                  whole(report, index % rows));
}

const char *flow_link_name(Report *report, const Topology *topology, uint32_t link,
                           const char *arrow) {
    return formatted(report, "%s%s%s",
                     flow_vertex_name(report, topology, topology->link_source[link]), arrow,
                     flow_vertex_name(report, topology, topology->link_target[link]));
}

const char *node_in_binary(Report *report, uint32_t node, uint32_t node_count) {
    Buffer digits = {0};
    for (uint32_t bit = node_bits(node_count); bit--;)
        buffer_add_char(&digits, node >> bit & 1 ? '1' : '0');
    return report_keep(report, &digits);
}

const char *flow_facts(Report *report, const Settings *settings) {
    static const Message modes[] = {[SWITCHING_STORE_FORWARD] = MESSAGE_NET_STORE_FORWARD,
                                    [SWITCHING_CUT_THROUGH] = MESSAGE_NET_CUT_THROUGH,
                                    [SWITCHING_WORMHOLE] = MESSAGE_NET_WORMHOLE,
                                    [SWITCHING_CIRCUIT] = MESSAGE_NET_CIRCUIT};
    Buffer facts = {0};
    buffer_add(&facts, phrase(report, modes[settings->net_switching]));
    buffer_printf(&facts, ", ts %s, tw %s, th %s", whole(report, settings->net_ts),
                  whole(report, settings->net_tw), whole(report, settings->net_th));
    if (settings->net_tr)
        buffer_printf(&facts, ", tr %s", whole(report, settings->net_tr));
    if (network_slots(settings) > 1)
        buffer_add(&facts, phrase(report, MESSAGE_NET_SLOTS, whole(report, settings->net_slots)));
    return report_keep(report, &facts);
}

const char *flow_word_time(Report *report, const Settings *settings, bool in_letters) {
    if (network_slots(settings) == 1)
        return in_letters ? "tw" : whole(report, settings->net_tw);
    return in_letters ? "tw·slots"
                      : formatted(report, "%s·%s", whole(report, settings->net_tw),
                                  whole(report, settings->net_slots));
}

const char *flow_status_name(NetworkState state) {
    static const char *const names[] = {[NETWORK_IDLE] = "done",
                                        [NETWORK_DEADLOCK] = "deadlock",
                                        [NETWORK_LIVELOCK] = "livelock",
                                        [NETWORK_INTERRUPTED] = "interrupted"};
    return names[state];
}

void flow_put_trouble(json_t *object, const char *trouble) {
    json_t *lines = put_array(object, "trouble");
    for (TextLine line = {0}; text_next_line(trouble, &line);)
        json_array_append_new(lines, bytes_value(line.text, (size_t)line.length));
}

void flow_push_link(json_t *array, const Topology *topology, uint32_t link, const char *key,
                    uint64_t count) {
    json_t *row = push_object(array);
    put_integer(row, "from", topology->link_source[link]);
    put_integer(row, "to", topology->link_target[link]);
    put_integer(row, key, (int64_t)count);
}
