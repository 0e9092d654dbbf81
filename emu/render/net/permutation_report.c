#include "emu/render/net/reports.h"

// Stage control can need a round for each of 4,096 nodes, with 24,576 switches in each.
enum { ROUNDS_SHOWN = 8, CONFLICTS_SHOWN = 16, PAIRS_SHOWN = 32, ROUNDS_WITH_SETTINGS = 64 };

static const char *const control_names[] = {
    [CONTROL_UNIT] = "unit", [CONTROL_STAGE] = "stage", [CONTROL_PARTIAL] = "partial"};

typedef void StagePrinter(const SwitchPlan *plan, uint32_t round, uint32_t stage, Buffer *out);

static const char *stage_text(Report *report, const SwitchPlan *plan, StagePrinter *print,
                              uint32_t round, uint32_t stage) {
    Buffer text = {0};
    print(plan, round, stage, &text);
    return report_keep(report, &text);
}

const char *switch_plan_verdict(Report *report, const SwitchPlan *plan) {
    static const Message controls[] = {[CONTROL_UNIT] = MESSAGE_NET_UNIT_CONTROL,
                                       [CONTROL_STAGE] = MESSAGE_NET_STAGE_CONTROL,
                                       [CONTROL_PARTIAL] = MESSAGE_NET_PARTIAL_CONTROL};
    const char *control = phrase(report, controls[plan->control]);
    if (plan->rounds == 1)
        return phrase(report, MESSAGE_NET_PASSES_ONCE, control);
    if (plan->rounds == plan->fewest_rounds)
        return phrase(report, MESSAGE_NET_BLOCKS, control, whole(report, plan->rounds));
    return phrase(report, MESSAGE_NET_BLOCKS_AT_LEAST, control, whole(report, plan->rounds),
                  whole(report, plan->fewest_rounds));
}

static const char *conflict_text(Report *report, const SwitchPlan *plan,
                                 const SwitchConflict *conflict) {
    const Connection *pairs = conflict->connections;
    Message output = plan->topology->switch_size > 2 ? MESSAGE_NET_OUTPUT
                     : conflict->output              ? MESSAGE_NET_LOWER
                                                     : MESSAGE_NET_UPPER;
    if (plan->control == CONTROL_UNIT)
        return phrase(report, MESSAGE_NET_CONFLICT, whole(report, conflict->stage),
                      whole(report, conflict->switches[0]), whole(report, pairs[0].source),
                      whole(report, pairs[0].destination), whole(report, pairs[1].source),
                      whole(report, pairs[1].destination),
                      phrase(report, output, whole(report, conflict->output)));
    return phrase(report, MESSAGE_NET_SIGNAL_CONFLICT, whole(report, conflict->stage),
                  whole(report, pairs[0].source), whole(report, pairs[0].destination),
                  whole(report, conflict->switches[0]), whole(report, pairs[1].source),
                  whole(report, pairs[1].destination), whole(report, conflict->switches[1]));
}

static const char *pairs_of_round(Report *report, const SwitchPlan *plan, uint32_t round) {
    Buffer text = {0};
    uint32_t count = 0;
    for (uint32_t i = 0; i < plan->permutation->count; i++) {
        Connection pair = plan->permutation->connections[i];
        if (plan->round_of[i] == round && count++ < PAIRS_SHOWN)
            buffer_printf(&text, "%s%u:%u", count > 1 ? "," : "", pair.source, pair.destination);
    }
    if (count > PAIRS_SHOWN)
        buffer_add(&text,
                   phrase(report, MESSAGE_NET_MORE_PAIRS, whole(report, count - PAIRS_SHOWN)));
    return report_keep(report, &text);
}

static void add_round(Report *report, const SwitchPlan *plan, uint32_t round) {
    bool shared = plan->control != CONTROL_UNIT;
    report_line(report, "");
    say(report, MESSAGE_NET_ROUND_PAIRS, whole(report, round + 1),
        pairs_of_round(report, plan, round));
    Table table = {report, "rll"};
    table_row(&table, phrase(report, MESSAGE_NET_STAGE), phrase(report, MESSAGE_NET_SWITCHES),
              shared ? phrase(report, MESSAGE_NET_SIGNALS) : "");
    for (uint32_t stage = 0; stage < plan->topology->stages; stage++)
        table_row(&table, whole(report, stage),
                  stage_text(report, plan, switch_plan_settings, round, stage),
                  shared ? stage_text(report, plan, switch_plan_signals, round, stage) : "");
    table_finish(&table);
}

