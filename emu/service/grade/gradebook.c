// --gradebook: reading it, filling it, and saying what was done.
#include "emu/service/grade/commands.h"

#include "emu/grade/gradebook/columns.h"

static ExitStatus read_table(Invocation *call, const char *path, Wanted wanted, Buffer *bytes,
                             Gradebook *book) {
    wanted.encoding = call->host.encoding;
    TRY(check_read(call, path, host_peek(&call->host, path, LIMIT_FILE_BYTES, bytes)));
    return gradebook_parse(path, bytes, wanted, book, &call->diagnostics) ? EXIT_DONE : EXIT_INPUT;
}

ExitStatus load_gradebook(Invocation *call, const char *assignment, Delivery *delivery) {
    Wanted wanted = {assignment, option_value(call, OPTION_COLUMN),
                     option_value(call, OPTION_ID_COLUMN)};
    return read_table(call, option_value(call, OPTION_GRADEBOOK), wanted,
                      &delivery->gradebook_bytes, &delivery->gradebook);
}

static ExitStatus load_groups(Invocation *call, Delivery *delivery) {
    const char *path = option_value(call, OPTION_GROUPS);
    Gradebook *groups = &delivery->groups;
    if (!path)
        return EXIT_DONE;
    TRY(read_table(call, path, (Wanted){0}, &delivery->groups_bytes, groups));
    if (column_of_kind(groups, COLUMN_GROUP) != NOWHERE &&
        (column_of_kind(groups, COLUMN_ID) != NOWHERE ||
         column_of_kind(groups, COLUMN_NAME) != NOWHERE))
        return EXIT_DONE;
    diagnose_error(&call->diagnostics, (Place){path, groups->grid.rows.items[groups->header].line},
                   "a table of groups needs a column Group, and a column ID or Name");
    return EXIT_INPUT;
}

static ExitStatus read_out_of(Invocation *call, double *out_of) {
    const char *text = option_value(call, OPTION_OUT_OF);
    const char *rest = text ? read_decimal(text, out_of) : NULL;
    return !text || (rest && !*rest && *out_of > 0)
               ? EXIT_DONE
               : usage_error(call, "--out-of takes a number above 0, not '%s'", text);
}

static ExitStatus check_filled_path(Invocation *call, const char *path, const char *filled) {
    const Option others[] = {OPTION_OUTPUT, OPTION_HTML};
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        const char *other = option_value(call, others[i]);
        if (other && (is_same_file(call, other, path) || is_same_file(call, other, filled) ||
                      strcmp(other, filled) == 0))
            return usage_error(call, "%s is the gradebook; --filled says where that goes", other);
    }
    const Option outputs[] = {OPTION_OUTPUT, OPTION_HTML, OPTION_FILLED};
    for (size_t i = 0; i < COUNT_OF(outputs); i++) {
        const char *other = option_value(call, outputs[i]);
        if (other && is_same_file(call, other, option_value(call, OPTION_GROUPS)))
            return usage_error(call, "%s is part of the input, so it is not overwritten", other);
    }
    return EXIT_DONE;
}

static ExitStatus check_replaceable(Invocation *call, const char *path) {
    if (has_extension(path, ".csv .tsv"))
        TRY(check_unused(call, path));
    TRY(check_output_path(call, OUTPUT_GRADEBOOK, path));
    return check_unused(call, path);
}

ExitStatus plan_gradebook(Invocation *call, const char *assignment, Delivery *delivery) {
    const char *path = option_value(call, OPTION_GRADEBOOK);
    const char *stray = first_given(call, OPTIONS(OPTION_COLUMN, OPTION_ID_COLUMN, OPTION_GROUPS,
                                                  OPTION_OUT_OF, OPTION_FILLED));
    if (!path)
        return stray ? usage_error(call, "%s needs --gradebook", stray) : EXIT_DONE;
    const char *dot = strrchr(base_name(path), '.');
    int stem = (int)(dot ? (size_t)(dot - path) : strlen(path));
    const char *filled = option_value(call, OPTION_FILLED);
    delivery->filled_path =
        filled ? filled : formatted(&call->report, "%.*s-filled%s", stem, path, dot ? dot : ".csv");
    TRY(check_filled_path(call, path, delivery->filled_path));
    TRY(read_out_of(call, &delivery->out_of));
    TRY(load_gradebook(call, assignment, delivery));
    TRY(load_groups(call, delivery));
    return check_replaceable(call, delivery->filled_path);
}

