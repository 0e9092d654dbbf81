// --feedback: a folder with a file for each student, or a zip for the platform.
#include "emu/service/grade/commands.h"

#include "emu/grade/class/roster.h"

static bool is_feedback_zip(const Host *host, const char *path) {
    Buffer bytes = {0};
    size_t size = strlen(feedback_zip_comment);
    bool is_ours = !host_is_special(host, path) &&
                   !host_peek(host, path, LIMIT_FILE_BYTES, &bytes) && bytes.length >= size &&
                   memcmp(bytes.data + bytes.length - size, feedback_zip_comment, size) == 0;
    buffer_free(&bytes);
    return is_ours;
}

// Any other zip may be a student's, so not even --force replaces it.
static OutputKind zip_kind(const Invocation *call, const char *path) {
    return is_feedback_zip(&call->host, path) ? OUTPUT_MEMBER : OUTPUT_FEEDBACK;
}

static bool is_within(Invocation *call, const char *path, const char *folder, bool may_be_deeper) {
    const char *inner = host_resolve(&call->host, path, &call->report.arena);
    const char *outer = host_resolve(&call->host, folder, &call->report.arena);
    return inner && outer && strncmp(inner, outer, strlen(outer)) == 0 &&
           (!inner[strlen(outer)] || (may_be_deeper && inner[strlen(outer)] == '/'));
}

// Feedback there would be graded next time, or hide a student's folder as an output.
static bool holds_submissions(Invocation *call, const char *folder) {
    Names names = {0};
    list_folder(&call->host, folder, &call->report.arena, &names);
    bool holds_others = false;
    array_each (name, &names)
        holds_others |= **name != '.' && !has_extension(*name, ".txt .html .csv .json");
    array_free(&names);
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
    NameTable taken = {0};
    Names names = {0};
    array_each (graded, &results->submissions)
        array_push(&names, base_name(student_file_path(call, "", graded->student.id, &taken)));
    Buffer zip = {0};
    const char *problem = write_feedback_zip(results, names.items, call->report.language, &zip);
    if (problem)
        diagnose_error(&call->diagnostics, (Place){.file = path}, "%s", problem);
    ExitStatus status =
        problem ? EXIT_OUTPUT : write_output_file(call, zip_kind(call, path), path, &zip);
    buffer_free(&zip);
    array_free(&names);
    names_free(&taken);
    return status;
}

static ExitStatus write_one(Invocation *call, const Results *results, const Graded *graded,
                            const char *path, const char *lead) {
    TRY(check_output_path(call, OUTPUT_FEEDBACK, path));
    if (!output_begins_with(call, path, lead))
        TRY(check_unused(call, path));
    Report feedback = {.language = call->report.language};
    write_feedback(results, graded, &feedback);
    ExitStatus status = write_output_file(call, OUTPUT_FEEDBACK, path, &feedback.text);
    report_free(&feedback);
    return status;
}

// Grading again replaces the earlier feedback, but no other file.
static ExitStatus write_folder(Invocation *call, const Results *results, const char *folder) {
    const char *lead = formatted(&call->report, "%s: ", results->assignment);
    NameTable taken = {0};
    ExitStatus status = make_folder(call, folder);
    for (size_t i = 0; i < results->submissions.count && !status; i++) {
        const Graded *graded = &results->submissions.items[i];
        const char *path = student_file_path(call, folder, graded->student.id, &taken);
        if (has_mark(graded))
            status = write_one(call, results, graded, path, lead);
    }
    names_free(&taken);
    remove_stale_feedback(call, folder, lead);
    return status;
}

ExitStatus deliver_feedback(Invocation *call, const Results *results) {
    const char *path = option_value(call, OPTION_FEEDBACK);
    if (!path)
        return EXIT_DONE;
    return has_extension(path, ".zip") ? write_zip(call, results, path)
                                       : write_folder(call, results, path);
}
