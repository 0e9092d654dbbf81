#include "emu/service/grade/commands.h"

#include "emu/grade/assignment/key.h"
#include "emu/grade/questions/sheet.h"
#include "emu/render/table.h"

static OPTION(KEY, "key", 0, NULL, "List the answers instead of writing the sheets");

typedef struct {
    Delivery delivery;
    Names ids;
    NameTable file_names;
    json_t *result;
} Students;

static void students_free(Students *students) {
    json_decref(students->result);
    names_free(&students->file_names);
    array_free(&students->ids);
    delivery_free(&students->delivery);
}

// Canvas's ids are under ID, and Moodle's come first.
static ExitStatus add_gradebook_ids(Invocation *call, Delivery *delivery, Names *ids) {
    TRY(load_gradebook(call, NULL, delivery));
    Gradebook *book = &delivery->gradebook;
    size_t column = book->id_column;
    for (size_t i = 0; column == NOWHERE && i < book->grid.rows.items[book->header].count; i++)
        column = strcmp(grid_text(&book->grid, book->header, i), "ID") == 0 ? i : NOWHERE;
    for (size_t row = 0; row < book->grid.rows.count; row++) {
        bool is_participant = false;
        const char *id = gradebook_id(book, row, column == NOWHERE ? 0 : column, &is_participant);
        if (!is_student_row(book, row) || !*id)
            continue;
        if (column == NOWHERE && !is_participant)
            return usage_error(call, "say which column of %s holds the ids, with --id-column",
                               book->path);
        array_push(ids, id);
    }
    return EXIT_DONE;
}

static ExitStatus list_keys(Invocation *call, const Assignment *assignment,
                            const Students *students) {
    Report *report = &call->report;
    Table table = {report, "llrl"};
    table_row(&table, "Student", "Question", "Answer", "Variant");
    json_t *keys = put_array(students->result, "keys");
    bool complete = true;
    array_each (id, &students->ids)
        array_each (question, &assignment->questions) {
            Variant variant = question_variant(assignment, question, *id);
            double key = 0;
            complete =
                complete && question_key(assignment, question, &variant, &key, &call->diagnostics);
            Buffer values = {0};
            describe_variant(question, &variant, &values);
            json_t *entry = push_object(keys);
            put(entry, "id", text_value(*id));
            put(entry, "question", text_value(question->task.name));
            put(entry, "answer", number_value(key));
            put(entry, "variant", text_value(buffer_text(&values)));
            table_row(&table, *id, question->task.name, rounded(report, key),
                      report_keep(report, &values));
        }
    table_finish(&table);
    if (!complete || !wants_text(call))
        report_clear(report);
    if (complete)
        give_data(call, json_incref(students->result));
    return complete ? EXIT_DONE : EXIT_INPUT;
}

static bool holds_blank_sheet(const Invocation *call, const char *path) {
    Buffer text = {0};
    bool is_blank = !host_read_regular_text(&(Host){.files = call->host.files}, path, &text) &&
                    sheet_is_blank(buffer_text(&text));
    buffer_free(&text);
    return is_blank;
}

static ExitStatus save_sheet(Invocation *call, const char *path, const Buffer *sheet) {
    if (host_has(&call->host, path) && !holds_blank_sheet(call, path))
        return usage_error(call, "%s is not a blank sheet, so it is not overwritten", path);
    TRY(check_unused(call, path));
    return write_output_file(call, OUTPUT_MEMBER, path, sheet);
}

// Those of students who have left the class.
static void remove_old_sheets(Invocation *call, const Assignment *assignment, const char *folder) {
    const char *lead = formatted(&call->report, "%s: ", assignment->name);
    Names paths = paths_inside(call, folder);
    array_each (path, &paths)
        if (output_begins_with(call, *path, lead) && holds_blank_sheet(call, *path))
            remove_stale_file(call, *path);
    array_free(&paths);
}

// Into the folder if there is one, and otherwise into the report.
static ExitStatus add_sheet(Invocation *call, const Assignment *assignment, const char *id,
                            json_t *sheets, NameTable *taken) {
    const char *folder = option_value(call, OPTION_OUTPUT);
    Buffer sheet = {0};
    write_sheet(assignment, id, &sheet);
    if (!folder && wants_text(call))
        buffer_printf(&call->report.text, "%s%s", json_array_size(sheets) ? "\n\n" : "",
                      sheet.data);
    json_t *entry = push_object(sheets);
    put(entry, "id", text_value(id));
    put(entry, "text", text_value(sheet.data));
    ExitStatus status =
        folder ? save_sheet(call, student_file_path(call, folder, id, taken), &sheet) : EXIT_DONE;
    buffer_free(&sheet);
    return status;
}

static ExitStatus write_sheets(Invocation *call, const Assignment *assignment, Students *students) {
    const char *folder = option_value(call, OPTION_OUTPUT);
    if (folder)
        TRY(make_folder(call, folder));
    json_t *sheets = put_array(students->result, "sheets");
    array_each (id, &students->ids)
        TRY(add_sheet(call, assignment, *id, sheets, &students->file_names));
    if (folder && option_value(call, OPTION_GRADEBOOK))
        remove_old_sheets(call, assignment, folder);
    give_data(call, json_incref(students->result));
    size_t count = students->ids.count;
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
    FREED_BY(students_free) Students students = {.result = result_object()};
    Names *ids = &students.ids;
    TRY(load_assignment(call, &assignment));
    if (!assignment.questions.count)
        return input_error(call, assignment.path, "the assignment has no questions");
    array_each (id, option_values(call, OPTION_STUDENT))
        array_push(ids, *id);
    if (option_value(call, OPTION_GRADEBOOK))
        TRY(add_gradebook_ids(call, &students.delivery, ids));
    if (!ids->count)
        return usage_error(call, "name the students, with --student ID or --gradebook FILE");
    return wants_keys ? list_keys(call, &assignment, &students)
                      : write_sheets(call, &assignment, &students);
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
