#include "emu/render/net/reports.h"

static const char *as_cycles(Report *report, const Permutation *permutation) {
    Buffer cycles = {0};
    permutation_print_cycles(permutation, &cycles);
    return report_keep(report, &cycles);
}

void map_as_text(Report *report, const char *name, const Permutation *permutation) {
    uint32_t nodes = permutation->node_count;
    say(report, MESSAGE_NET_MAP, name, counted(report, nodes, NODE));
    Table table = {report, "rrll"};
    table_phrases(&table, MESSAGE_NET_FROM, MESSAGE_NET_TO, MESSAGE_NET_FROM_BITS,
                  MESSAGE_NET_TO_BITS);
    for (uint32_t i = 0; i < permutation->count; i++) {
        Connection pair = permutation->connections[i];
        table_row(&table, whole(report, pair.source), whole(report, pair.destination),
                  node_in_binary(report, pair.source, nodes),
                  node_in_binary(report, pair.destination, nodes));
    }
    table_finish(&table);
    if (permutation_is_whole(permutation))
        say(report, MESSAGE_NET_CYCLE_NOTATION, as_cycles(report, permutation));
}

json_t *map_as_json(Report *report, const char *name, const Permutation *permutation) {
    json_t *result = result_object();
    put(result, "function", text_value(name));
    put_integer(result, "nodes", permutation->node_count);
    json_t *map = put_array(result, "map");
    for (uint32_t node = 0, next = 0; node < permutation->node_count; node++) {
        json_t *destinations = json_array();
        for (; next < permutation->count && permutation->connections[next].source == node; next++)
            json_array_append_new(destinations,
                                  json_integer(permutation->connections[next].destination));
        size_t count = json_array_size(destinations);
        json_array_append(map, count > 1    ? destinations
                               : count == 1 ? json_array_get(destinations, 0)
                                            : json_null());
        json_decref(destinations);
    }
    if (permutation_is_whole(permutation))
        put(result, "cycle_notation", text_value(as_cycles(report, permutation)));
    return result;
}
