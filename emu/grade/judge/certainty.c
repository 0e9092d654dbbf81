// Whether a submission's marks can stand, or a person must look at it.
#include "emu/grade/judge/judge.h"

static const char by_hand[] = "mark=POINTS";

static bool has_error(const Results *results, const Graded *graded, bool in_questions) {
    for (size_t i = 0; i < results->items.count; i++)
        if (results->items.items[i].is_question == in_questions &&
            graded->marks[i].verdict == VERDICT_ERROR)
            return true;
    return false;
}

static bool has_wide_code(const char *text) {
    while (*text && !(*text & 0x80))
        text += *text == ';' || strncmp(text, "//", 2) == 0 ? strcspn(text, "\n") : 1;
    return *text;
}

static Doubt doubt_encoding(Bundle *bundle, const BundledFile *file) {
    if (!file || !file->likelier_encoding || !has_wide_code(buffer_text(&file->text)))
        return (Doubt){0};
    Arena *arena = &bundle->arena;
    return (Doubt){arena_printf(arena, "%s cannot be read as %s", file->name,
                                bundle->encoding ? bundle->encoding : "UTF-8"),
                   arena_printf(arena, "encoding=%s", file->likelier_encoding)};
}

static Doubt doubt_unread(Bundle *bundle, const char *lead) {
    array_each (file, &bundle->files)
        if (file->problem)
            return (Doubt){arena_printf(&bundle->arena, "%s, and %s was not read: %s", lead,
                                        file->name, file->problem),
                           by_hand};
    return (Doubt){0};
}

static Doubt doubt_program(const Results *results, const Graded *graded, Bundle *bundle,
                           const Choice *choice) {
    Arena *arena = &bundle->arena;
    const BundledFile *answer = choice->file;
    if (choice->is_starter && loses_marks(results, graded))
        return doubt_unread(bundle, arena_printf(arena, "%s is the starter", answer->name));
    if (!has_error(results, graded, false))
        return (Doubt){0};
    if (choice->is_guess)
        return (Doubt){
            arena_printf(arena, "%s is not named as a source, and does not assemble", answer->name),
            by_hand};
    Doubt doubt = doubt_encoding(bundle, answer);
    array_each (file, &bundle->files)
        if (!doubt.cause && (is_source(file->name) || has_extension(file->name, ".inc")))
            doubt = file->problem ? doubt_unread(bundle, "the program does not assemble")
                                  : doubt_encoding(bundle, file);
    return doubt;
}

static Doubt doubt_answers(Bundle *bundle) {
    if (bundle->problem || !bundle->files.count)
        return (Doubt){bundle->problem ? bundle->problem : "the submission has no files", by_hand};
    Doubt doubt = doubt_unread(bundle, "a question has no answer");
    array_each (file, &bundle->files)
        if (!doubt.cause)
            doubt = doubt_encoding(bundle, file);
    return doubt;
}

static Doubt doubt_obstacles(const Results *results, const Graded *graded, Arena *arena) {
    Buffer cause = {0};
    for (size_t i = 0; i < results->items.count; i++) {
        Obstacle obstacle = graded->marks[i].obstacle;
        if (obstacle)
            buffer_printf(&cause, "%s'%s' has %s", cause.length ? ", " : "",
                          results->items.items[i].name,
                          obstacle == OBSTACLE_NO_KEY ? "no key" : "no single clear answer");
    }
    if (!cause.length)
        return (Doubt){0};
    buffer_printf(&cause, "; the rest earns %.15g", earned_score(results, graded));
    return (Doubt){arena_take(arena, &cause), by_hand};
}

Doubt doubt_about(const Results *results, const Graded *graded, Bundle *bundle,
                  const Choice *choice, const char *problem) {
    if (choice && !choice->file)
        return (Doubt){as_cause(&bundle->arena, problem),
                       choice->has_rivals ? "file=NAME" : by_hand};
    Doubt doubt = choice ? doubt_program(results, graded, bundle, choice) : (Doubt){0};
    if (doubt.cause || !has_error(results, graded, true))
        return doubt;
    doubt = doubt_answers(bundle);
    return doubt.cause ? doubt : doubt_obstacles(results, graded, &bundle->arena);
}
