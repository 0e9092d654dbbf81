#include "emu/render/net/reports.h"

static Message plan_sentence(const Collective *collective) {
    bool has_rows = collective->dimensions > 1;
    uint32_t nodes = collective->topology->node_count;
    if (collective->plan == PLAN_ONCE)
        return MESSAGE_NET_ONCE;
    if (collective->plan == PLAN_DIRECT)
        return nodes & (nodes - 1) ? MESSAGE_NET_SHIFTS : MESSAGE_NET_EXCHANGES;
    if (collective_runs_backwards(collective->kind))
        return MESSAGE_NET_BACKWARDS;
    if (collective->kind == COLLECTIVE_SCATTER)
        return MESSAGE_NET_SCATTERS;
    if (collective->kind == COLLECTIVE_ALLTOALL)
        return has_rows ? MESSAGE_NET_RELAYS_ROWS : MESSAGE_NET_RELAYS;
    if (collective->plan == PLAN_HALVING)
        return has_rows ? MESSAGE_NET_HALVES_ROWS : MESSAGE_NET_HALVES;
    if (collective->plan == PLAN_DOUBLING)
        return MESSAGE_NET_DOUBLES;
    if (collective->step_count == collective->dimensions)
        return MESSAGE_NET_SWAPS_ROWS;
    return has_rows ? MESSAGE_NET_PASSES_ROWS : MESSAGE_NET_PASSES;
}

typedef struct {
    const char *setup, *m, *tw, *th, *steps, *hops, *blocks;
} Terms;

static const char *write_formula(Report *report, const Collective *collective,
                                 const Settings *settings, Terms t) {
    if (collective->plan == PLAN_ONCE)
        return formatted(report, "%s + %s·%s + %s", t.setup, t.m, t.tw, t.th);
    if (collective->plan == PLAN_PASSING || collective->plan == PLAN_DOUBLING)
        return formatted(report, "(%s + %s)·%s + %s·%s·%s", t.setup, t.th, t.steps, t.m, t.tw,
                         t.blocks);
    if (collective->plan == PLAN_DIRECT)
        return formatted(report, "(%s + %s·%s)·%s + %s·%s", t.setup, t.m, t.tw, t.steps, t.th,
                         t.hops);
    if (!collective_shares_a_block(collective->kind))
        return formatted(
            report, settings->net_tr ? "(%s)·%s + %s·%s·%s + %s·%s" : "%s·%s + %s·%s·%s + %s·%s",
            t.setup, t.steps, t.m, t.tw, t.blocks, t.th, t.hops);
    if (settings->net_switching == SWITCHING_STORE_FORWARD)
        return formatted(report,
                         settings->net_tr ? "(%s)·%s + (%s·%s + %s)·%s" : "%s·%s + (%s·%s + %s)·%s",
                         t.setup, t.steps, t.m, t.tw, t.th, t.hops);
    return formatted(report, "(%s + %s·%s)·%s + %s·%s", t.setup, t.m, t.tw, t.steps, t.th, t.hops);
}

// The sum of radix − 1 over the dimensions, as textbooks write it.
static const char *span_in_letters(Report *report, const Collective *collective) {
    uint32_t radix = collective->radix[0];
    if (collective->dimensions <= 1)
        return "(N−1)";
    for (uint32_t dimension = 1; dimension < collective->dimensions; dimension++)
        if (collective->radix[dimension] != radix)
            return collective->dimensions == 2 ? "(W+H−2)" : "Σ(side−1)";
    if (radix == 2)
        return "log2 N";
    return collective->dimensions == 2 ? "2(√N−1)"
                                       : formatted(report, "%u(K−1)", collective->dimensions);
}

static const char *formula_text(Report *report, const Collective *collective,
                                const Settings *settings) {
    CollectiveFormula formula = collective_formula(collective, settings);
    uint32_t nodes = collective->topology->node_count;
    const char *span = span_in_letters(report, collective);
    const char *doublings = nodes & (nodes - 1) ? "⌈log2 N⌉" : "log2 N";
    bool passes_on = collective->plan == PLAN_PASSING, is_direct = collective->plan == PLAN_DIRECT;
    Terms letters = {
        settings->net_tr ? "ts + tr" : "ts",
        "m",
        flow_word_time(report, settings, true),
        "th",
        passes_on || is_direct ? span : doublings,
        is_direct && collective->topology->kind == TOPOLOGY_HYPERCUBE ? "(N/2)·log2 N" : span,
        collective->kind == COLLECTIVE_ALLTOALL ? formatted(report, "(N/2)·%s", span) : "(N−1)"};
    const char *ts = whole(report, settings->net_ts);
    Terms numbers = {
        settings->net_tr ? formatted(report, "%s + %s", ts, whole(report, settings->net_tr)) : ts,
        whole(report, collective->words),
        flow_word_time(report, settings, false),
        whole(report, settings->net_th),
        whole(report, collective->step_count),
        whole(report, formula.hops),
        whole(report, formula.blocks)};
    return formatted(report, "%s = %s = %s", write_formula(report, collective, settings, letters),
                     write_formula(report, collective, settings, numbers),
                     whole(report, formula.cycles));
}

