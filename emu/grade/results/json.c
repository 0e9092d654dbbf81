// A class's results as JSON.
#include "emu/grade/results/views.h"

#include "emu/grade/results/doubts.h"

static void put_copies(const Results *results, json_t *list) {
    Copies copies = likely_copies(results);
    array_each (copy, &copies) {
        json_t *json = push_object(list);
        json_t *ids = put_array(json, "ids");
        json_array_append_new(ids, text_value(results->submissions.items[copy->first].student.id));
        json_array_append_new(ids, text_value(results->submissions.items[copy->second].student.id));
        put_integer(json, "percent", copy->percent);
        put(json, "same_sheet", json_boolean(copy->same_sheet));
    }
    array_free(&copies);
}

static void put_summary(const Results *results, json_t *json, Report *report) {
    Summary summary = summarise(results, &report->arena);
    put_integer(json, "count", (int64_t)results->submissions.count);
    put_integer(json, "marked", (int64_t)summary.marked);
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
        put_text(entry, "name", results->items.items[standing->index].name);
        put_integer(entry, "failed", standing->value);
    }
    list = put_array(json, "leaderboard");
    array_each (standing, &summary.leaderboard) {
        const Student *student = &results->submissions.items[standing->index].student;
        json_t *entry = push_object(list);
        put_integer(entry, "rank", (int64_t)standing->rank);
        put_text(entry, "id", student->id);
        put_text(entry, "name", student->name);
        put_integer(entry, "cycles", standing->value);
    }
    put_copies(results, put_array(json, "copies"));
}

static void put_needs(const Results *results, json_t *list, Report *report) {
    Needs needs = needs_a_human(results, report);
    array_each (need, &needs) {
        json_t *json = push_object(list);
        put(json, "id", need->graded ? text_value(need->graded->student.id) : json_null());
        put_text(json, "name", need->graded ? need->graded->student.name : "");
        put_text(json, "entry", need->entry);
        put_text(json, "cause", need->cause);
        put_text(json, "settle", need->flags);
    }
}

json_t *skipped_as_json(const Results *results) {
    json_t *list = json_array();
    array_each (skipped, &results->skipped) {
        json_t *json = push_object(list);
        put_text(json, "entry", skipped->entry);
        put_text(json, "reason", skipped->reason);
        put(json, "needs_human", json_boolean(skipped->needs_human));
    }
    return list;
}

json_t *results_heading(const Results *results) {
    FREED_BY(report_free) Report scratch = {0};
    json_t *json = result_object();
    put_text(json, "assignment", results->assignment);
    put_summary(results, put_object(json, "summary"), &scratch);
    put_needs(results, put_array(json, "needs_human"), &scratch);
    put(json, "skipped", skipped_as_json(results));
    return json;
}

json_t *graded_as_json(const Results *results, const Graded *graded) {
    json_t *json = json_object();
    put_text(json, "id", graded->student.id);
    put_text(json, "name", graded->student.name);
    put(json, "platform", json_string(rules_of(graded->student.platform)->json_name));
    put(json, "late", json_boolean(graded->student.late));
    put(json, "days_late",
        graded->student.late && !graded->student.days_late
            ? json_null()
            : json_integer(graded->student.days_late));
    put(json, "late_penalty", number_value(late_penalty(results, graded)));
    put_text(json, "file", graded->file);
    put_texts(json, "entries", graded->entries, graded->entry_count);
    put(json, "score", has_mark(graded) ? number_value(score_of(results, graded)) : json_null());
    put(json, "max_score", number_value(full_score(results)));
    json_t *tests = put_array(json, "tests");
    for (size_t i = 0; i < results->items.count; i++) {
        const Item *item = &results->items.items[i];
        const Mark *mark = &graded->marks[i];
        json_t *test = push_object(tests);
        put_text(test, "name", item->name);
        put(test, "status", json_string(verdict_names[mark->verdict]));
        put(test, "score", number_value(mark->score));
        put(test, "max_score", number_value(item->points));
        put(test, "hidden", json_boolean(item->hidden));
        put(test, "cycles", mark->cycles == NO_CYCLES ? json_null() : json_integer(mark->cycles));
        put_text(test, "message", mark->message);
    }
    return json;
}

void write_results_json(const Results *results, json_t *heading, Buffer *out,
                        void (*drain)(Buffer *out)) {
    result_finish(heading, out);
    buffer_truncate(out, out->length - strlen("\n}\n"));
    buffer_add(out, ",\n  \"submissions\": [");
    FREED_BY(buffer_free) Buffer one = {0};
    array_each (graded, &results->submissions) {
        buffer_add(out, graded == results->submissions.items ? "" : ",");
        buffer_truncate(&one, 0);
        result_finish(graded_as_json(results, graded), &one);
        for (TextLine line = {0}; text_next_line(one.data, &line);) {
            buffer_add(out, "\n    ");
            buffer_append(out, line.text, (size_t)line.length);
        }
        if (drain)
            drain(out);
    }
    buffer_add(out, "\n  ]\n}\n");
}
