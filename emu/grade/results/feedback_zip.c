// Everyone's feedback in one zip, named so that the platform hands each file to its student.
#include "emu/grade/results/views.h"

#include "emu/grade/class/zip.h"

const char feedback_zip_comment[] = "Feedback written by chime";

// Canvas shows feedback under the name of the file that it answers, so that on a zip must be one.
static const char *wrap_in_zip(Buffer *text) {
    ZipMember inner = {"feedback.txt", *text};
    *text = (Buffer){0};
    const char *problem = zip_write(&inner, 1, text);
    buffer_free(&inner.bytes);
    return problem;
}

// The platform would hand the file to the id in its name, whoever the instructor says wrote it.
static bool goes_to_its_author(const Graded *graded, Arena *arena) {
    if (!graded->named_students || !rules_of(graded->student.platform)->feedback_name)
        return true;
    return strstr(arena_printf(arena, "\n%s\n", graded->named_students),
                  arena_printf(arena, "\n%s\n", graded->student.id));
}

const char *write_feedback_zip(const Results *results, const char *const *usual_names,
                               Language language, Buffer *out) {
    ARRAY(ZipMember) members = {0};
    FREED_BY(arena_free) Arena arena = {0};
    const char *problem = NULL;
    for (size_t i = 0; i < results->submissions.count && !problem; i++) {
        const Graded *graded = &results->submissions.items[i];
        if (!has_mark(graded) || graded->unplaced.cause || !goes_to_its_author(graded, &arena))
            continue;
        const PlatformRules *rules = rules_of(graded->student.platform);
        Report report = {.language = language};
        write_feedback(results, graded, &report);
        ZipMember member = {rules->feedback_name && graded->entry_count
                                ? rules->feedback_name(&arena, &graded->student, graded->entries[0])
                                : usual_names[i]};
        buffer_add(&member.bytes, buffer_text(&report.text));
        report_free(&report);
        problem = has_extension(member.name, ".zip") ? wrap_in_zip(&member.bytes) : NULL;
        arena_push(&arena, &members, member);
    }
    if (!problem)
        problem = zip_write(members.items, members.count, out);
    if (!problem)
        zip_add_comment(out, feedback_zip_comment);
    array_each (member, &members)
        buffer_free(&member->bytes);
    return problem;
}