// If someone has no row and the gradebook is in another encoding, that is the thing to mend.
bool match_gradebook(Invocation *call, Delivery *delivery, Results *results) {
    Gradebook *book = &delivery->gradebook;
    delivery->matching =
        gradebook_match(book, delivery->groups.path ? &delivery->groups : NULL, results);
    bool is_all_placed = true;
    array_each (graded, &results->submissions)
        is_all_placed &= !graded->unplaced.cause;
    for (size_t row = book->header; !is_all_placed && row < book->grid.rows.count; row++)
        if (!grid_check_row(&book->grid, book->path, row, &call->diagnostics))
            return false;
    return true;
}

// On stderr, so that they are seen whatever is printed.
static json_t *list_changes(Invocation *call, const Results *results, const Filling *filling) {
    Report *report = &call->report;
    Buffer lines = {0};
    json_t *ids = json_array();
    array_each (change, &filling->replaced) {
        const Student *student = &results->submissions.items[change->submission].student;
        buffer_printf(&lines, "%s scores %.15g, and had %s\n", student_label(report, student),
                      change->mark, change->old);
        json_array_append_new(ids, text_value(student->id));
    }
    size_t count = filling->replaced.count;
    if (count) {
        diagnose_warning(&call->diagnostics, (Place){.file = option_value(call, OPTION_GRADEBOOK)},
                         "%zu mark%s changed", count, count == 1 ? "" : "s");
        diagnose_detail(&call->diagnostics, report_keep(report, &lines));
    }
    return ids;
}

static json_t *list_unmatched(const Results *results) {
    json_t *ids = json_array();
    array_each (graded, &results->submissions)
        if (graded->unplaced.cause)
            json_array_append_new(ids, text_value(graded->student.id));
    return ids;
}

static const char *describe_filling(Report *report, const Delivery *delivery,
                                    const Results *results, const Filling *filling) {
    const Gradebook *book = &delivery->gradebook;
    const Matching *matching = &delivery->matching;
    Buffer text = {0};
    buffer_printf(&text, "\n%s: %zu mark%s in '%s'", delivery->filled_path, filling->filled,
                  filling->filled == 1 ? "" : "s", column_heading(book, book->column));
    if (filling->out_of > 0 && filling->out_of != full_score(results))
        buffer_printf(&text, ", scaled to be out of %.15g", filling->out_of);
    if (filling->filled && matching->id_column != NOWHERE)
        buffer_printf(&text, ", matched by '%s'", column_heading(book, matching->id_column));
    if (filling->comments)
        buffer_printf(&text, ", with feedback in '%s'",
                      column_heading(book, filling->comments_column));
    array_each (row, &filling->absent)
        buffer_printf(&text, "\n  No submission on line %u: %s", book->grid.rows.items[*row].line,
                      *matching->names[*row] ? matching->names[*row]
                                             : grid_text(&book->grid, *row, 0));
    return report_keep(report, &text);
}

static void put_filling(Invocation *call, const Delivery *delivery, const Results *results,
                        const Filling *filling, json_t *json) {
    size_t ids = delivery->matching.id_column;
    put_text(json, "file", delivery->filled_path);
    put_integer(json, "filled", (int64_t)filling->filled);
    put(json, "out_of", number_value(filling->out_of > 0 ? filling->out_of : full_score(results)));
    put_integer(json, "comments", (int64_t)filling->comments);
    json_t *absent = put_array(json, "without_submission");
    array_each (row, &filling->absent)
        json_array_append_new(absent, text_value(grid_text(&delivery->gradebook.grid, *row,
                                                           ids == NOWHERE ? 0 : ids)));
    put(json, "unmatched", list_unmatched(results));
    put(json, "replaced", list_changes(call, results, filling));
}

ExitStatus fill_gradebook(Invocation *call, Delivery *delivery, const Results *results,
                          json_t *json, const char **summary) {
    FREED_BY(buffer_free) Buffer bytes = {0};
    Filling filling =
        gradebook_fill(&delivery->gradebook, results, &delivery->matching,
                       (FillOptions){delivery->out_of, call->report.language}, &bytes);
    *summary = describe_filling(&call->report, delivery, results, &filling);
    put_filling(call, delivery, results, &filling, json);
    if (filling.absent.count && (delivery->exporter || option_value(call, OPTION_CSV))) {
        diagnose_warning(&call->diagnostics, (Place){.file = delivery->gradebook.path},
                         "some rows have no submission");
        diagnose_detail(&call->diagnostics, *summary + 1);
    }
    TRY(check_unused(call, delivery->filled_path));
    return write_output_file(call, OUTPUT_GRADEBOOK, delivery->filled_path, &bytes);
}
