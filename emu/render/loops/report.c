#include "emu/render/loops/report.h"

#include "emu/render/table.h"

enum { MOST_ROWS = 200 };

const char *dependence_kind_text(Report *report, DependenceKind kind) {
    return phrase(
        report, (const Message[]){MESSAGE_LOOP_TRUE, MESSAGE_LOOP_ANTI, MESSAGE_LOOP_OUTPUT}[kind]);
}

const char *distance_text(Report *report, const LoopDependence *dependence) {
    if (dependence->loops == 1 && !dependence->is_constant[0])
        return phrase(report, dependence->is_assumed ? MESSAGE_LOOP_UNKNOWN : MESSAGE_LOOP_VARIES);
    const char *text = "";
    for (int d = 0; d < dependence->loops; d++)
        text = formatted(report, "%s%s%s", text, d ? ", " : "",
                         dependence->is_constant[d] ? whole(report, dependence->distances[d])
                         : d == dependence->carrier ? "+"
                                                    : "*");
    return dependence->loops == 1 ? text : formatted(report, "(%s)", text);
}

static const char *finding_text(Report *report, const LoopFinding *finding) {
    static const Message messages[] = {
#define X(name) MESSAGE_FINDING_##name,
        LOOP_FINDINGS(X)
#undef X
    };
    return phrase(report, messages[finding->kind], finding->subject, finding->other);
}

static const char *remark_on(Report *report, const LoopDependence *dependence) {
    static const Message remedies[] = {
        [REMEDY_NONE] = MESSAGE_LOOP_FORWARD,       [REMEDY_OUTER] = MESSAGE_REMEDY_OUTER,
        [REMEDY_RENAMED] = MESSAGE_REMEDY_RENAMED,  [REMEDY_REDUCTION] = MESSAGE_REMEDY_REDUCTION,
        [REMEDY_FAR] = MESSAGE_REMEDY_FAR,          [REMEDY_PROMISED] = MESSAGE_REMEDY_PROMISED,
        [REMEDY_IN_ORDER] = MESSAGE_REMEDY_IN_ORDER};
    if (dependence->is_in_cycle)
        return phrase(report, MESSAGE_LOOP_IN_CYCLE);
    return dependence->carrier < dependence->loops ? phrase(report, remedies[dependence->remedy])
                                                   : "";
}

static void add_verdict(Report *report, const LoopOutcome *outcome) {
    const Vectorization *result = outcome->result;
    int64_t vector = 0;
    array_each (statement, &result->statements)
        vector += statement->is_vector;
    int64_t all = (int64_t)result->statements.count;
    say(report,
        outcome->is_scalar ? MESSAGE_LOOP_AS_SCALAR
        : vector == all    ? MESSAGE_LOOP_ALL
        : vector           ? MESSAGE_LOOP_SOME
                           : MESSAGE_LOOP_NONE,
        outcome->subject->program, whole(report, vector), whole(report, all));
}

static void add_statements(Report *report, const LoopOutcome *outcome) {
    const Vectorization *result = outcome->result;
    report_line(report, "");
    say(report, MESSAGE_LOOP_STATEMENTS);
    Table table = {report, "lll"};
    for (size_t i = 0; i < result->statements.count; i++) {
        const LoopStatement *statement = &result->statements.items[i];
        table_row(&table, statement->name,
                  phrase(report, statement->is_vector ? MESSAGE_LOOP_VECTOR : MESSAGE_LOOP_SCALAR),
                  statement->text);
        array_each (finding, &result->findings)
            if (finding->statement == i)
                table_row(&table, "", "", formatted(report, "  %s", finding_text(report, finding)));
    }
    table_finish(&table);
}

static void add_dependence(Table *table, const LoopOutcome *outcome,
                           const LoopDependence *dependence) {
    Report *report = table->report;
    const LoopStatement *statements = outcome->result->statements.items;
    const char *remark = outcome->is_scalar ? "" : remark_on(report, dependence);
    if (dependence->gcd)
        remark = formatted(report, "%s%s%s",
                           phrase(report, MESSAGE_LOOP_GCD_DIVIDES, whole(report, dependence->gcd),
                                  whole(report, dependence->difference)),
                           *remark ? "; " : "", remark);
    table_row(table, statements[dependence->from].name, statements[dependence->to].name,
              dependence_kind_text(report, dependence->kind),
              strcmp(dependence->from_text, dependence->to_text) == 0
                  ? dependence->from_text
                  : formatted(report, "%s → %s", dependence->from_text, dependence->to_text),
              distance_text(report, dependence), remark);
}

