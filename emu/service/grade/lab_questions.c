#include "emu/service/grade/commands.h"

#include "emu/grade/assignment/key.h"
#include "emu/grade/gradebook/columns.h"
#include "emu/grade/questions/sheet.h"
#include "emu/render/table.h"

static OPTION(KEY, "key", 0, NULL, "List the answers instead of writing the sheets");

// Canvas's ids are under ID, and Moodle's come first.
static ExitStatus add_gradebook_ids(Invocation *call, Delivery *delivery, Names *ids) {
    TRY(load_gradebook(call, NULL, delivery));
    Gradebook *book = &delivery->gradebook;
    size_t column = book->id_column;
    for (size_t i = 0; column == NOWHERE && i < column_count(book); i++)
        column = strcmp(column_heading(book, i), "ID") == 0 ? i : NOWHERE;
    for (size_t row = 0; row < book->grid.rows.count; row++) {
        const char *id = gradebook_id(book, row, column == NOWHERE ? 0 : column);
        if (!is_student_row(book, row) || !*id)
            continue;
        if (column == NOWHERE && !participant_in(book, row))
            return usage_error(call, "say which column of %s holds the ids, with --id-column",
                               book->path);
        arena_push(&call->report.arena, ids, id);
    }
    return EXIT_DONE;
}

static ExitStatus list_keys(Invocation *call, const Assignment *assignment, const Names *ids,
                            json_t *json) {
    Report *report = &call->report;
    Table table = {report, "llrl"};
    table_row(&table, "Student", "Question", "Answer", "Variant");
    json_t *keys = put_array(json, "keys");
    bool complete = true;
    array_each (id, ids)
        array_each (question, &assignment->questions) {
            Variant variant = question_variant(assignment, question, *id);
            double key = 0;
            complete =
                complete && question_key(assignment, question, &variant, &key, &call->diagnostics);
            const char *values = describe_variant(&report->arena, question, &variant);
            json_t *entry = push_object(keys);
            put_text(entry, "id", *id);
            put_text(entry, "question", question->task.name);
            put(entry, "answer", number_value(key));
            put_text(entry, "variant", values);
            table_row(&table, *id, question->task.name, rounded(report, key), values);
        }
    table_finish(&table);
    if (!complete || !wants_text(call))
        report_clear(report);
    if (complete)
        give_data(call, json_incref(json));
    return complete ? EXIT_DONE : EXIT_INPUT;
}

static bool holds_blank_sheet(const Invocation *call, const char *path) {
    FREED_BY(buffer_free) Buffer text = {0};
    return !host_read_regular_text(&(Host){.files = call->host.files}, path, &text) &&
           sheet_is_blank(buffer_text(&text));
}

static ExitStatus save_sheet(Invocation *call, const char *path, const Buffer *sheet) {
    if (host_has(&call->host, path) && !holds_blank_sheet(call, path))
        return usage_error(call, "%s is not a blank sheet, so it is not overwritten", path);
    TRY(check_unused(call, path));
    return write_output_file(call, OUTPUT_MEMBER, path, sheet);
}

// Those of students who have left the class.
static void remove_old_sheets(Invocation *call, const Assignment *assignment, const char *folder) {
    Names paths = files_headed(call, folder, assignment->name);
    array_each (path, &paths)
        if (holds_blank_sheet(call, *path))
            remove_stale_file(call, *path);
}

// Into the folder if there is one, and otherwise into the report.
static ExitStatus add_sheet(Invocation *call, const Assignment *assignment, const char *id,
                            json_t *sheets, NameTable *taken) {
    const char *folder = option_value(call, OPTION_OUTPUT);
    FREED_BY(buffer_free) Buffer sheet = {0};
    write_sheet(assignment, id, &sheet);
    if (!folder && wants_text(call))
        buffer_printf(&call->report.text, "%s%s", json_array_size(sheets) ? "\n\n" : "",
                      sheet.data);
    json_t *entry = push_object(sheets);
    put_text(entry, "id", id);
    put_text(entry, "text", sheet.data);
    return folder ? save_sheet(call, student_file_path(call, folder, id, taken), &sheet)
                  : EXIT_DONE;
}

static ExitStatus write_sheets(Invocation *call, const Assignment *assignment, const Names *ids,
                               json_t *json) {
    const char *folder = option_value(call, OPTION_OUTPUT);
    if (folder)
        TRY(make_folder(call, folder));
    json_t *sheets = put_array(json, "sheets");
    FREED_BY(names_free) NameTable taken = {0};
    array_each (id, ids)
        TRY(add_sheet(call, assignment, *id, sheets, &taken));
    if (folder && option_value(call, OPTION_GRADEBOOK))
        remove_old_sheets(call, assignment, folder);
    give_data(call, json_incref(json));
    size_t count = ids->count;
    if (folder && wants_text(call))
        report_line(&call->report, formatted(&call->report, "Wrote %zu sheet%s into %s.", count,
                                             count == 1 ? "" : "s", folder));
    return EXIT_DONE;
}

static ExitStatus run(Invocation *call) {
    bool wants_keys = option_value(call, OPTION_KEY);
    if (option_value(call, wants_keys ? OPTION_OUTPUT : OPTION_CSV))
        return usage_error(call, wants_keys ? "--key prints its list, and -o is for the sheets"
                                            : "--csv needs --key");
    FREED_BY(assignment_free) Assignment assignment = {0};
    FREED_BY(delivery_free) Delivery delivery = {0};
    Names ids = {0};
    TRY(load_assignment(call, &assignment));
    if (!assignment.questions.count)
        return input_error(call, assignment.path, "the assignment has no questions");
    array_each (id, option_values(call, OPTION_STUDENT))
        arena_push(&call->report.arena, &ids, *id);
    if (option_value(call, OPTION_GRADEBOOK))
        TRY(add_gradebook_ids(call, &delivery, &ids));
    if (!ids.count)
        return usage_error(call, "name the students, with --student ID or --gradebook FILE");
    json_auto_t *json = result_object();
    return (wants_keys ? list_keys : write_sheets)(call, &assignment, &ids, json);
}

const Command lab_questions_command = {
    .name = "lab questions",
    .operand = "ASSIGNMENT",
    .summary = "Write each student's own sheet of pencil-and-paper questions, or list the keys",
    .example = "chime lab questions programs/labs/chaining --student 1001",
    .options = OPTIONS(OPTION_OUTPUT, OPTION_STUDENT, OPTION_GRADEBOOK, OPTION_ID_COLUMN,
                       OPTION_KEY, OPTION_FORCE, OPTION_CSV),
    .run = run,
    .tables = {"keys"},
    OWN_HELP({OPTION_OUTPUT, "Write a file for each student into DIR", "DIR"},
             {OPTION_STUDENT, "A student to write for; may be repeated"},
             {OPTION_GRADEBOOK, "Or: every student in this gradebook"},
             {OPTION_CSV, "With --key, print CSV"}),
};
