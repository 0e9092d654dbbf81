#include "emu/render/shard.h"

#include <inttypes.h>

json_t *shard_file(const char *command, Shard shard, size_t all_jobs, uint64_t fingerprint) {
    json_t *json = json_object();
    put_integer(json, "format", SHARD_FORMAT);
    json_t *heading = put_object(json, "shard");
    put_text(heading, "command", command);
    put_integer(heading, "index", (int64_t)shard.index + 1);
    put_integer(heading, "count", (int64_t)shard.count);
    put_integer(heading, "jobs", (int64_t)all_jobs);
    put(heading, "fingerprint", json_sprintf("%016" PRIx64, fingerprint));
    put_array(json, "results");
    return json;
}

bool merge_add(Merge *merge, const char *path, const Buffer *bytes, Diagnostics *diagnostics) {
    Place place = {.file = path};
    json_error_t error;
    json_t *json = json_loadb(buffer_text(bytes), bytes->length, JSON_REJECT_DUPLICATES, &error);
    if (!json)
        return diagnose_error(diagnostics, (Place){path, error.line > 0 ? (uint32_t)error.line : 0},
                              "this is not a whole shard: %s", error.text);
    array_push(&merge->parts, (ShardPart){path, json});
    json_int_t format = json_integer_value(json_object_get(json, "format"));
    if (format > SHARD_FORMAT)
        return diagnose_error(diagnostics, place,
                              "format %lld is unknown; this chime reads up to format %d", format,
                              SHARD_FORMAT);
    const char *command = NULL;
    const char *fingerprint = NULL;
    json_int_t index = 0;
    json_int_t count = 0;
    json_int_t jobs = 0;
    if (json_unpack(json, "{s:{s:s, s:I, s:I, s:I, s:s}}", "shard", "command", &command, "index",
                    &index, "count", &count, "jobs", &jobs, "fingerprint", &fingerprint) != 0 ||
        index < 1 || index > count || count > LIMIT_SHARDS || jobs < 0 || jobs > INT32_MAX)
        return diagnose_error(diagnostics, place, "this was not written by --shard");
    Shard shard = {(size_t)index - 1, (size_t)count};
    array_last(&merge->parts)->shard = shard;
    if (merge->parts.count == 1) {
        merge->command = command;
        merge->fingerprint = fingerprint;
        merge->jobs = (size_t)jobs;
    }
    if (!merge->command || strcmp(command, merge->command) != 0 ||
        strcmp(fingerprint, merge->fingerprint) != 0 || (size_t)jobs != merge->jobs ||
        shard.count != merge->parts.items[0].shard.count)
        return diagnose_error(
            diagnostics, place,
            "this is from another run than %s: their inputs or shard counts differ",
            merge->parts.items[0].path);
    return json_array_size(json_object_get(json, "results")) == shard_size(shard, merge->jobs) ||
           diagnose_error(diagnostics, place, "this shard lacks some of its results");
}

static int by_index(const void *a, const void *b) {
    return ORDER_OF(((const ShardPart *)a)->shard.index, ((const ShardPart *)b)->shard.index);
}

bool merge_complete(Merge *merge, Diagnostics *diagnostics) {
    array_sort(&merge->parts, by_index);
    const ShardPart *parts = merge->parts.items;
    size_t count = parts[0].shard.count;
    size_t next = 0;
    for (; next < merge->parts.count && parts[next].shard.index == next;)
        next++;
    if (next < merge->parts.count && parts[next].shard.index < next)
        return diagnose_error(diagnostics, (Place){.file = parts[next].path},
                              "shard %zu/%zu is given twice", next, count);
    return next == count || diagnose_error(diagnostics, (Place){.file = parts[0].path},
                                           "shard %zu/%zu of this run is missing", next + 1, count);
}

const json_t *merge_result(const Merge *merge, size_t job) {
    const json_t *json = merge->parts.items[job % merge->parts.count].json;
    return json_array_get(json_object_get(json, "results"), job / merge->parts.count);
}

bool merge_damaged(const Merge *merge, size_t job, Diagnostics *diagnostics) {
    return diagnose_error(diagnostics,
                          (Place){.file = merge->parts.items[job % merge->parts.count].path},
                          "this shard is damaged");
}

void merge_free(Merge *merge) {
    array_each (part, &merge->parts)
        json_decref(part->json);
    array_free(&merge->parts);
}