static void add_dependences(Report *report, const LoopOutcome *outcome) {
    const Vectorization *result = outcome->result;
    report_line(report, "");
    say(report, result->dependences.count ? MESSAGE_LOOP_DEPENDENCES : MESSAGE_LOOP_NO_DEPENDENCES);
    if (result->dependences.count) {
        Table table = {report, "llllrl"};
        table_phrases(&table, MESSAGE_LOOP_FROM, MESSAGE_LOOP_TO, MESSAGE_LOOP_KIND,
                      MESSAGE_LOOP_THROUGH, MESSAGE_LOOP_DISTANCE);
        table_row(&table, "");
        for (size_t i = 0; i < result->dependences.count && i < MOST_ROWS; i++)
            add_dependence(&table, outcome, &result->dependences.items[i]);
        table_finish(&table);
    }
    if (result->dependences.count > MOST_ROWS)
        report_line(report, formatted(report, "  %s",
                                      phrase(report, MESSAGE_LOOP_MORE,
                                             whole(report, (int64_t)result->dependences.count -
                                                               MOST_ROWS))));
    array_each (pair, &result->independences)
        report_line(report, formatted(report, "  %s",
                                      phrase(report,
                                             pair->gcd ? MESSAGE_LOOP_NEVER_MEET_GCD
                                                       : MESSAGE_LOOP_NEVER_MEET,
                                             pair->first, pair->second, whole(report, pair->gcd),
                                             whole(report, pair->difference))));
}

void vectorization_as_text(Report *report, const LoopOutcome *outcome) {
    const Vectorization *result = outcome->result;
    add_verdict(report, outcome);
    add_statements(report, outcome);
    add_dependences(report, outcome);
    report_line(report, "");
    if (result->cycles >= 0) {
        say(report, MESSAGE_LOOP_SCHEDULED, outcome->subject->machine,
            whole(report, result->cycles), whole(report, result->plain_cycles));
        report_line(report, "");
    }
    if (outcome->output) {
        say(report, MESSAGE_LOOP_WRITTEN, outcome->output);
        return;
    }
    say(report, MESSAGE_LOOP_ASSEMBLY);
    report_line(report, arena_copy(&report->arena, result->assembly.data, result->code_length - 1));
}

static json_t *distance_value(const LoopDependence *dependence, int loop) {
    return dependence->is_constant[loop] ? json_integer(dependence->distances[loop]) : json_null();
}

static void put_dependence(json_t *json, const Vectorization *result,
                           const LoopDependence *dependence) {
    bool is_carried = dependence->carrier < dependence->loops;
    put_text(json, "from", result->statements.items[dependence->from].name);
    put_text(json, "to", result->statements.items[dependence->to].name);
    put_text(json, "kind", (const char *const[]){"true", "anti", "output"}[dependence->kind]);
    put_text(json, "array", dependence->array);
    put(json, "distance", distance_value(dependence, is_carried ? dependence->carrier : 0));
    json_t *distances = put_array(json, "distances");
    for (int d = 0; d < dependence->loops; d++)
        json_array_append_new(distances, distance_value(dependence, d));
    put(json, "loop_carried", json_boolean(is_carried));
    put(json, "in_cycle", json_boolean(dependence->is_in_cycle));
}

static void put_statements(Report *report, json_t *list, const Vectorization *result) {
    for (size_t i = 0; i < result->statements.count; i++) {
        const LoopStatement *statement = &result->statements.items[i];
        json_t *json = push_object(list);
        put_text(json, "name", statement->name);
        put_integer(json, "line", statement->line);
        put_text(json, "text", statement->text);
        put(json, "vectorized", json_boolean(statement->is_vector));
        json_t *reasons = put_array(json, "reasons");
        array_each (finding, &result->findings)
            if (finding->statement == i)
                json_array_append_new(reasons, text_value(finding_text(report, finding)));
    }
}

json_t *vectorization_as_json(Report *report, const LoopOutcome *outcome) {
    const Vectorization *result = outcome->result;
    json_t *json = result_object();
    put(json, "vectorized", json_boolean(result->vectorized));
    put(json, "n", result->uses_length ? json_integer(result->length) : json_null());
    put_statements(report, put_array(json, "statements"), result);
    json_t *dependences = put_array(json, "dependences");
    array_each (dependence, &result->dependences)
        put_dependence(push_object(dependences), result, dependence);
    json_t *independent = put_array(json, "independent");
    array_each (pair, &result->independences) {
        json_t *entry = push_object(independent);
        put_text(entry, "first", pair->first);
        put_text(entry, "second", pair->second);
        put(entry, "gcd", pair->gcd ? json_integer(pair->gcd) : json_null());
    }
    if (result->cycles >= 0) {
        put_integer(json, "cycles", result->cycles);
        put_integer(json, "unscheduled_cycles", result->plain_cycles);
    }
    put_text(json, "source", result->assembly.data);
    json_t *lines = put_array(json, "lines");
    array_each (line, &result->lines)
        json_array_append_new(lines, *line ? json_integer(*line) : json_null());
    return json;
}
