// A shard of a class, and the whole class again from its shards.
#include "emu/grade/results/views.h"

static json_t *items_as_json(const Results *results) {
    json_t *items = json_array();
    array_each (item, &results->items) {
        json_t *json = push_object(items);
        put(json, "name", text_value(item->name));
        put(json, "points", number_value(item->points));
        put(json, "hidden", json_boolean(item->hidden));
        put(json, "question", json_boolean(item->is_question));
        put(json, "ranked", json_boolean(item->ranked));
    }
    return items;
}

static bool items_from_json(const json_t *shard, Results *results) {
    const char *name = json_string_value(json_object_get(shard, "assignment"));
    const json_t *items = json_object_get(shard, "items");
    if (!name || !json_array_size(items))
        return false;
    results->assignment = arena_string(&results->arena, name);
    for (size_t i = 0; i < json_array_size(items); i++) {
        int flags[3] = {0};
        double points = 0;
        if (json_unpack(json_array_get(items, i), "{s:s, s:F, s:b, s:b, s:b}", "name", &name,
                        "points", &points, "hidden", &flags[0], "question", &flags[1], "ranked",
                        &flags[2]) != 0 ||
            points < 0 || points > 1e6)
            return false;
        array_push(&results->items, (Item){arena_string(&results->arena, name), points, flags[0],
                                           flags[1], flags[2]});
    }
    return true;
}

// `count` if it is none of them.
static unsigned index_of(const char *word, const char *const *words, unsigned count) {
    unsigned index = 0;
    while (index < count && strcmp(words[index], word) != 0)
        index++;
    return index;
}

static bool mark_from_json(json_t *json, const Item *item, Arena *arena, Mark *mark) {
    const json_int_t most_cycles = (json_int_t)1 << 50;
    const char *status = NULL;
    const char *message = NULL;
    json_t *cycles = NULL;
    if (json_unpack(json, "{s:s, s:F, s:o, s:s}", "status", &status, "score", &mark->score,
                    "cycles", &cycles, "message", &message) != 0)
        return false;
    mark->verdict = index_of(status, verdict_names, VERDICT_COUNT);
    mark->cycles = json_is_integer(cycles) ? json_integer_value(cycles) : NO_CYCLES;
    mark->message = *message ? arena_string(arena, message) : "";
    return mark->verdict < VERDICT_COUNT && mark->score >= 0 && mark->score <= item->points &&
           mark->cycles >= NO_CYCLES && mark->cycles < most_cycles;
}

static bool graded_from_json(const json_t *json, Results *results, Graded *graded) {
    const char *id = NULL;
    const char *name = NULL;
    const char *platform = NULL;
    const char *file = NULL;
    int late = 0;
    json_t *tests = NULL;
    if (json_unpack((json_t *)json, "{s:s, s:s, s:s, s:b, s:s, s:o}", "id", &id, "name", &name,
                    "platform", &platform, "late", &late, "file", &file, "tests", &tests) != 0 ||
        json_array_size(tests) != results->items.count)
        return false;
    Arena *arena = &results->arena;
    *graded = (Graded){{arena_string(arena, id), arena_string(arena, name),
                        index_of(platform, platform_names, COUNT_OF(platform_names)), late},
                       arena_string(arena, file),
                       arena_allocate(arena, results->items.count * sizeof(Mark))};
    bool valid = graded->student.platform < COUNT_OF(platform_names);
    for (size_t i = 0; valid && i < results->items.count; i++)
        valid = mark_from_json(json_array_get(tests, i), &results->items.items[i], arena,
                               &graded->marks[i]);
    return valid;
}

json_t *results_as_shard(const Results *results, Shard shard, size_t class_size,
                         uint64_t fingerprint) {
    json_t *json = shard_file("grade", shard, class_size, fingerprint);
    put(json, "assignment", text_value(results->assignment));
    put(json, "items", items_as_json(results));
    array_each (graded, &results->submissions)
        json_array_append_new(json_object_get(json, "results"), graded_as_json(results, graded));
    return json;
}

bool results_from_shards(const Merge *merge, Results *results, Diagnostics *diagnostics) {
    *results = (Results){0};
    if (!items_from_json(merge->parts.items[0].json, results))
        return merge_damaged(merge, 0, diagnostics);
    for (size_t i = 0; i < merge->jobs; i++) {
        Graded graded;
        if (!graded_from_json(merge_result(merge, i), results, &graded))
            return merge_damaged(merge, i, diagnostics);
        array_push(&results->submissions, graded);
    }
    return true;
}
