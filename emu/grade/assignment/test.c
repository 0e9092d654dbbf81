// One entry of `tests`.
#include "emu/grade/assignment/reader.h"

static const char test_keys[] =
    "name points hidden define machine set seed data outputs scratch expect tolerance require "
    "forbid max_cycles max_cycle_ratio zero_cycles zero_cycle_ratio max_instructions "
    "max_memory_bytes max_output_bytes strides key practice call arguments returns";

static void read_speed(Reader *reader, const YamlNode *node, Test *test) {
    const int64_t most = 1000000000000000;
    field_integer(reader, yaml_child(node, "max_cycles"), 1, most, &test->full.cycles);
    field_real(reader, yaml_child(node, "max_cycle_ratio"), 0.001, 1e6, &test->full.ratio);
    field_integer(reader, yaml_child(node, "zero_cycles"), 1, most, &test->zero.cycles);
    field_real(reader, yaml_child(node, "zero_cycle_ratio"), 0.001, 1e6, &test->zero.ratio);
    bool timed = test->full.cycles || test->full.ratio > 0;
    if (!timed && (test->zero.cycles || test->zero.ratio > 0))
        error_on(reader, node, "partial credit starts at max_cycles or max_cycle_ratio; give one");
    if (timed && test->task.settings.scalar_cost == SCALARS_FOLDED) {
        error_on(reader, node,
                 "a speed test needs a machine on which scalar instructions take "
                 "time, and here they are free");
        diagnose_hint(reader->diagnostics, "add `set: {scalar_cost: timed}`, or use pipeline");
    }
    const YamlNode *strides = yaml_child(node, "strides");
    for (const YamlNode *item = first_item(strides); item && test->stride_count < MOST_STRIDES;
         item = next_item(strides, item))
        field_integer(reader, item, INT64_MIN, INT64_MAX, &test->strides[test->stride_count++]);
}

static uint64_t read_limit(Reader *reader, const YamlNode *node, const char *key, int64_t most) {
    int64_t limit = 0;
    field_integer(reader, inherited(reader, node, key), 1, most, &limit);
    return (uint64_t)limit;
}

static void check_expectations(Reader *reader, const YamlNode *node, const Test *test) {
    bool has_reference = yaml_child(reader->root, "reference");
    bool checks_something = test->rules.count || test->full.cycles || test->full.ratio > 0;
    array_each (array, &test->arrays) {
        checks_something |= array->role == ROLE_OUTPUT;
        if (array->role == ROLE_OUTPUT && !array->has_literal && !has_reference)
            error_on(reader, node, "%s has no expected values: give a reference, or expect",
                     array->name);
    }
    if (!checks_something)
        error_on(reader, node, "this test checks nothing: list the arrays to compare in outputs");
    if (!has_reference && (test->full.ratio > 0 || test->zero.ratio > 0))
        error_on(reader, node, "a ratio of cycles needs a reference");
}

static void read_seed(Reader *reader, const YamlNode *node, bool is_practice, Test *test) {
    // Few enough bits that a handout's seeds do not give away the assignment's.
    int64_t seed = (int64_t)(seed_from(reader->assignment->seed, test->task.name) >> 33);
    field_integer(reader, yaml_child(node, "seed"), 0, INT64_MAX, &seed);
    test->seed = (uint64_t)seed;
    // Typed results fit only the data that they were worked out for.
    bool is_free = reader->assignment->reference.path && !inherited(reader, node, "expect");
    int64_t key = is_free ? (int64_t)(seed_from(reader->secret ^ test->seed, "") >> 1 | 1) : 0;
    field_integer(reader, yaml_child(node, "key"), 1, INT64_MAX, &key);
    test->key = is_practice ? 0 : (uint64_t)key;
}

static void read_tolerance(Reader *reader, const YamlNode *node, Test *test) {
    double tolerance = 0;
    if (!node || !field_real(reader, node, 0, 1e9, &tolerance))
        return;
    array_each (array, &test->arrays) {
        if (!array->has_tolerance)
            array->tolerance = (Tolerance){tolerance, tolerance};
        array->has_tolerance = true;
    }
}

static void read_version(Reader *reader, const YamlNode *node, bool is_practice, Test *test) {
    Assignment *assignment = reader->assignment;
    const char *name = arena_printf(reader->arena, "test %zu", assignment->tests.count);
    test->task.name = name;
    if (!check_keys(reader, node, "a test", test_keys) ||
        !read_task(reader, node, name, &test->task))
        return;
    test->given = assignment->given.files.items;
    test->given_count = assignment->given.files.count;
    read_seed(reader, node, is_practice, test);
    const YamlNode *const levels[] = {reader->root, node};
    for (size_t i = 0; i < COUNT_OF(levels); i++) {
        read_rules(reader, yaml_child(levels[i], "require"), true, test);
        read_rules(reader, yaml_child(levels[i], "forbid"), false, test);
    }
    read_speed(reader, node, test);
    test->limits = (RunOptions){
        .max_instructions = read_limit(reader, node, "max_instructions", 1000000000000),
        .max_memory_bytes = read_limit(reader, node, "max_memory_bytes", LIMIT_COMMITTED_BYTES),
        .max_output_bytes = read_limit(reader, node, "max_output_bytes", LIMIT_OUTPUT_BYTES),
        .host = reader->host};
    if (read_arrays(reader, node, test) && !reader->diagnostics->errors) {
        read_call(reader, node, test);
        check_expectations(reader, node, test);
    }
    read_tolerance(reader, inherited(reader, node, "tolerance"), test);
}

static bool has_secret_data(const Test *test) {
    array_each (array, &test->arrays)
        if (test->key && array->fill > FILL_VALUES)
            return true;
    return false;
}

// An autograder has no reference, so it spells out the handout's version as well.
static void read_practice(Reader *reader, const YamlNode *node, Test *test) {
    Assignment *assignment = reader->assignment;
    const YamlNode *written = yaml_child(node, "practice");
    if (!written && (test->task.hidden || !assignment->reference.path || !has_secret_data(test)))
        return;
    size_t counted = assignment->data_bytes;
    assignment->data_bytes = reader->practice_bytes;
    test->practice = arena_allocate(reader->arena, sizeof *test->practice);
    read_version(reader, written ? written : node, true, test->practice);
    reader->practice_bytes = assignment->data_bytes;
    assignment->data_bytes = counted;
    if (!reader->diagnostics->errors &&
        !settings_equal(&test->task.settings, &test->practice->task.settings))
        error_on(reader, node, "a test and its practice must have the same machine");
}

void read_test(Reader *reader, const YamlNode *node) {
    arena_push(reader->arena, &reader->assignment->tests, (Test){0});
    Test *test = array_last(&reader->assignment->tests);
    read_version(reader, node, false, test);
    if (check_name_is_free(reader, node, &test->task) && !reader->diagnostics->errors)
        read_practice(reader, node, test);
}
