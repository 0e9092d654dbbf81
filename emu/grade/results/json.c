#include "emu/grade/results/views.h"

#include <string.h>

const char *const platform_names[PLATFORM_COUNT] = {"other", "canvas", "moodle"};

static void put_summary(const Results *results, json_t *json) {
    Summary summary = summarise(results);
    put_integer(json, "count", (int64_t)results->submissions.count);
    put(json, "mean", number_value(summary.mean));
    put(json, "median", number_value(summary.median));
    put(json, "max_score", number_value(full_score(results)));
    json_t *list = put_array(json, "distribution");
    for (size_t band = 0; band <= SCORE_BANDS; band++) {
        json_t *entry = push_object(list);
        put(entry, "from", number_value(band_start(results, band)));
        put(entry, "to", number_value(band_start(results, band + 1)));
        put_integer(entry, "count", (int64_t)summary.bands[band]);
    }
    list = put_array(json, "most_failed");
    array_each (standing, &summary.most_failed) {
        json_t *entry = push_object(list);
        put(entry, "name", text_value(results->items.items[standing->index].name));
        put_integer(entry, "failed", standing->value);
    }
    list = put_array(json, "leaderboard");
    array_each (standing, &summary.leaderboard) {
        const Student *student = &results->submissions.items[standing->index].student;
        json_t *entry = push_object(list);
        put_integer(entry, "rank", (int64_t)standing->rank);
        put(entry, "id", text_value(student->id));
        put(entry, "name", text_value(student->name));
        put_integer(entry, "cycles", standing->value);
    }
    summary_free(&summary);
}

json_t *results_heading(const Results *results) {
    json_t *json = result_object();
    put(json, "assignment", text_value(results->assignment));
    put_summary(results, put_object(json, "summary"));
    return json;
}

json_t *graded_as_json(const Results *results, const Graded *graded) {
    json_t *json = json_object();
    put(json, "id", text_value(graded->student.id));
    put(json, "name", text_value(graded->student.name));
    put(json, "platform", json_string(platform_names[graded->student.platform]));
    put(json, "late", json_boolean(graded->student.late));
    put(json, "file", text_value(graded->file));
    put(json, "score", number_value(score_of(results, graded)));
    put(json, "max_score", number_value(full_score(results)));
    json_t *tests = put_array(json, "tests");
    for (size_t i = 0; i < results->items.count; i++) {
        const Item *item = &results->items.items[i];
        const Mark *mark = &graded->marks[i];
        json_t *test = push_object(tests);
        put(test, "name", text_value(item->name));
        put(test, "status", json_string(verdict_names[mark->verdict]));
        put(test, "score", number_value(mark->score));
        put(test, "max_score", number_value(item->points));
        put(test, "hidden", json_boolean(item->hidden));
        put(test, "cycles", mark->cycles == NO_CYCLES ? json_null() : json_integer(mark->cycles));
        put(test, "message", text_value(mark->message));
    }
    return json;
}

static void add_indented(Buffer *out, const char *text) {
    for (const char *line = text; *line; line += *line == '\n') {
        size_t length = strcspn(line, "\n");
        buffer_add(out, "\n    ");
        buffer_append(out, line, length);
        line += length;
    }
}

void write_results_json(const Results *results, json_t *heading, Buffer *out,
                        void (*drain)(Buffer *out)) {
    result_finish(heading, out);
    buffer_truncate(out, out->length - strlen("\n}\n"));
    buffer_add(out, ",\n  \"submissions\": [");
    Buffer one = {0};
    array_each (graded, &results->submissions) {
        buffer_add(out, graded == results->submissions.items ? "" : ",");
        buffer_truncate(&one, 0);
        result_finish(graded_as_json(results, graded), &one);
        add_indented(out, one.data);
        if (drain)
            drain(out);
    }
    buffer_free(&one);
    buffer_add(out, "\n  ]\n}\n");
}
