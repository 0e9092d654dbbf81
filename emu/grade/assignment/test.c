// One entry of `tests`.
#include "emu/grade/assignment/reader.h"

#include <strings.h>

static const char test_keys[] =
    "name points hidden define machine set seed data outputs scratch expect tolerance require "
    "forbid max_cycles max_cycle_ratio zero_cycles zero_cycle_ratio max_instructions "
    "max_memory_bytes max_output_bytes strides";

static bool find_instructions(const char *name, const Test *test, InstructionSet *set) {
    if (strcasecmp(name, "vector") != 0)
        return instruction_set_named(name, (Dialect)test->task.settings.asm_dialect, set);
    for (size_t opcode = 0; opcode < OPCODE_LIMIT; opcode++)
        set->sources[opcode] = instruction_table[opcode].traits & TRAIT_VECTOR ? UINT8_MAX : 0;
    return true;
}

static void read_rules(Reader *reader, const YamlNode *list, bool required, Test *test) {
    for (const YamlNode *item = first_item(list); item; item = next_item(list, item)) {
        Rule rule = {item->text, required};
        if (test->rules.count == OPCODE_LIMIT)
            error_on(reader, list, "a test has at most %d rules", OPCODE_LIMIT);
        else if (list->kind != YAML_MAP && find_instructions(item->text, test, &rule.instructions))
            array_push(&test->rules, rule);
        else
            error_on(reader, item, "'%s' is neither an instruction nor the word vector",
                     item->text);
    }
}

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

void read_test(Reader *reader, const YamlNode *node) {
    Assignment *assignment = reader->assignment;
    if (!check_keys(reader, node, "a test", test_keys))
        return;
    array_push(&assignment->tests, (Test){.tolerance = 1e-9});
    Test *test = array_last(&assignment->tests);
    const char *name = arena_printf(&assignment->arena, "test %zu", assignment->tests.count);
    if (!read_task(reader, node, name, &test->task))
        return;
    // Few enough bits that a handout's seeds do not give away the assignment's.
    int64_t seed = (int64_t)(seed_from(assignment->seed, test->task.name) >> 33);
    field_integer(reader, yaml_child(node, "seed"), 0, INT64_MAX, &seed);
    test->seed = (uint64_t)seed;
    field_real(reader, inherited(reader, node, "tolerance"), 0, 1e9, &test->tolerance);
    const YamlNode *const levels[] = {reader->root, node};
    for (size_t i = 0; i < COUNT_OF(levels); i++) {
        read_rules(reader, yaml_child(levels[i], "require"), true, test);
        read_rules(reader, yaml_child(levels[i], "forbid"), false, test);
    }
    read_speed(reader, node, test);
    test->limits = (RunOptions){
        .max_instructions = read_limit(reader, node, "max_instructions", 1000000000000),
        .max_memory_bytes = read_limit(reader, node, "max_memory_bytes", LIMIT_COMMITTED_BYTES),
        .max_output_bytes = read_limit(reader, node, "max_output_bytes", LIMIT_OUTPUT_BYTES)};
    if (read_arrays(reader, node, test) && !reader->diagnostics->errors)
        check_expectations(reader, node, test);
}
