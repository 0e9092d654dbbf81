// A class's results on their way to the screen, the feedback folder and the gradebook.
#include "emu/cli/grade_commands.h"

#include "emu/cli/output.h"
#include "emu/report/html/html.h"
#include "isa/support/file.h"

#include <stdio.h>
#include <sys/stat.h>

ExitStatus load_gradebook(Invocation *call, const char *assignment, Delivery *delivery) {
    const char *path = option_value(call, OPTION_GRADEBOOK);
    const char *problem = file_read(path, LIMIT_FILE_BYTES, &delivery->gradebook_bytes);
    Wanted wanted = {assignment, option_value(call, OPTION_COLUMN),
                     option_value(call, OPTION_ID_COLUMN)};
    bool read = problem ? diagnose_error(&call->diagnostics, (Place){.file = path}, "%s", problem)
                        : gradebook_parse(path, &delivery->gradebook_bytes, wanted,
                                          &delivery->gradebook, &call->diagnostics);
    return read ? EXIT_DONE : EXIT_INPUT;
}

static bool is_same_file(const char *path, const char *other) {
    struct stat a;
    struct stat b;
    return strcmp(path, other) == 0 || (stat(path, &a) == 0 && stat(other, &b) == 0 &&
                                        a.st_dev == b.st_dev && a.st_ino == b.st_ino);
}

static ExitStatus plan_gradebook(Invocation *call, const char *assignment, Delivery *delivery) {
    const char *path = option_value(call, OPTION_GRADEBOOK);
    const char *stray = first_given(call, FLAG(COLUMN) | FLAG(ID_COLUMN) | FLAG(FILLED));
    if (!path)
        return stray ? usage_error(call, "%s needs --gradebook", stray) : EXIT_DONE;
    const char *dot = strrchr(base_name(path), '.');
    int stem = (int)(dot ? (size_t)(dot - path) : strlen(path));
    const char *filled = option_value(call, OPTION_FILLED);
    delivery->filled_path =
        filled ? filled : formatted(&call->report, "%.*s-filled%s", stem, path, dot ? dot : ".csv");
    const Option others[] = {OPTION_OUTPUT, OPTION_HTML};
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        const char *other = option_value(call, others[i]);
        if (other && (is_same_file(other, path) || is_same_file(other, delivery->filled_path)))
            return usage_error(call, "%s is the gradebook; --filled says where that goes", other);
    }
    ExitStatus status = load_gradebook(call, assignment, delivery);
    status = status ? status : check_output_path(call, delivery->filled_path);
    return status ? status : check_unused(call, delivery->filled_path);
}

ExitStatus plan_delivery(Invocation *call, const char *assignment, Delivery *delivery) {
    const char *format = option_value(call, OPTION_FORMAT);
    const char *output = option_value(call, OPTION_OUTPUT);
    if (!!format + !!option_value(call, OPTION_JSON) + !!option_value(call, OPTION_CSV) > 1)
        return usage_error(call, "give only one of --format, --csv and --json");
    Buffer problem = {0};
    delivery->exporter = format ? exporter_named(format, &problem) : NULL;
    if (problem.length)
        return usage_error(call, "%s", report_keep(&call->report, &problem));
    ExitStatus status = plan_gradebook(call, assignment, delivery);
    // A table of marks may be all that there is of a gradebook.
    if (!status && output && (option_value(call, OPTION_CSV) || has_extension(output, ".csv")))
        status = check_unused(call, output);
    return status;
}

static ExitStatus write_feedback_files(Invocation *call, const Results *results,
                                       const char *folder) {
    ExitStatus status = make_folder(call, folder);
    NameTable taken = {0};
    for (size_t i = 0; i < results->submissions.count && !status; i++) {
        const Graded *graded = &results->submissions.items[i];
        Report feedback = {0};
        write_feedback(results, graded, &feedback);
        const char *path = student_file_path(call, folder, graded->student.id, &taken);
        const char *problem = file_write(path, feedback.text.data, feedback.text.length);
        if (problem) {
            diagnose_error(&call->diagnostics, (Place){.file = path}, "cannot write the file: %s",
                           problem);
            status = EXIT_OUTPUT;
        }
        report_free(&feedback);
    }
    names_free(&taken);
    return status;
}

static ExitStatus write_page(Invocation *call, const Results *results, const char *path) {
    json_t *json = results_heading(results);
    json_t *submissions = put_array(json, "submissions");
    array_each (graded, &results->submissions)
        json_array_append_new(submissions, graded_as_json(results, graded));
    Buffer page = {0};
    grade_page(json, &page);
    json_decref(json);
    ExitStatus status = write_output_file(call, path, &page);
    buffer_free(&page);
    return status;
}

