// Autolab shows the student all of the output, and reads the scores from its last line.
#include "emu/grade/export/export.h"

// Autolab adds the problems up, so a penalty or a settled mark is shared out among them.
static double share_of(const Results *results, const Graded *graded, size_t item) {
    double earned = earned_score(results, graded);
    double total = score_of(results, graded);
    if (total == earned)
        return graded->marks[item].score;
    if (total < earned)
        return total * graded->marks[item].score / earned;
    double full = full_score(results);
    return full > 0 ? total * results->items.items[item].points / full : 0;
}

void write_autolab(const Export *export, Report *report) {
    const Results *results = &export->visible;
    const Graded *graded = results->submissions.items;
    json_t *json = json_object();
    json_t *scores = put_object(json, "scores");
    for (size_t i = 0; i < results->items.count; i++) {
        const Item *item = &results->items.items[i];
        graded->marks[i].message = message_for_retry(item, &graded->marks[i], report);
        put(scores, item->name, number_value(share_of(results, graded, i)));
    }
    if (ranked_cycles(results, graded) != NO_CYCLES)
        json_array_append_new(put_array(json, "scoreboard"),
                              json_integer(ranked_cycles(results, graded)));
    write_feedback(results, graded, report);
    if (export->note)
        report_line(report, export->note);
    char *line = json_dumps(json, JSON_REAL_PRECISION(15));
    buffer_printf(&report->text, "%s\n", line);
    free(line);
    json_decref(json);
}