static bool same_step(CollectiveStep a, CollectiveStep b) {
    return a.messages == b.messages && a.words == b.words && a.cycles == b.cycles;
}

// Equal steps in a row share a line.
static void print_steps(Report *report, const Collective *collective) {
    const CollectiveStep *steps = collective->steps.items;
    Table table = {report, "rrrrr"};
    table_phrases(&table, MESSAGE_NET_STEP, MESSAGE_NET_MESSAGES, MESSAGE_NET_WORDS_EACH,
                  MESSAGE_CYCLES, MESSAGE_NET_DONE_AT);
    int64_t done_at = 0;
    for (size_t first = 0, i = 0; i < collective->steps.count; i++) {
        done_at += steps[i].cycles;
        if (i + 1 < collective->steps.count && same_step(steps[i], steps[i + 1]))
            continue;
        table_row(&table,
                  first < i ? formatted(report, "%zu-%zu", first + 1, i + 1)
                            : formatted(report, "%zu", i + 1),
                  whole(report, steps[i].messages), whole(report, steps[i].words),
                  whole(report, steps[i].cycles), whole(report, done_at));
        first = i + 1;
    }
    table_finish(&table);
}

static void print_times(Report *report, const Collective *collective, const Settings *settings) {
    CollectiveFormula formula = collective_formula(collective, settings);
    Table table = {report, "lrl"};
    table_row(&table, phrase(report, MESSAGE_NET_SIMULATED), whole(report, collective->cycles),
              phrase(report, MESSAGE_NET_IN_CYCLES));
    if (formula.applies)
        table_row(&table, phrase(report, MESSAGE_NET_FORMULA), whole(report, formula.cycles),
                  formula_text(report, collective, settings));
    table_finish(&table);
    if (!formula.applies)
        say(report, MESSAGE_NET_NO_FORMULA);
    else if (formula.cycles != collective->cycles)
        say(report, MESSAGE_NET_FORMULA_ASSUMES);
}

void collective_as_text(Report *report, const Collective *collective, const Settings *settings) {
    static const Message headings[COLLECTIVE_KINDS] = {
        [COLLECTIVE_BROADCAST] = MESSAGE_NET_BROADCAST,
        [COLLECTIVE_ALLGATHER] = MESSAGE_NET_ALLGATHER,
        [COLLECTIVE_REDUCE] = MESSAGE_NET_REDUCE,
        [COLLECTIVE_SCATTER] = MESSAGE_NET_SCATTER,
        [COLLECTIVE_GATHER] = MESSAGE_NET_GATHER,
        [COLLECTIVE_ALLTOALL] = MESSAGE_NET_ALLTOALL};
    say(report, MESSAGE_NET_HEADING,
        phrase(report, headings[collective->kind], counted(report, collective->words, WORD)),
        collective->topology->name, flow_facts(report, settings));
    say(report, plan_sentence(collective));
    if (collective->steps.count)
        print_steps(report, collective);
    if (collective->steps.count < collective->step_count)
        return;
    report_line(report, "");
    print_times(report, collective, settings);
}

void collective_put(Report *report, const Collective *collective, const Settings *settings,
                    json_t *object) {
    put_integer(object, "cycles", collective->cycles);
    put_integer(object, "steps", (int64_t)collective->steps.count);
    CollectiveFormula formula = collective_formula(collective, settings);
    put(object, "formula",
        formula.applies ? text_value(formula_text(report, collective, settings)) : json_null());
    put(object, "formula_cycles", formula.applies ? json_integer(formula.cycles) : json_null());
    json_t *schedule = put_array(object, "schedule");
    array_each (step, &collective->steps) {
        json_t *row = push_object(schedule);
        put_integer(row, "messages", step->messages);
        put_integer(row, "words", step->words);
        put_integer(row, "cycles", step->cycles);
    }
}
