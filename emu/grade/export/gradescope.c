// Gradescope's results.json. It hides the total for as long as it hides a test, but never the
// leaderboard.
#include "emu/grade/export/export.h"

void write_gradescope(const Export *export, Report *report) {
    const Results *results = &export->all;
    const Graded *graded = &results->submissions.items[0];
    json_t *json = json_object();
    put(json, "score", number_value(score_of(results, graded)));
    put(json, "output",
        visible_value(*graded->file ? phrase(report, MESSAGE_FILE_GRADED, graded->file) : ""));
    // Left out, these would render a student's text as HTML.
    put(json, "output_format", json_string("text"));
    put(json, "test_output_format", json_string("text"));
    put(json, "test_name_format", json_string("text"));
    put(json, "stdout_visibility", json_string("hidden"));
    json_t *tests = put_array(json, "tests");
    for (size_t i = 0; i < results->items.count; i++) {
        const Item *item = &results->items.items[i];
        const Mark *mark = &graded->marks[i];
        json_t *test = push_object(tests);
        put_text(test, "name", item->name);
        put(test, "score", number_value(mark->score));
        put(test, "max_score", number_value(item->points));
        put(test, "status", json_string(mark->verdict == VERDICT_PASSED ? "passed" : "failed"));
        put(test, "output", visible_value(mark->message));
        put(test, "visibility",
            json_string(item->hidden || item->is_question ? "after_published" : "visible"));
    }
    json_t *leaderboard = put_array(json, "leaderboard");
    int64_t cycles = ranked_cycles(&export->visible, export->visible.submissions.items);
    if (cycles != NO_CYCLES) {
        json_t *entry = push_object(leaderboard);
        put(entry, "name", json_string("Cycles"));
        put_integer(entry, "value", cycles);
        put(entry, "order", json_string("asc"));
    }
    result_finish(json, &report->text);
}
