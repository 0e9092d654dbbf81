#include "emu/render/net/reports.h"

// The textbook's message is one packet.
static int64_t formula_cycles(const Transfer *sent) {
    Settings uncut = *sent->settings;
    uncut.net_packet = 0;
    return network_idle_cycles(&uncut, sent->arrival.message.words,
                               route_length(sent->topology, sent->route));
}

const char *send_heading(Report *report, const Transfer *sent) {
    NetMessage message = sent->arrival.message;
    return phrase(report, MESSAGE_NET_SENT, counted(report, message.words, WORD),
                  whole(report, message.source), whole(report, message.destination));
}

const char *send_formula(Report *report, const Transfer *sent) {
    const Settings *settings = sent->settings;
    const char *terms[][6] = {
        {"ts", "m", flow_word_time(report, settings, true), "th", "l", "tr"},
        {whole(report, settings->net_ts), whole(report, sent->arrival.message.words),
         flow_word_time(report, settings, false), whole(report, settings->net_th),
         whole(report, (int64_t)route_length(sent->topology, sent->route)),
         whole(report, settings->net_tr)}};
    Buffer text = {0};
    for (size_t i = 0; i < COUNT_OF(terms); i++) {
        const char **term = terms[i];
        buffer_printf(&text,
                      settings->net_switching == SWITCHING_STORE_FORWARD ? "%s + (%s·%s + %s)·%s"
                                                                         : "%s + %s·%s + %s·%s",
                      term[0], term[1], term[2], term[3], term[4]);
        if (settings->net_tr)
            buffer_printf(&text, " + %s", term[5]);
        buffer_add(&text, " = ");
    }
    buffer_add(&text, whole(report, formula_cycles(sent)));
    return report_keep(report, &text);
}

const char *send_discrepancy(Report *report, const Transfer *sent) {
    int64_t packets = message_packets(sent->settings, sent->arrival.message.words);
    if (packets == 1 || sent->arrival.arrived == formula_cycles(sent))
        return NULL;
    return phrase(report, MESSAGE_NET_PACKETS, whole(report, packets));
}

void send_as_text(Report *report, const Transfer *sent) {
    const Arrival *arrival = &sent->arrival;
    say(report, MESSAGE_NET_HEADING, send_heading(report, sent), sent->topology->name,
        flow_facts(report, sent->settings));
    route_print_path(report, sent->topology, arrival->message.source, sent->route);
    report_line(report, "");
    Table table = {report, "lrl"};
    table_row(&table, phrase(report, MESSAGE_NET_SETUP), whole(report, arrival->setup), "");
    table_row(&table, phrase(report, MESSAGE_NET_NETWORK), whole(report, arrival->network), "");
    table_row(&table, phrase(report, MESSAGE_NET_BLOCKING), whole(report, arrival->blocking), "");
    table_row(&table, phrase(report, MESSAGE_NET_SIMULATED), whole(report, arrival->arrived),
              phrase(report, MESSAGE_NET_IN_CYCLES));
    table_row(&table, phrase(report, MESSAGE_NET_FORMULA), whole(report, formula_cycles(sent)),
              send_formula(report, sent));
    table_finish(&table);
    const char *reason = send_discrepancy(report, sent);
    if (reason)
        report_line(report, reason);
}

json_t *send_as_json(Report *report, const Transfer *sent) {
    const Arrival *arrival = &sent->arrival;
    json_t *json = result_object();
    put(json, "status", json_string("done"));
    put_integer(json, "cycles", arrival->arrived);
    route_put_path(json, sent->topology, arrival->message.source, sent->route);
    put_integer(json, "packets", message_packets(sent->settings, arrival->message.words));
    put_integer(json, "setup", arrival->setup);
    put_integer(json, "network", arrival->network);
    put_integer(json, "blocking", arrival->blocking);
    put(json, "formula", text_value(send_formula(report, sent)));
    put_integer(json, "formula_cycles", formula_cycles(sent));
    return json;
}
