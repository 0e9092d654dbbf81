// A shard of a class, and the whole class again from its shards.
#include "emu/grade/results/views.h"

#include "emu/grade/results/doubts.h"

static json_t *items_as_json(const Results *results) {
    json_t *items = json_array();
    array_each (item, &results->items) {
        json_t *json = push_object(items);
        put_text(json, "name", item->name);
        put(json, "points", number_value(item->points));
        put(json, "hidden", json_boolean(item->hidden));
        put(json, "question", json_boolean(item->is_question));
        put(json, "ranked", json_boolean(item->ranked));
    }
    return items;
}

// NULL if there is none.
static const char *text_in(const json_t *json, const char *key) {
    return json_string_value(json_object_get(json, key));
}

static bool items_from_json(const json_t *items, Results *results) {
    for (size_t i = 0; i < json_array_size(items); i++) {
        const char *name = NULL;
        int flags[3] = {0};
        double points = 0;
        if (json_unpack(json_array_get(items, i), "{s:s, s:F, s:b, s:b, s:b}", "name", &name,
                        "points", &points, "hidden", &flags[0], "question", &flags[1], "ranked",
                        &flags[2]) != 0 ||
            points < 0 || points > 1e6)
            return false;
        array_push(&results->items, (Item){name, points, flags[0], flags[1], flags[2]});
    }
    return results->items.count;
}

static bool mark_from_json(json_t *json, const Item *item, Mark *mark) {
    const json_int_t most_cycles = (json_int_t)1 << 50;
    const char *status = NULL;
    json_t *cycles = NULL;
    if (json_unpack(json, "{s:s, s:F, s:o, s:s}", "status", &status, "score", &mark->score,
                    "cycles", &cycles, "message", &mark->message) != 0)
        return false;
    while (mark->verdict < VERDICT_COUNT && strcmp(verdict_names[mark->verdict], status) != 0)
        mark->verdict++;
    mark->cycles = json_is_integer(cycles) ? json_integer_value(cycles) : NO_CYCLES;
    return mark->verdict < VERDICT_COUNT && mark->score >= 0 && mark->score <= item->points &&
           mark->cycles >= NO_CYCLES && mark->cycles < most_cycles;
}

static bool entries_from_json(const json_t *list, Arena *arena, Graded *graded) {
    graded->entry_count = json_array_size(list);
    graded->entries = arena_allocate(arena, graded->entry_count * sizeof *graded->entries);
    for (size_t i = 0; i < graded->entry_count; i++)
        if (!(graded->entries[i] = json_string_value(json_array_get(list, i))))
            return false;
    return true;
}

// Format 1 has no doubts, and gave 0 where it found no file to grade.
static bool doubt_from_json(const json_t *json, Results *results, Graded *graded) {
    graded->doubt = (Doubt){text_in(json, "doubt"), text_in(json, "answer")};
    if (!json_object_get(json, "entries") && !*graded->file && !results->items.items[0].is_question)
        graded->doubt = (Doubt){as_cause(&results->arena, graded->marks[0].message), "mark=POINTS"};
    return !graded->doubt.cause || graded->doubt.answer;
}

static bool student_from_json(const json_t *json, Student *student) {
    const char *platform = text_in(json, "platform");
    *student = (Student){text_in(json, "id"),
                         text_in(json, "name"),
                         platform ? platform_named(platform) : PLATFORM_COUNT,
                         json_is_true(json_object_get(json, "late")),
                         json_integer_value(json_object_get(json, "days_late")),
                         json_integer_value(json_object_get(json, "handed_in"))};
    return student->id && student->name && student->platform < PLATFORM_COUNT &&
           json_is_boolean(json_object_get(json, "late")) && student->days_late >= 0;
}

static bool graded_from_json(const json_t *json, Results *results, Graded *graded) {
    const json_t *tests = json_object_get(json, "tests");
    *graded =
        (Graded){.file = text_in(json, "file"),
                 .marks = arena_allocate(&results->arena, results->items.count * sizeof(Mark)),
                 .print = text_in(json, "print")};
    bool valid = graded->file && json_array_size(tests) == results->items.count &&
                 student_from_json(json, &graded->student) &&
                 entries_from_json(json_object_get(json, "entries"), &results->arena, graded);
    for (size_t i = 0; valid && i < results->items.count; i++)
        valid =
            mark_from_json(json_array_get(tests, i), &results->items.items[i], &graded->marks[i]);
    return valid && doubt_from_json(json, results, graded);
}

static json_t *graded_as_shard(const Results *results, const Graded *graded) {
    json_t *json = graded_as_json(results, graded);
    if (graded->student.handed_in)
        put_integer(json, "handed_in", graded->student.handed_in);
    if (graded->print)
        put_text(json, "print", graded->print);
    if (graded->doubt.cause) {
        put_text(json, "doubt", graded->doubt.cause);
        put_text(json, "answer", graded->doubt.answer);
    }
    return json;
}

// What concerns the whole class is in every shard. Format 1 has none of it.
static bool class_from_json(json_t *shard, Results *results) {
    LatePolicy *late = &results->late;
    results->is_revealed = json_is_true(json_object_get(shard, "revealed"));
    if (json_unpack(shard, "{s?{s:F, s:F, s:F}}", "late", "percent", &late->once, "percent_per_day",
                    &late->per_day, "at_most", &late->at_most) != 0)
        return false;
    late->due = json_integer_value(json_object_get(json_object_get(shard, "late"), "due"));
    const json_t *list = json_object_get(shard, "skipped");
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *json = json_array_get(list, i);
        Skipped skipped = {text_in(json, "entry"), text_in(json, "reason"),
                           json_is_true(json_object_get(json, "needs_human"))};
        if (!skipped.entry || !skipped.reason)
            return false;
        array_push(&results->skipped, skipped);
    }
    return late->once >= 0 && late->per_day >= 0 && late->at_most >= 0;
}

json_t *results_as_shard(const Results *results, Shard shard, size_t class_size,
                         uint64_t fingerprint) {
    json_t *json = shard_file("grade", shard, class_size, fingerprint);
    put_text(json, "assignment", results->assignment);
    put(json, "items", items_as_json(results));
    put(json, "revealed", json_boolean(results->is_revealed));
    json_t *late = put_object(json, "late");
    put(late, "percent", number_value(results->late.once));
    put(late, "percent_per_day", number_value(results->late.per_day));
    put(late, "at_most", number_value(results->late.at_most));
    put_integer(late, "due", results->late.due);
    put(json, "skipped", skipped_as_json(results));
    array_each (graded, &results->submissions)
        json_array_append_new(json_object_get(json, "results"), graded_as_shard(results, graded));
    return json;
}

bool results_from_shards(const Merge *merge, Results *results, Diagnostics *diagnostics) {
    json_t *first = merge->parts.items[0].json;
    *results = (Results){text_in(first, "assignment")};
    if (!results->assignment || !items_from_json(json_object_get(first, "items"), results) ||
        !class_from_json(first, results))
        return merge_damaged(merge, 0, diagnostics);
    for (size_t i = 0; i < merge->jobs; i++) {
        Graded graded;
        if (!graded_from_json(merge_result(merge, i), results, &graded))
            return merge_damaged(merge, i, diagnostics);
        array_push(&results->submissions, graded);
    }
    return true;
}
