// --feedback: a folder with a file for each student, or a zip for the platform.
#include "emu/service/grade/commands.h"

static bool is_feedback_zip(const Host *host, const char *path) {
    FREED_BY(buffer_free) Buffer bytes = {0};
    size_t size = strlen(feedback_zip_comment);
    return !host_is_special(host, path) && !host_peek(host, path, LIMIT_FILE_BYTES, &bytes) &&
           bytes.length >= size &&
           memcmp(bytes.data + bytes.length - size, feedback_zip_comment, size) == 0;
}

// Any other zip may be a student's, so not even --force replaces it.
static OutputKind zip_kind(const Invocation *call, const char *path) {
    return is_feedback_zip(&call->host, path) ? OUTPUT_MEMBER : OUTPUT_FEEDBACK;
}

static bool is_within(Invocation *call, const char *path, const char *folder, bool may_be_deeper) {
    const char *inner = host_resolve(&call->host, path, &call->report.arena);
    const char *outer = host_resolve(&call->host, folder, &call->report.arena);
    return (inner && outer && strcmp(inner, outer) == 0) ||
           (may_be_deeper && lies_inside(inner, outer));
}

// Feedback there would be graded next time, or hide a student's folder as an output.
static bool holds_submissions(Invocation *call, const char *folder) {
    Names names = {0};
    list_folder(&call->host, folder, &call->report.arena, &names);
    bool holds_others = false;
    array_each (name, &names)
        holds_others |= **name != '.' && !has_extension(*name, ".txt .html .csv .json");
    for (size_t i = 1; i < call->operands.count; i++)
        if (is_within(call, folder, call->operands.items[i], holds_others))
            return true;
    return false;
}

ExitStatus plan_feedback(Invocation *call) {
    const char *path = option_value(call, OPTION_FEEDBACK);
    if (!path)
        return EXIT_DONE;
    if (has_extension(path, ".zip"))
        return check_output_path(call, zip_kind(call, path), path);
    return holds_submissions(call, path)
               ? usage_error(call,
                             "%s holds submissions, so it is not overwritten; name another folder",
                             path)
               : EXIT_DONE;
}

static ExitStatus write_zip(Invocation *call, const Results *results, const char *path) {
    FREED_BY(names_free) NameTable taken = {0};
    Names names = {0};
    array_each (graded, &results->submissions)
        arena_push(&call->report.arena, &names,
                   base_name(student_file_path(call, "", graded->student.id, &taken)));
    FREED_BY(buffer_free) Buffer zip = {0};
    const char *problem = write_feedback_zip(results, names.items, call->report.language, &zip);
    if (!problem)
        return write_output_file(call, zip_kind(call, path), path, &zip);
    diagnose_error(&call->diagnostics, (Place){.file = path}, "%s", problem);
    return EXIT_OUTPUT;
}

static ExitStatus write_one(Invocation *call, const Results *results, const Graded *graded,
                            const char *path) {
    TRY(check_output_path(call, OUTPUT_FEEDBACK, path));
    if (!is_headed(call, path, results->assignment))
        TRY(check_unused(call, path));
    FREED_BY(report_free) Report feedback = {.language = call->report.language};
    write_feedback(results, graded, &feedback);
    return write_output_file(call, OUTPUT_FEEDBACK, path, &feedback.text);
}

static ExitStatus write_folder(Invocation *call, const Results *results, const char *folder) {
    FREED_BY(names_free) NameTable taken = {0};
    TRY(make_folder(call, folder));
    array_each (graded, &results->submissions) {
        const char *path = student_file_path(call, folder, graded->student.id, &taken);
        if (has_mark(graded))
            TRY(write_one(call, results, graded, path));
    }
    return EXIT_DONE;
}

// Grading again replaces or removes the earlier feedback, but no other file.
static ExitStatus replace_folder(Invocation *call, const Results *results, const char *folder) {
    ExitStatus status = write_folder(call, results, folder);
    Names earlier = files_headed(call, folder, results->assignment);
    array_each (path, &earlier)
        if (has_extension(*path, ".txt") && is_feedback_heading(first_line(call, *path), "*", true))
            remove_stale_file(call, *path);
    return status;
}

ExitStatus deliver_feedback(Invocation *call, const Results *results) {
    const char *path = option_value(call, OPTION_FEEDBACK);
    if (!path)
        return EXIT_DONE;
    return has_extension(path, ".zip") ? write_zip(call, results, path)
                                       : replace_folder(call, results, path);
}
