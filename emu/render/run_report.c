#include "emu/render/run_report.h"

#include "emu/render/assumptions.h"
#include "emu/render/table.h"
#include "isa/support/text.h"

#include <math.h>

enum { DUMP_WIDTH = 90, NODES_SHOWN = 16 };

static double rate_of(const RunView *run) {
    return mflops_of(run->result->flops, run->result->timing.cycles, run->subject.settings);
}

static double utilization(const TimingSummary *timing, size_t unit) {
    return (double)timing->units[unit].busy_cycles /
           ((double)timing->cycles * timing->units[unit].pipelines);
}

const char *status_phrase(Report *report, RunStatus status) {
    return phrase(report, (Message)(MESSAGE_RUN_HALTED + status));
}

static void add_output(Report *report, const Buffer *output) {
    if (!output->length)
        return;
    text_add_visible(&report->text, output->data, output->length);
    buffer_add(&report->text, output->data[output->length - 1] == '\n' ? "\n" : "\n\n");
}

static void add_totals(Report *report, const RunView *run) {
    const RunResult *result = run->result;
    const TimingSummary *timing = &result->timing;
    Table table = {report, "lrl"};
    if (result->status != STATUS_HALTED)
        table_row(&table, phrase(report, MESSAGE_RUN_STATUS), status_phrase(report, result->status),
                  "");
    else if (result->exit_code)
        table_row(&table, phrase(report, MESSAGE_RUN_EXIT_CODE), whole(report, result->exit_code),
                  "");
    if (result->function)
        table_row(&table, phrase(report, MESSAGE_RUN_CALLS), whole(report, (int64_t)result->calls),
                  phrase(report, MESSAGE_RUN_CALLS_OF, result->function));
    if (run->image->length)
        table_row(&table, phrase(report, MESSAGE_RUN_LENGTH), whole(report, run->image->length),
                  phrase(report, MESSAGE_RUN_ELEMENTS));
    table_row(
        &table, phrase(report, MESSAGE_CYCLES), whole(report, timing->cycles),
        formatted(report, "%s µs",
                  rounded(report, (double)timing->cycles / run->subject.settings->clock_mhz)));
    table_row(&table, phrase(report, MESSAGE_RUN_INSTRUCTIONS),
              whole(report, (int64_t)result->instructions),
              !timing->strips || result->node_count > 1
                  ? ""
                  : phrase(report, MESSAGE_RUN_VECTORS,
                           whole(report, (int64_t)result->vector_instructions),
                           counted(report, timing->strips, STRIP),
                           counted(report, timing->convoys, CONVOY)));
    table_row(&table, phrase(report, MESSAGE_RUN_FLOPS), whole(report, (int64_t)result->flops),
              formatted(report, "%s MFLOPS", rounded(report, rate_of(run))));
    if (run->subject.settings->units_arith) {
        table_row(&table, phrase(report, MESSAGE_RUN_STALLS),
                  whole(report, (int64_t)timing->dependence_stalls),
                  phrase(report, MESSAGE_RUN_STALLS_MEAN));
        table_row(&table, phrase(report, MESSAGE_RUN_SWITCHES),
                  whole(report, (int64_t)timing->function_switches), "");
    }
    table_finish(&table);
    if (result->scalars_folded)
        report_line(report, formatted(report, "  %s", phrase(report, MESSAGE_SCALARS_FOLDED)));
}

static void add_unit_use(Report *report, const TimingSummary *timing) {
    if (!(timing->strips || timing->units[UNIT_ARITH].busy_cycles) || !timing->cycles)
        return;
    Table table = {report, "rrl"};
    for (size_t unit = 0; unit < UNIT_COUNT; unit++) {
        unsigned pipelines = timing->units[unit].pipelines;
        if (timing->units[unit].busy_cycles && unit != UNIT_ARRAY)
            table_row(&table, whole(report, timing->units[unit].busy_cycles),
                      as_percent(report, utilization(timing, unit)),
                      pipelines == 1 ? unit_label(report, unit)
                                     : phrase(report, MESSAGE_RUN_PIPELINES,
                                              unit_label(report, unit), whole(report, pipelines)));
    }
    if (table.cells.count)
        say(report, MESSAGE_RUN_UNIT_USE);
    table_finish(&table);
}

static void add_share(CycleShares *shares, int64_t cycles, int64_t total, const char *what) {
    if (cycles && total)
        shares->items[shares->count++] = (CycleShare){what, cycles, (double)cycles / (double)total};
}

CycleShares run_shares(Report *report, const TimingSummary *timing) {
    CycleShares shares = {0};
    bool taken[WAIT_COUNT] = {false};
    for (size_t rank = 0; rank < WAIT_COUNT; rank++) {
        size_t longest = WAIT_COUNT;
        for (size_t wait = 0; wait < WAIT_COUNT; wait++)
            if (!taken[wait] &&
                (longest == WAIT_COUNT || timing->waited[wait] > timing->waited[longest]))
                longest = wait;
        taken[longest] = true;
        add_share(&shares, timing->waited[longest], timing->cycles, wait_phrase(report, longest));
    }
    add_share(&shares, timing->drain, timing->cycles, phrase(report, MESSAGE_RUN_DRAIN));
    return shares;
}

