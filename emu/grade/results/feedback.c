// What one student is told.
#include "emu/grade/results/views.h"

#include <fnmatch.h>

const char *student_label(Report *report, const Student *student) {
    return *student->name ? formatted(report, "%s (%s)", student->name, student->id) : student->id;
}

const char *points_text(Report *report, double score) {
    return formatted(report, "%.15g", score);
}

void write_one_line(Report *report, const char *indent, const char *text, const char *ending) {
    char *line = arena_printf(&report->arena, "%s%s%s", indent, text, ending);
    for (char *at = line; (at = strchr(at, '\n'));)
        *at = ' ';
    report_line(report, line);
}

static void write_message(const Results *results, const Graded *graded, size_t item,
                          Report *report) {
    const char *message = graded->marks[item].message;
    for (size_t earlier = 0; earlier < item && strchr(message, '\n'); earlier++)
        if (strcmp(graded->marks[earlier].message, message) == 0)
            message = phrase(report, MESSAGE_SAME_AS_IN, results->items.items[earlier].name);
    for (TextLine line = {0}; text_next_line(message, &line);)
        report_line(report, formatted(report, "    %.*s", line.length, line.text));
}

static void write_item(const Item *item, const Mark *mark, Report *report) {
    bool shows_cycles = mark->cycles != NO_CYCLES && !item->hidden;
    write_one_line(report, "  ",
                   phrase(report, MESSAGE_ITEM_SCORE, item->name,
                          item->hidden ? phrase(report, MESSAGE_IS_HIDDEN) : "",
                          phrase(report, (Message)(MESSAGE_VERDICT_ERROR + mark->verdict)),
                          points_text(report, mark->score), points_text(report, item->points)),
                   shows_cycles ? phrase(report, MESSAGE_IN_CYCLES, whole(report, mark->cycles))
                                : "");
}

static void write_heading(const Results *results, const Graded *graded, Report *report) {
    const char *label = student_label(report, &graded->student);
    write_one_line(report, "",
                   has_mark(graded)
                       ? phrase(report, MESSAGE_SCORES, results->assignment, label,
                                points_text(report, score_of(results, graded)),
                                points_text(report, full_score(results)))
                       : phrase(report, MESSAGE_NO_MARK_YET, results->assignment, label),
                   graded->student.late ? phrase(report, MESSAGE_IS_LATE) : "");
}

bool is_feedback_heading(const char *line, const char *title, bool has_mark) {
    FREED_BY(report_free) Report report = {0};
    for (; report.language < LANGUAGE_COUNT; report.language++) {
        const char *heading =
            phrase(&report, has_mark ? MESSAGE_SCORES : MESSAGE_NO_MARK_YET, title, "*", "*", "*");
        if (fnmatch(formatted(&report, "%s*", heading), line, 0) == 0)
            return true;
    }
    return false;
}

void write_feedback(const Results *results, const Graded *graded, Report *report) {
    write_heading(results, graded, report);
    if (graded->is_marked_by_hand) {
        write_one_line(report, "  ", phrase(report, MESSAGE_MARKED_BY_HAND), "");
        return;
    }
    if (*graded->file)
        write_one_line(report, "  ", phrase(report, MESSAGE_FILE_GRADED, graded->file), "");
    for (size_t i = 0; i < results->items.count; i++) {
        write_item(&results->items.items[i], &graded->marks[i], report);
        write_message(results, graded, i, report);
    }
    double penalty = late_penalty(results, graded);
    if (penalty > 0 && has_mark(graded))
        write_one_line(report, "  ",
                       phrase(report, MESSAGE_LATE_PENALTY, points_text(report, penalty)), "");
}
