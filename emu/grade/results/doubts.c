#include "emu/grade/results/doubts.h"

#include "isa/support/names.h"

#include <ctype.h>

const char *shell_word(Report *report, const char *text) {
    bool is_bare = *text;
    for (const char *at = text; *at; at++)
        is_bare &= isalnum((unsigned char)*at) || strchr("_.:=/@+-", *at);
    if (is_bare)
        return text;
    Buffer word = {0};
    buffer_add_char(&word, '\'');
    for (const char *at = text; *at; at++)
        if (*at == '\'')
            buffer_add(&word, "'\\''");
        else
            buffer_add_char(&word, *at);
    buffer_add_char(&word, '\'');
    return report_keep(report, &word);
}

static const char *settle_flag(Report *report, const char *target, const char *answer) {
    return formatted(report, "--settle%c%s", *target == '-' ? '=' : ' ',
                     shell_word(report, formatted(report, "%s:%s", target, answer)));
}

static NameTable find_shared_ids(const Results *results) {
    FREED_BY(names_free) NameTable seen = {0};
    NameTable shared = {0};
    array_each (graded, &results->submissions)
        names_set(names_find(&seen, graded->student.id) ? &shared : &seen, graded->student.id,
                  graded);
    return shared;
}

Needs needs_a_human(const Results *results, Report *report) {
    Needs needs = {0};
    FREED_BY(names_free) NameTable shared = find_shared_ids(results);
    array_each (graded, &results->submissions) {
        const char *entry = graded->entry_count ? graded->entries[0] : graded->student.id;
        const char *target = names_find(&shared, graded->student.id) ? entry : graded->student.id;
        const Doubt *const doubts[] = {&graded->doubt, &graded->unplaced};
        for (size_t i = 0; i < COUNT_OF(doubts); i++)
            if (doubts[i]->cause)
                arena_push(&report->arena, &needs,
                           (Need){graded, entry, doubts[i]->cause,
                                  settle_flag(report, target, doubts[i]->answer)});
    }
    array_each (skipped, &results->skipped)
        if (skipped->needs_human)
            arena_push(&report->arena, &needs,
                       (Need){NULL, skipped->entry, skipped->reason,
                              settle_flag(report, skipped->entry, "skip")});
    return needs;
}

Copies likely_copies(const Results *results) {
    Names prints = {0};
    array_each (graded, &results->submissions)
        array_push(&prints, graded->print);
    Copies copies = find_copies(prints.items, prints.count);
    array_free(&prints);
    return copies;
}

// One who has no row yet is listed for that, and the row may tell.
static bool may_be_late(const Results *results, const Graded *graded) {
    const Student *student = &graded->student;
    bool name_tells =
        rules_of(student->platform)->marks_late_work || (student->handed_in && results->late.due);
    return !name_tells && !graded->is_lateness_known && !graded->unplaced.cause &&
           !results->rest_are_on_time;
}

bool doubt_unknown_lateness(Results *results) {
    const LatePolicy *late = &results->late;
    bool is_untold = false;
    array_each (graded, &results->submissions) {
        if (!is_marked_by_tests(graded))
            continue;
        if (late->per_day > 0 && graded->student.late && !graded->student.days_late) {
            graded->doubt = (Doubt){"it is late, and nothing says by how many days", "late=DAYS"};
        } else if (late->once + late->per_day > 0 && may_be_late(results, graded)) {
            graded->doubt = (Doubt){"nothing says whether it is late", "late=DAYS"};
            is_untold = true;
        }
    }
    return is_untold;
}

const char *as_cause(Arena *arena, const char *message) {
    Buffer cause = {0};
    for (TextLine line = {0}; text_next_line(message, &line);)
        if (line.text == message)
            buffer_append(&cause, line.text, (size_t)line.length);
        else if (*line.text == ' ')
            buffer_printf(&cause, "%s%.*s",
                          cause.length && cause.data[cause.length - 1] == ':' ? "" : ",",
                          line.length - 1, line.text + 1);
    if (cause.length && cause.data[cause.length - 1] == '.')
        buffer_truncate(&cause, cause.length - 1);
    char *copy = arena_take(arena, &cause);
    // The first word may be a file's name.
    if (strcspn(copy, ".:") > strcspn(copy, " "))
        *copy = (char)tolower((unsigned char)*copy);
    return copy;
}