CycleShares coprocessor_shares(Report *report, const Offloaded *offloaded) {
    CycleShares shares = {0};
    int64_t total = offloaded->compute + offloaded->fill_drain + offloaded->memory_wait;
    add_share(&shares, offloaded->compute, total, phrase(report, MESSAGE_RUN_ARRAY_COMPUTES));
    add_share(&shares, offloaded->fill_drain, total, phrase(report, MESSAGE_RUN_ARRAY_FILLS));
    add_share(&shares, offloaded->memory_wait, total, phrase(report, MESSAGE_RUN_ARRAY_WAITS));
    return shares;
}

static void add_shares(Report *report, CycleShares shares) {
    Table table = {report, "rrl"};
    for (const CycleShare *part = shares.items; part < shares.items + shares.count; part++)
        table_row(&table, whole(report, part->cycles), as_percent(report, part->share), part->what);
    table_finish(&table);
}

static void add_time_lost(Report *report, const TimingSummary *timing) {
    if (!timing->cycles)
        return;
    say(report, MESSAGE_RUN_SHARES);
    add_shares(report, run_shares(report, timing));
    if (timing->bank_slip)
        say(report, MESSAGE_RUN_BANK_SLIP, counted(report, timing->bank_slip, CYCLE));
}

static void add_coprocessor(Report *report, const Offloaded *offloaded) {
    if (!offloaded->layers)
        return;
    say(report, MESSAGE_RUN_ARRAY, counted(report, offloaded->layers, LAYER),
        counted(report, offloaded->macs, MULTIPLY_ADD));
    add_shares(report, coprocessor_shares(report, offloaded));
}

static void put_coprocessor(json_t *json, const Offloaded *offloaded) {
    if (!offloaded->layers)
        return;
    json_t *array = put_object(json, "coprocessor");
    put_integer(array, "layers", offloaded->layers);
    put_integer(array, "macs", offloaded->macs);
    put_integer(array, "compute_cycles", offloaded->compute);
    put_integer(array, "fill_drain_cycles", offloaded->fill_drain);
    put_integer(array, "memory_wait_cycles", offloaded->memory_wait);
}

static void add_nodes(Report *report, const RunResult *result) {
    const NetworkTotals *network = &result->network;
    say(report, MESSAGE_RUN_TRAFFIC, counted(report, result->node_count, NODE),
        counted(report, network->messages, MESSAGE), counted(report, network->flit_hops, FLIT_HOP));
    if (network->arrived)
        say(report, MESSAGE_RUN_MESSAGE_TIME,
            rounded(report, (double)network->setup / (double)network->arrived),
            rounded(report, (double)network->network / (double)network->arrived),
            rounded(report, (double)network->blocking / (double)network->arrived));
    Table table = {report, "rrrrl"};
    table_row(&table, phrase(report, MESSAGE_RUN_NODE), phrase(report, MESSAGE_CYCLES),
              phrase(report, MESSAGE_RUN_INSTRUCTIONS), phrase(report, MESSAGE_RUN_NETWORK_WAIT),
              "");
    for (uint32_t id = 0; id < result->node_count; id++) {
        const NodeResult *node = &result->nodes[id];
        if (id < NODES_SHOWN || id == result->slowest_node)
            table_row(&table, whole(report, id), whole(report, node->timing.cycles),
                      whole(report, (int64_t)node->instructions),
                      whole(report, node->timing.waited[WAIT_NETWORK]),
                      id == result->slowest_node ? phrase(report, MESSAGE_RUN_SLOWEST) : "");
    }
    table_finish(&table);
    if (result->node_count > NODES_SHOWN)
        say(report, MESSAGE_RUN_MORE_NODES);
}

static void add_dump(Report *report, const Dump *dump, uint32_t node, bool names_node) {
    report_line(
        report,
        formatted(report, "%s%s (%s)%s", node ? "" : "\n", dump->label, dump->type_name,
                  names_node ? phrase(report, MESSAGE_RUN_DUMP_NODE, whole(report, node)) : ""));
    Buffer *out = &report->text;
    size_t line_start = out->length;
    for (size_t i = 0; i < dump->count; i++) {
        if (out->length == line_start)
            buffer_printf(out, "  [%zu]", i);
        buffer_add_char(out, ' ');
        element_print(out, dump->type, dump->values[node * dump->count + i]);
        if (i + 1 == dump->count || out->length - line_start > DUMP_WIDTH - 20) {
            buffer_add_char(out, '\n');
            line_start = out->length;
        }
    }
}

