#include "emu/service/grade/commands.h"

#include "emu/grade/authoring/authoring.h"
#include "emu/render/table.h"

static void audit_as_text(Report *report, const Assignment *assignment, const Audit *audit,
                          bool sound) {
    Table table = {report, "lrl"};
    if (audit->probes.count) {
        report_line(report, formatted(report, "%s: the tests are out of %s", assignment->name,
                                      rounded(report, audit->full_score)));
        table_row(&table, "Program", "Score", "First failure");
    }
    array_each (probe, &audit->probes)
        table_row(&table, probe->name, rounded(report, probe->score),
                  probe->failed_test ? formatted(report, "%s: %s", probe->failed_test,
                                                 verdict_names[probe->verdict])
                                     : "");
    table_finish(&table);
    if (audit->variants)
        report_line(report,
                    formatted(report, "%zu variants of the questions have keys.", audit->variants));
    if (sound && !audit->pasteable.count && audit->probes.count &&
        audit->probes.items[0].should_pass)
        report_line(report, "Only the reference earns full marks.");
}

static json_t *audit_as_json(const Audit *audit, bool sound) {
    json_t *json = result_object();
    put(json, "sound", json_boolean(sound));
    put(json, "max_score", number_value(audit->full_score));
    put_texts(json, "pasteable", audit->pasteable.items, audit->pasteable.count);
    json_t *programs = put_array(json, "programs");
    array_each (probe, &audit->probes) {
        json_t *entry = push_object(programs);
        put_text(entry, "name", probe->name);
        put(entry, "score", number_value(probe->score));
        put_text(entry, "failed", probe->failed_test);
        put(entry, "status", json_string(verdict_names[probe->verdict]));
    }
    return json;
}

static ExitStatus run(Invocation *call) {
    FREED_BY(assignment_free) Assignment assignment = {0};
    TRY(load_assignment(call, &assignment));
    Audit audit;
    bool sound = audit_assignment(&assignment, &audit, &call->diagnostics);
    if (wants_data(call))
        give_data(call, audit_as_json(&audit, sound));
    if (wants_text(call))
        audit_as_text(&call->report, &assignment, &audit, sound);
    arena_free(&audit.arena);
    return sound ? EXIT_DONE : EXIT_INPUT;
}

const Command lab_check_command = {
    .name = "lab check",
    .operand = "ASSIGNMENT",
    .summary = "Check that the reference earns full marks, and that wrong versions of it do not",
    .example = "chime lab check programs/labs/strip-mining",
    .run = run,
};
