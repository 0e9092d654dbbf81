// What a run of the reference settles: the expected values, the cycles to beat and the limits.
#include "emu/grade/assignment/reader.h"

#include "emu/grade/stage/watch.h"

#include <inttypes.h>
#include <math.h>

enum {
    // A scalar answer takes a few instructions for each of the reference's element operations.
    INSTRUCTIONS_PER_OPERATION = 100,
    FEWEST_INSTRUCTIONS = 100000,
    INSTRUCTIONS_WITHOUT_REFERENCE = 10000000,
    REFERENCE_INSTRUCTIONS = 50000000,
    REFERENCE_ELEMENTS_PER_INSTRUCTION = 20,
    ELEMENTS_PER_INSTRUCTION = 64,
    SPARE_MEMORY = 16 << 20,
    SPARE_MEMORY_PER_NODE = 256 << 10,
    USUAL_OUTPUT_BYTES = 1 << 20,
};

static void settle_limits(Test *test, uint64_t instructions) {
    RunOptions *limits = &test->limits;
    uint64_t data = SPARE_MEMORY_PER_NODE;
    array_each (array, &test->arrays)
        data += 4 * (array_bytes(array) + 2 * (uint64_t)array->guard);
    uint64_t memory = SPARE_MEMORY + data * test->task.nodes;
    instructions = instructions > FEWEST_INSTRUCTIONS ? instructions : FEWEST_INSTRUCTIONS;
    if (!limits->max_instructions)
        limits->max_instructions = instructions;
    // One instruction can stand for any amount of work, so that is limited too.
    limits->max_elements =
        ELEMENTS_PER_INSTRUCTION *
        (limits->max_instructions > instructions ? limits->max_instructions : instructions);
    if (!limits->max_memory_bytes)
        limits->max_memory_bytes = memory < LIMIT_COMMITTED_BYTES ? memory : LIMIT_COMMITTED_BYTES;
    if (!limits->max_output_bytes)
        limits->max_output_bytes = USUAL_OUTPUT_BYTES;
}

// With both kinds of bound, the lower holds.
static void settle_bound(CycleBound *bound, int64_t reference_cycles) {
    // 1.15 × 100 is a little less than 115 in binary.
    double cycles = fmin(floor(bound->ratio * (double)reference_cycles * (1 + 1e-14)), 1e18);
    if (bound->ratio > 0 && (!bound->cycles || cycles < (double)bound->cycles))
        bound->cycles = cycles < 1 ? 1 : (int64_t)cycles;
}

static bool settle_speed(Reader *reader, Test *test) {
    settle_bound(&test->full, test->reference_cycles);
    settle_bound(&test->zero, test->reference_cycles);
    return !test->zero.cycles || test->zero.cycles > test->full.cycles ||
           diagnose_error(reader->diagnostics, test->task.place,
                          "partial credit ends at %" PRId64
                          " cycles, which must be above the %" PRId64 " for full marks",
                          test->zero.cycles, test->full.cycles);
}

static void take_expected_values(Test *test, Machine *machine) {
    array_each (array, &test->arrays)
        for (uint32_t node = 0; node < test->task.nodes; node++)
            if (array->role == ROLE_OUTPUT && !array->has_literal)
                machine_read(machine, node, array->address,
                             array->expected + node * array_bytes(array), array_bytes(array));
}

// Where the data leaves even the reference's instruction nothing to do, as with a length of 0, it
// cannot be required to do some.
static void waive_idle_rules(Test *test, const Watch *watch) {
    size_t kept = 0;
    array_each (rule, &test->rules)
        if (!rule->required || watch_find(watch, &rule->instructions, false) == NO_INSTRUCTION ||
            watch_find(watch, &rule->instructions, true) != NO_INSTRUCTION)
            test->rules.items[kept++] = *rule;
        else
            test->waived = *rule;
    test->rules.count = kept;
}

static void report_overrun(Reader *reader, const Image *image, const Watch *watch) {
    const DataArray *array = watch->overrun.array;
    bool inside = watch->overrun.address - array->address < array_bytes(array);
    diagnose_error(reader->diagnostics, image_place(image, watch->overrun.instruction),
                   "the reference stores %s %s", inside ? "into the input" : "outside",
                   array->name);
    if (inside)
        diagnose_hint(reader->diagnostics, "list %s under outputs or scratch", array->name);
}

// Unobserved, an endless loop is over in a moment.
static bool halts(Reader *reader, const Test *test, const Image *image, const RunOptions *limits) {
    Machine *machine = machine_for_test(test, image, limits);
    const RunResult *result = machine_run(machine);
    RunStatus status = result->status;
    if (status != STATUS_HALTED)
        diagnostics_adopt(reader->diagnostics, &result->diagnostics);
    if (status == STATUS_LIMIT)
        diagnose_hint(reader->diagnostics,
                      "look for an endless loop, or raise the test's max_instructions");
    machine_destroy(machine);
    return status == STATUS_HALTED;
}

static void learn_from(Reader *reader, Test *test, const Image *image) {
    uint64_t most = test->limits.max_instructions > REFERENCE_INSTRUCTIONS
                        ? test->limits.max_instructions
                        : REFERENCE_INSTRUCTIONS;
    RunOptions limits = {most, most * REFERENCE_ELEMENTS_PER_INSTRUCTION, .host = reader->host};
    if (!halts(reader, test, image, &limits))
        return;
    Watch watch;
    const RunResult *result = watch_run(&watch, test, image, limits, (Spot){0});
    if (watch.overrun.array) {
        report_overrun(reader, image, &watch);
    } else {
        take_expected_values(test, watch.machine);
        settle_tolerances(test, image, watch.machine, &limits);
        waive_idle_rules(test, &watch);
        test->reference_cycles = result->timing.cycles;
        memcpy(test->strides, watch.strides, sizeof test->strides);
        test->stride_count = watch.stride_count;
        // A convolution's multiply-adds are not elements of any vector.
        uint64_t operations = watch.elements > result->flops ? watch.elements : result->flops;
        settle_limits(test, INSTRUCTIONS_PER_OPERATION * (result->instructions + operations));
    }
    watch_free(&watch);
}

bool run_reference(Reader *reader, Test *test) {
    const Program reference = reference_of(reader->assignment);
    if (!reference.path) {
        settle_tolerances(test, NULL, NULL, NULL);
        settle_limits(test, test->limits.max_instructions ? 0 : INSTRUCTIONS_WITHOUT_REFERENCE);
        return settle_speed(reader, test);
    }
    Image image;
    if (assemble_for_test(&reference, test, &image, reader->diagnostics))
        learn_from(reader, test, &image);
    image_free(&image);
    if (reader->diagnostics->errors)
        return diagnose_error(reader->diagnostics, test->task.place,
                              "the reference does not get through '%s'", test->task.name);
    return settle_speed(reader, test);
}