static void mention_rest(Report *report, size_t count, size_t shown, Message message) {
    if (count > shown)
        say(report, message, whole(report, (int64_t)shown), whole(report, (int64_t)count));
}

void switch_plan_as_text(Report *report, const char *name, const SwitchPlan *plan) {
    say(report, MESSAGE_NET_THROUGH, name, plan->topology->name);
    report_line(report, switch_plan_verdict(report, plan));
    for (size_t i = 0; i < plan->conflicts.count && i < CONFLICTS_SHOWN; i++)
        report_line(report, conflict_text(report, plan, &plan->conflicts.items[i]));
    mention_rest(report, plan->conflicts.count, CONFLICTS_SHOWN, MESSAGE_NET_FIRST_CONFLICTS);
    for (uint32_t round = 0; round < plan->rounds && round < ROUNDS_SHOWN; round++)
        add_round(report, plan, round);
    report_line(report, "");
    mention_rest(report, plan->rounds, ROUNDS_SHOWN, MESSAGE_NET_FIRST_ROUNDS);
    say(report, plan->topology->switch_size > 2 ? MESSAGE_NET_WIDE_KEY : MESSAGE_NET_KEY);
}

static void push_pair(json_t *array, Connection pair) {
    json_array_append_new(array, json_pack("[ii]", (int)pair.source, (int)pair.destination));
}

static void put_stages(Report *report, json_t *list, const SwitchPlan *plan, StagePrinter *print,
                       uint32_t round) {
    for (uint32_t stage = 0; stage < plan->topology->stages; stage++)
        json_array_append_new(list, json_string(stage_text(report, plan, print, round, stage)));
}

static void put_settings(Report *report, json_t *object, const SwitchPlan *plan, uint32_t round) {
    put_stages(report, put_array(object, "settings"), plan, switch_plan_settings, round);
    if (plan->control != CONTROL_UNIT)
        put_stages(report, put_array(object, "signals"), plan, switch_plan_signals, round);
}

static void put_conflicts(json_t *result, const SwitchPlan *plan) {
    json_t *conflicts = put_array(result, "conflicts");
    array_each (conflict, &plan->conflicts) {
        json_t *entry = push_object(conflicts);
        put_integer(entry, "stage", conflict->stage);
        put_integer(entry, "switch", conflict->switches[0]);
        if (plan->control == CONTROL_UNIT)
            put(entry, "output",
                plan->topology->switch_size > 2
                    ? json_integer(conflict->output)
                    : json_string(conflict->output ? "lower" : "upper"));
        else
            put_integer(entry, "other_switch", conflict->switches[1]);
        json_t *pairs = put_array(entry, "pairs");
        push_pair(pairs, conflict->connections[0]);
        push_pair(pairs, conflict->connections[1]);
    }
}

json_t *switch_plan_as_json(Report *report, const SwitchPlan *plan) {
    json_t *result = result_object();
    put(result, "topology", text_value(plan->topology->name));
    put(result, "control", json_string(control_names[plan->control]));
    put(result, "passes", json_boolean(plan->rounds == 1));
    put_integer(result, "rounds", plan->rounds);
    put(result, "rounds_exact", json_boolean(plan->rounds == plan->fewest_rounds));
    put_integer(result, "rounds_at_least", plan->fewest_rounds);
    put_settings(report, result, plan, 0);
    put_conflicts(result, plan);
    json_t *schedule = put_array(result, "schedule");
    for (uint32_t round = 0; round < plan->rounds; round++) {
        json_t *entry = push_object(schedule), *pairs = put_array(entry, "pairs");
        for (uint32_t i = 0; i < plan->permutation->count; i++)
            if (plan->round_of[i] == round)
                push_pair(pairs, plan->permutation->connections[i]);
        if (round < ROUNDS_WITH_SETTINGS)
            put_settings(report, entry, plan, round);
    }
    return result;
}
