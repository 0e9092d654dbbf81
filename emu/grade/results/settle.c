// A person's answers to what was left in doubt.
#include "emu/grade/results/doubts.h"

#include "isa/support/decode.h"

#include <math.h>

static const char *const markers[SETTLE_COUNT] = {
    ":file=", ":encoding=", ":student=", ":mark=", ":late=", ":skip"};

static const char *check_value(Settlement *settlement) {
    const char *value = settlement->value;
    char *rest = NULL;
    double number = settlement->number = strtod(value, &rest);
    bool is_number = digits_at(value) && !*rest && isfinite(number);
    switch (settlement->kind) {
    case SETTLE_ENCODING: return encoding_is_known(value) ? NULL : "that encoding is unknown";
    case SETTLE_MARK: return is_number ? NULL : "a mark is a number, from 0";
    case SETTLE_LATE:
        return is_number && number == floor(number) && number <= MOST_DAYS_LATE
                   ? NULL
                   : "lateness is a whole number of days, from 0";
    case SETTLE_SKIP: return *value ? "nothing follows skip" : NULL;
    default: return *value ? NULL : "a name must follow the =";
    }
}

const char *settlement_parse(Arena *arena, const char *text, Settlement *settlement) {
    for (const char *at = text; (at = strchr(at, ':')); at++)
        for (SettleKind kind = 0; kind < SETTLE_COUNT; kind++)
            if (starts_with(at, markers[kind])) {
                *settlement = (Settlement){arena_copy(arena, text, (size_t)(at - text)), kind,
                                           at + strlen(markers[kind])};
                return check_value(settlement);
            }
    return "write the submission's id, a colon, and student=ID, file=NAME, encoding=NAME, "
           "mark=POINTS, late=DAYS or skip";
}

static const char *why_not_one(size_t found) {
    return found == 1 ? NULL
           : found    ? "several submissions have that id; give the name of one of their files"
                      : "no submission has that id or file";
}

const char *settle_roster(Roster *roster, const Settlement *settlement) {
    size_t found = 0;
    array_each (submission, &roster->submissions) {
        bool is_named = strcmp(submission->student.id, settlement->target) == 0;
        for (const Part *part = submission->parts; part; part = part->next)
            is_named |= strcmp(part->entry, settlement->target) == 0;
        if (is_named)
            *(settlement->kind == SETTLE_FILE ? &submission->chosen_file : &submission->encoding) =
                settlement->value;
        found += is_named;
    }
    return why_not_one(found);
}

static bool is_target(const Graded *graded, const char *target) {
    for (size_t i = 0; i < graded->entry_count; i++)
        if (strcmp(graded->entries[i], target) == 0)
            return true;
    return strcmp(graded->student.id, target) == 0;
}

static const char left_out[] = "--settle leaves it out";

static void skip_submission(Results *results, Graded *graded) {
    for (size_t i = 0; i < graded->entry_count; i++)
        array_push(&results->skipped, (Skipped){graded->entries[i], left_out});
    size_t after = (size_t)(array_last(&results->submissions) - graded);
    memmove(graded, graded + 1, after * sizeof *graded);
    results->submissions.count--;
}

static bool skip_entry(Results *results, const char *entry) {
    bool is_found = false;
    array_each (skipped, &results->skipped)
        if (strcmp(skipped->entry, entry) == 0) {
            *skipped = (Skipped){skipped->entry, left_out};
            is_found = true;
        }
    return is_found;
}

static const char *settle_submission(Results *results, Graded *graded,
                                     const Settlement *settlement) {
    switch (settlement->kind) {
    case SETTLE_STUDENT:
        graded->named_students =
            graded->named_students
                ? arena_printf(&results->arena, "%s\n%s", graded->named_students, settlement->value)
                : settlement->value;
        return NULL;
    case SETTLE_MARK:
        graded->is_marked_by_hand = true;
        graded->given_mark = settlement->number;
        graded->doubt = (Doubt){0};
        return settlement->number > full_score(results) ? "that is more than the full score" : NULL;
    case SETTLE_LATE:
        graded->is_lateness_known = true;
        graded->student.days_late = (int64_t)settlement->number;
        graded->student.late = graded->student.days_late > 0;
        return NULL;
    default: skip_submission(results, graded); return NULL;
    }
}

const char *settle_results(Results *results, const Settlement *settlement) {
    if (settlement->kind == SETTLE_LATE && strcmp(settlement->target, "*") == 0) {
        results->rest_are_on_time = true;
        return settlement->number > 0 ? "* stands for the rest, and takes only late=0" : NULL;
    }
    Graded *target = NULL;
    size_t found = 0;
    array_each (graded, &results->submissions)
        if (is_target(graded, settlement->target)) {
            target = graded;
            found++;
        }
    if (!found && settlement->kind == SETTLE_SKIP && skip_entry(results, settlement->target))
        return NULL;
    return found == 1 ? settle_submission(results, target, settlement) : why_not_one(found);
}
