// A class's results as text and as CSV.
#include "emu/grade/results/views.h"

#include "emu/grade/results/doubts.h"
#include "emu/render/csv.h"
#include "emu/render/table.h"

enum { LONGEST_BAR = 40, MOST_STATUS_COLUMNS = 8 };

static const char *remark_on(const Results *results, const Graded *graded, Report *report) {
    double penalty = late_penalty(results, graded);
    if (!has_mark(graded) || graded->unplaced.cause)
        return "needs a human";
    if (graded->is_marked_by_hand)
        return "marked by hand";
    if (penalty > 0)
        return formatted(report, "late, -%s", points_text(report, penalty));
    return graded->student.late ? "late" : "";
}

static void write_students(const Results *results, Report *report) {
    size_t columns = results->items.count <= MOST_STATUS_COLUMNS ? results->items.count : 0;
    char *alignment = memset(arena_allocate(&report->arena, columns + 4), 'l', columns + 3);
    alignment[1] = 'r'; // the score
    Table table = {report, alignment};
    table_row(&table, "Student", "Score");
    for (size_t i = 0; i < columns; i++)
        table_cell(&table, results->items.items[i].name);
    table_cell(&table, "");
    array_each (graded, &results->submissions) {
        table_row(&table, student_label(report, &graded->student),
                  has_mark(graded) ? points_text(report, score_of(results, graded)) : "-");
        for (size_t i = 0; i < columns; i++)
            table_cell(&table,
                       is_marked_by_tests(graded) ? verdict_names[graded->marks[i].verdict] : "-");
        table_cell(&table, remark_on(results, graded, report));
    }
    table_finish(&table);
}

static void write_distribution(const Results *results, const Summary *summary, Report *report) {
    report_line(report,
                formatted(report, "\nScores: mean %s, median %s", rounded(report, summary->mean),
                          rounded(report, summary->median)));
    size_t most = LONGEST_BAR;
    for (size_t band = 0; band <= SCORE_BANDS; band++)
        most = summary->bands[band] > most ? summary->bands[band] : most;
    Table table = {report, "lrl"};
    for (size_t band = SCORE_BANDS + 1; band--;) {
        Buffer bar = {0};
        buffer_repeat(&bar, '#', (summary->bands[band] * LONGEST_BAR + most - 1) / most);
        const char *start = points_text(report, band_start(results, band));
        table_row(&table,
                  band == SCORE_BANDS
                      ? start
                      : formatted(report, "%s to under %s", start,
                                  points_text(report, band_start(results, band + 1))),
                  whole(report, (int64_t)summary->bands[band]), report_keep(report, &bar));
    }
    table_finish(&table);
}

static const char *count_verdicts(const Results *results, size_t item, Report *report) {
    size_t counts[VERDICT_COUNT] = {0};
    array_each (graded, &results->submissions)
        counts[graded->marks[item].verdict] += is_marked_by_tests(graded);
    Buffer text = {0};
    for (Verdict verdict = 0; verdict < VERDICT_PASSED; verdict++)
        if (counts[verdict])
            buffer_printf(&text, "%s%zu %s", text.length ? ", " : "", counts[verdict],
                          verdict_names[verdict]);
    return report_keep(report, &text);
}

static void write_standings(const Results *results, const Summary *summary, Report *report) {
    if (summary->most_failed.count)
        report_line(report, "\nMost failed");
    Table table = {report, "rll"};
    array_each (standing, &summary->most_failed)
        table_row(&table, whole(report, standing->value),
                  results->items.items[standing->index].name,
                  count_verdicts(results, standing->index, report));
    table_finish(&table);
    if (summary->leaderboard.count)
        report_line(report, "\nFewest cycles, among right answers");
    table = (Table){report, "rlr"};
    array_each (standing, &summary->leaderboard)
        table_row(&table, whole(report, (int64_t)standing->rank),
                  student_label(report, &results->submissions.items[standing->index].student),
                  whole(report, standing->value));
    table_finish(&table);
}

static void write_copies(const Results *results, Report *report) {
    Copies copies = likely_copies(results);
    if (copies.count)
        report_line(report, "\nLikely copies, for you to read");
    Table table = {report, "rlll"};
    array_each (copy, &copies)
        table_row(&table, copy->percent ? formatted(report, "%u%%", copy->percent) : "",
                  student_label(report, &results->submissions.items[copy->first].student),
                  student_label(report, &results->submissions.items[copy->second].student),
                  copy->same_sheet ? "the same question sheet" : "");
    table_finish(&table);
    array_free(&copies);
}