void run_as_text(Report *report, const RunView *run) {
    add_output(report, run->result->output);
    add_output(report, run->result->error_output);
    report_title(report, &run->subject);
    add_totals(report, run);
    assumptions_as_text(report, run->image, AT_ONE_LENGTH);
    if (settings_have_network(run->subject.settings))
        add_nodes(report, run->result);
    add_unit_use(report, &run->result->timing);
    add_coprocessor(report, &run->result->nodes[run->result->slowest_node].offloaded);
    add_time_lost(report, &run->result->timing);
    if (run->timeline)
        timeline_as_text(report, run->image, run->timeline);
    for (size_t i = 0; i < run->dump_count; i++)
        for (uint32_t node = 0; node < run->result->node_count; node++)
            add_dump(report, &run->dumps[i], node, run->result->node_count > 1);
}

static void put_timing(json_t *json, const TimingSummary *timing) {
    put_integer(json, "strips", (int64_t)timing->strips);
    json_t *units = put_object(json, "units");
    for (size_t unit = 0; unit < UNIT_COUNT; unit++) {
        if (!timing->units[unit].busy_cycles || unit == UNIT_ARRAY)
            continue;
        json_t *use = put_object(units, unit_name(unit));
        put_integer(use, "pipelines", timing->units[unit].pipelines);
        put_integer(use, "busy_cycles", timing->units[unit].busy_cycles);
        put_real(use, "utilization", timing->cycles ? utilization(timing, unit) : NAN);
    }
    json_t *waits = put_object(json, "waits");
    for (size_t wait = 0; wait < WAIT_COUNT; wait++)
        put_integer(waits, wait_key(wait), timing->waited[wait]);
    put_integer(waits, "drain", timing->drain);
    put_integer(json, "bank_slip", timing->bank_slip);
    put_integer(json, "result_span", timing->result_span);
}

void put_pipeline_counts(json_t *json, const Settings *settings, const TimingSummary *timing) {
    if (!settings->units_arith)
        return;
    put_integer(json, "dependence_stalls", (int64_t)timing->dependence_stalls);
    put_integer(json, "function_switches", (int64_t)timing->function_switches);
}

static void put_dumps(json_t *json, const RunView *run, uint32_t node) {
    json_t *dumps = put_object(json, "dump");
    for (const Dump *dump = run->dumps; dump && dump < run->dumps + run->dump_count; dump++) {
        json_t *values = put_array(dumps, dump->label);
        for (size_t i = 0; i < dump->count; i++)
            json_array_append_new(values,
                                  element_value(dump->type, dump->values[node * dump->count + i]));
    }
}

static void put_nodes(json_t *json, const RunView *run) {
    const RunResult *result = run->result;
    json_t *nodes = put_array(json, "nodes");
    for (uint32_t id = 0; id < result->node_count; id++) {
        const NodeResult *own = &result->nodes[id];
        json_t *node = push_object(nodes);
        put_integer(node, "cycles", own->timing.cycles);
        put_integer(node, "instructions", (int64_t)own->instructions);
        put_integer(node, "flops", (int64_t)own->flops);
        put_timing(node, &own->timing);
        put_coprocessor(node, &own->offloaded);
        put_dumps(node, run, id);
    }
    json_t *network = put_object(json, "network");
    put_integer(network, "messages", (int64_t)result->network.messages);
    put_integer(network, "flit_hops", (int64_t)result->network.flit_hops);
    put_integer(network, "setup_cycles", result->network.setup);
    put_integer(network, "network_cycles", result->network.network);
    put_integer(network, "blocking_cycles", result->network.blocking);
    put_integer(network, "drops", (int64_t)result->network.drops);
    put_integer(network, "detours", (int64_t)result->network.detours);
    put_text(network, "stuck", result->network_trouble);
}

static void put_output(json_t *json, const RunResult *result) {
    const Buffer *errors = result->error_output;
    put(json, "output", bytes_value(buffer_text(result->output), result->output->length));
    if (!result->has_exit_code)
        return;
    put(json, "error_output", bytes_value(buffer_text(errors), errors->length));
    put(json, "exit_code",
        result->status == STATUS_HALTED ? json_integer(result->exit_code) : json_null());
}

json_t *run_as_json(Report *report, const RunView *run) {
    const RunResult *result = run->result;
    json_t *json = result_object();
    put_text(json, "status", status_name(result->status));
    put_integer(json, "cycles", result->timing.cycles);
    put_integer(json, "instructions", (int64_t)result->instructions);
    put_integer(json, "vector_instructions", (int64_t)result->vector_instructions);
    put_integer(json, "flops", (int64_t)result->flops);
    put(json, "mflops", json_real(rate_of(run)));
    put(json, "scalars_folded", json_boolean(result->scalars_folded));
    put_timing(json, &result->timing);
    put_pipeline_counts(json, run->subject.settings, &result->timing);
    put_assumptions(json, run->image, AT_ONE_LENGTH);
    put_output(json, result);
    if (result->function) {
        put_text(json, "function", result->function);
        put_integer(json, "calls", (int64_t)result->calls);
    }
    put_coprocessor(json, &result->nodes[result->slowest_node].offloaded);
    put_dumps(json, run, 0);
    if (settings_have_network(run->subject.settings))
        put_nodes(json, run);
    if (run->timeline)
        timeline_as_json(report, run->image, run->timeline, json);
    return json;
}