// On stderr, so that they are seen whatever is printed.
static void list_unmatched(Invocation *call, const Gradebook *book, const Results *results,
                           const Filling *filling, json_t *json) {
    Report *report = &call->report;
    Buffer lines = {0};
    json_t *list = put_array(json, "unmatched");
    array_each (unmatched, &filling->unmatched) {
        const Graded *graded = &results->submissions.items[unmatched->submission];
        buffer_printf(&lines, "%s scores %.15g: %s\n", student_label(report, &graded->student),
                      score_of(results, graded), unmatched->why);
        json_array_append_new(list, text_value(graded->student.id));
    }
    if (lines.length) {
        diagnose_warning(&call->diagnostics, (Place){.file = book->path},
                         "%zu submission%s could not be entered", filling->unmatched.count,
                         filling->unmatched.count == 1 ? "" : "s");
        diagnose_detail(&call->diagnostics, report_keep(report, &lines));
    }
}

static const char *describe_filling(Report *report, const Delivery *delivery,
                                    const Filling *filling, json_t *json) {
    const Gradebook *book = &delivery->gradebook;
    const Grid *grid = &book->grid;
    Buffer text = {0};
    buffer_printf(&text, "\n%s: %zu mark%s in '%s'", delivery->filled_path, filling->filled,
                  filling->filled == 1 ? "" : "s", grid_text(grid, book->header, book->column));
    if (book->id_column != NOWHERE)
        buffer_printf(&text, ", matched by '%s'", grid_text(grid, book->header, book->id_column));
    if (filling->replaced)
        buffer_printf(&text, "; %zu replaced what was there", filling->replaced);
    put(json, "file", text_value(delivery->filled_path));
    put_integer(json, "filled", (int64_t)filling->filled);
    json_t *absent = put_array(json, "without_submission");
    array_each (row, &filling->absent) {
        const char *first = grid_text(grid, *row, 0);
        buffer_printf(&text, "\n  No submission on line %u: %s", grid->rows.items[*row].line,
                      first);
        json_array_append_new(absent, text_value(book->id_column == NOWHERE
                                                     ? first
                                                     : grid_text(grid, *row, book->id_column)));
    }
    return report_keep(report, &text);
}

static ExitStatus fill_gradebook(Invocation *call, Delivery *delivery, const Results *results,
                                 json_t *json, const char **summary) {
    Buffer bytes = {0};
    Filling filling = gradebook_fill(&delivery->gradebook, results, &bytes, &call->diagnostics);
    *summary = describe_filling(&call->report, delivery, &filling, json);
    list_unmatched(call, &delivery->gradebook, results, &filling, json);
    ExitStatus status = check_unused(call, delivery->filled_path);
    status = status ? status : write_output_file(call, delivery->filled_path, &bytes);
    *summary = status ? NULL : *summary;
    filling_free(&filling);
    buffer_free(&bytes);
    return status;
}

// After a failure the text is kept, so that the last write fails too and reports it.
static void print_early(Buffer *text) {
    if (!ferror(stdout) && fwrite(text->data, 1, text->length, stdout) == text->length)
        buffer_truncate(text, 0);
}

static void print_results(Invocation *call, const Delivery *delivery, const Results *results,
                          json_t *heading, const char *gradebook_summary) {
    Report *report = &call->report;
    if (option_value(call, OPTION_JSON)) {
        write_results_json(results, json_incref(heading), &report->text,
                           option_value(call, OPTION_OUTPUT) ? NULL : print_early);
    } else if (option_value(call, OPTION_CSV)) {
        write_scores_csv(results, &report->text);
    } else if (delivery->exporter) {
        delivery->exporter->write(results, report);
    } else {
        if (results->submissions.count == 1)
            write_feedback(results, results->submissions.items, report);
        else
            write_class(results, report);
        if (gradebook_summary)
            report_line(report, gradebook_summary);
    }
}

ExitStatus deliver_results(Invocation *call, Delivery *delivery, const Results *results) {
    if (delivery->exporter && delivery->exporter->is_for_one && results->submissions.count != 1)
        return usage_error(call, "the %s format describes one submission, and these are %zu",
                           delivery->exporter->name, results->submissions.count);
    const char *folder = option_value(call, OPTION_FEEDBACK);
    const char *page = option_value(call, OPTION_HTML);
    const char *gradebook_summary = NULL;
    json_t *heading = results_heading(results);
    ExitStatus status = EXIT_DONE;
    if (delivery->filled_path)
        status = fill_gradebook(call, delivery, results, put_object(heading, "gradebook"),
                                &gradebook_summary);
    if (!status && folder)
        status = write_feedback_files(call, results, folder);
    if (!status && page)
        status = write_page(call, results, page);
    print_results(call, delivery, results, heading, gradebook_summary);
    json_decref(heading);
    ExitStatus printed = divert_report(call);
    status = status ? status : printed;
    for (size_t i = 0;
         i < results->submissions.count && !status && option_value(call, OPTION_CHECK); i++)
        status = loses_marks(results, &results->submissions.items[i]) ? EXIT_INPUT : EXIT_DONE;
    return status;
}

void delivery_free(Delivery *delivery) {
    grid_free(&delivery->gradebook.grid);
    buffer_free(&delivery->gradebook_bytes);
}