// A few names for each reason; JSON has them all.
static void write_skipped(const Results *results, Report *report) {
    enum { MOST_NAMES_SHOWN = 3 };
    Names reasons = {0};
    array_each (skipped, &results->skipped) {
        bool is_new = !skipped->needs_human;
        array_each (reason, &reasons)
            is_new &= strcmp(*reason, skipped->reason) != 0;
        if (is_new)
            arena_push(&report->arena, &reasons, skipped->reason);
    }
    if (reasons.count)
        report_line(report, "\nSkipped");
    array_each (reason, &reasons) {
        Buffer names = {0};
        size_t count = 0;
        array_each (skipped, &results->skipped)
            if (strcmp(*reason, skipped->reason) == 0 && count++ < MOST_NAMES_SHOWN)
                buffer_printf(&names, "%s%s", names.length ? ", " : "", skipped->entry);
        if (count > MOST_NAMES_SHOWN)
            buffer_printf(&names, " and %zu more", count - MOST_NAMES_SHOWN);
        write_one_line(report, "  ",
                       formatted(report, "%s: %s", report_keep(report, &names), *reason), "");
    }
}

void write_needs(const Results *results, Report *report) {
    Needs needs = needs_a_human(results, report);
    if (needs.count)
        report_line(report, "\nNeeds a human. To settle one, run the command again with its flag");
    array_each (need, &needs) {
        const Graded *graded = need->graded;
        const char *score =
            graded && has_mark(graded)
                ? formatted(report, " scores %s", points_text(report, score_of(results, graded)))
                : "";
        write_one_line(report, "  ",
                       formatted(report, "%s%s: %s",
                                 graded ? student_label(report, &graded->student) : need->entry,
                                 score, need->cause),
                       "");
        write_one_line(report, "      ", need->flags, "");
    }
}

void write_class(const Results *results, Report *report) {
    size_t count = results->submissions.count;
    report_line(report,
                formatted(report, CLASS_HEADING("%s", "%zu", "%s", "%s"), results->assignment,
                          count, count == 1 ? "" : "s", points_text(report, full_score(results))));
    if (count)
        write_students(results, report);
    Summary summary = summarise(results, &report->arena);
    if (summary.marked) {
        write_distribution(results, &summary, report);
        write_standings(results, &summary, report);
    }
    write_copies(results, report);
    write_skipped(results, report);
}

static void write_csv_number(Csv *csv, bool is_known, double number) {
    if (is_known)
        csv_real(csv, number);
    else
        csv_text(csv, "");
}

// The last two columns are there only if something needs a human.
static void write_csv_needs(Csv *csv, const Graded *graded, const Needs *needs, size_t *next) {
    FREED_BY(buffer_free) Buffer causes = {0};
    FREED_BY(buffer_free) Buffer flags = {0};
    for (; *next < needs->count && needs->items[*next].graded == graded; ++*next) {
        buffer_printf(&causes, "%s%s", causes.length ? "; " : "", needs->items[*next].cause);
        buffer_printf(&flags, "%s%s", flags.length ? " " : "", needs->items[*next].flags);
    }
    if (needs->count) {
        csv_text(csv, buffer_text(&causes));
        csv_text(csv, buffer_text(&flags));
    }
}

void write_scores_csv(const Results *results, Buffer *out) {
    buffer_add(out, SCORES_OPENING "max_score");
    Csv csv = {out, .row_begun = true};
    array_each (item, &results->items)
        csv_text(&csv, item->name);
    FREED_BY(report_free) Report report = {0};
    Needs needs = needs_a_human(results, &report);
    size_t next = 0;
    if (needs.count) {
        csv_text(&csv, "needs_human");
        csv_text(&csv, "settle");
    }
    csv_end_row(&csv);
    array_each (graded, &results->submissions) {
        csv_text(&csv, graded->student.id);
        csv_text(&csv, graded->student.name);
        csv_text(&csv, graded->student.late ? "late" : "");
        write_csv_number(&csv, has_mark(graded), score_of(results, graded));
        csv_real(&csv, full_score(results));
        for (size_t i = 0; i < results->items.count; i++)
            write_csv_number(&csv, is_marked_by_tests(graded), graded->marks[i].score);
        write_csv_needs(&csv, graded, &needs, &next);
        csv_end_row(&csv);
    }
}
