// The results.json of a PrairieLearn external grader.
#include "emu/grade/export/export.h"

// The whole file must stay under 1 MiB, and escapes can make a message several times as long.
enum { MESSAGE_BUDGET = 100000 };

void write_prairielearn(const Export *export, Report *report) {
    const Results *results = &export->visible;
    const Graded *graded = &results->submissions.items[0];
    const Mark *refusal = NULL;
    bool ran = false;
    for (size_t i = 0; i < results->items.count; i++) {
        if (results->items.items[i].is_question)
            continue;
        ran |= graded->marks[i].verdict != VERDICT_ERROR;
        if (!refusal)
            refusal = &graded->marks[i];
    }
    json_t *json = json_object();
    put(json, "gradable", json_boolean(ran || !refusal));
    double full = full_score(&export->all);
    put(json, "score", number_value(full > 0 ? score_of(results, graded) / full : 0));
    if (export->note)
        put_text(json, "message", export->note);
    // `output` is shown as plain text, which `format_errors` and `message` need not be.
    if (refusal && !ran) {
        json_array_append_new(put_array(json, "format_errors"),
                              text_value(phrase(report, MESSAGE_DOES_NOT_ASSEMBLE)));
        put(json, "output", visible_value(refusal->message));
    }
    json_t *tests = put_array(json, "tests");
    size_t spent = 0;
    for (size_t i = 0; i < results->items.count; i++) {
        const Item *item = &results->items.items[i];
        const char *message = message_for_retry(item, &graded->marks[i], report);
        spent += strlen(message);
        json_t *test = push_object(tests);
        put_text(test, "name", formatted(report, "%.100s", item->name));
        put(test, "points", number_value(graded->marks[i].score));
        put(test, "max_points", number_value(item->points));
        put(test, "message", json_string(verdict_names[graded->marks[i].verdict]));
        put(test, "output", visible_value(spent <= MESSAGE_BUDGET ? message : ""));
    }
    result_finish(json, &report->text);
}
