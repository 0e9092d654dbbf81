// Random loops must leave the same bits as vector code, as scalar code, and when the host's C
// compiler has compiled them. LOOP_ROUNDS=100 in the environment tries a hundred times as many.
#include "asm/loops/loops.h"
#include "tests/property/asm/random_loops.h"
#include "tests/support/harness.h"

#include <math.h>
#include <stdio.h>
#include <unistd.h>

enum { LOOPS = 300 };

// Of a reduction, whose terms are regrouped.
static const double TOLERANCE = 1e-10, SINGLE_TOLERANCE = 1e-3;

typedef struct {
    Buffer loops[LOOPS];
    Buffer before, after; // every variable, for each loop in turn
    size_t size;          // of one loop's
    size_t vector_statements, statements, spills;
} Batch;

// C leaves the sign of fmax(0, -0) open, so the rule is written out.
static void write_host_program(const Batch *batch, FILE *file) {
    Buffer text = {0};
    buffer_add(&text,
               "#include <math.h>\n#include <stdio.h>\n#include <stdlib.h>\n"
               "static double greater(double a, double b) { return a > b || b != b ? a : b; }\n"
               "static double lesser(double a, double b) { return a < b || b != b ? a : b; }\n"
               "#define fmax greater\n#define fmin lesser\n");
    add_loop_declarations(&text);
    buffer_add(&text, "static void pass(int out) { char pad[4] = {0};\n");
    for (const LoopVariable *v = loop_variables; v < loop_variables + loop_variable_count; v++)
        buffer_printf(
            &text,
            "if (out) fwrite(&%s, sizeof %s, 1, stdout), fwrite(pad, sizeof %s %% 8, 1, stdout);\n"
            "else fread(&%s, sizeof %s, 1, stdin), fread(pad, sizeof %s %% 8, 1, stdin);\n",
            v->name, v->name, v->name, v->name, v->name, v->name);
    buffer_add(&text, "}\nint main(void) { int i, j;\n");
    for (size_t i = 0; i < LOOPS; i++)
        buffer_printf(&text, "pass(0);\n%spass(1);\n", batch->loops[i].data);
    fprintf(file, "%s}\n", text.data);
    buffer_free(&text);
}

static void run_on_host(Batch *batch) {
    char folder[] = "loops-XXXXXX";
    ck_assert_ptr_nonnull(mkdtemp(folder));
    Arena arena = {0};
    FILE *source = fopen(arena_printf(&arena, "%s/loops.c", folder), "w");
    FILE *data = fopen(arena_printf(&arena, "%s/data", folder), "wb");
    ck_assert(source && data);
    write_host_program(batch, source);
    fwrite(batch->before.data, 1, batch->before.length, data);
    ck_assert_int_eq(fclose(source), 0);
    ck_assert_int_eq(fclose(data), 0);
    FILE *results = popen(arena_printf(&arena,
                                       "cd %s && ${CC:-cc} -w -O0 -fno-builtin -fwrapv "
                                       "-ffp-contract=off -frounding-math loops.c -lm && "
                                       "./a.out <data; rm -r ../%s",
                                       folder, folder),
                          "r");
    ck_assert_ptr_nonnull(results);
    size_t size =
        fread(buffer_extend(&batch->after, batch->before.length), 1, batch->before.length, results);
    pclose(results);
    ck_assert_uint_eq(size, batch->before.length);
    arena_free(&arena);
}

static bool agree(const LoopVariable *variable, bool is_loose, uint64_t got, uint64_t expected) {
    if (!type_is_real(variable->type))
        return got == expected;
    double a = variable->type == TYPE_FLOAT ? as_float(got) : as_double(got);
    double b = variable->type == TYPE_FLOAT ? as_float(expected) : as_double(expected);
    return got == expected || (isnan(a) && isnan(b)) ||
           ((is_loose || variable->is_reduced) &&
            fabs(a - b) <=
                (1 + fabs(b)) * (variable->type == TYPE_FLOAT ? SINGLE_TOLERANCE : TOLERANCE));
}

// A temporary has no label, and nor has a variable that the loop does not use.
static const ImageSymbol *label_of(const Image *image, const LoopVariable *variable) {
    array_each (symbol, &image->symbols)
        if (strcmp(symbol->name, variable->name) == 0)
            return symbol;
    return NULL;
}

// Such as `D[j] += ...` in a loop over i. Later statements may use its result, so nothing is exact.
static bool has_chance_reduction(const Vectorization *result) {
    array_each (finding, &result->findings)
        if (finding->kind == FINDING_REDUCED && strchr("ABCDFGMtu", *finding->subject))
            return true;
    return false;
}

static void check_run(const Image *image, const Settings *settings, bool is_loose,
                      const char *before, const char *after, const char *context) {
    Machine *machine = machine_create(image, settings, &(RunOptions){0});
    for (const LoopVariable *v = loop_variables; v < loop_variables + loop_variable_count;
         before += loop_variable_bytes(v++))
        if (label_of(image, v))
            machine_write(machine, 0, label_of(image, v)->address, before,
                          (size_t)v->elements * type_size(v->type));
    const RunResult *result = machine_run(machine);
    if (result->status != STATUS_HALTED || result->diagnostics.list.count)
        ck_abort_msg("line %u: %s\n%s", result->diagnostics.list.items[0].line,
                     result->diagnostics.list.items[0].message, context);
    for (const LoopVariable *v = loop_variables; v < loop_variables + loop_variable_count;
         after += loop_variable_bytes(v++)) {
        const ImageSymbol *label = label_of(image, v);
        size_t size = type_size(v->type);
        for (int i = 0; label && i < v->elements; i++) {
            uint64_t got = 0;
            uint64_t expected = 0;
            machine_read(machine, 0, label->address + i * size, &got, size);
            memcpy(&expected, after + i * size, size);
            if (!agree(v, is_loose, got, expected))
                ck_abort_msg("element %d of %s is %#jx, not %#jx\n%s", i, v->name, (uintmax_t)got,
                             (uintmax_t)expected, context);
        }
    }
    machine_destroy(machine);
}

// Always faster, so that the search wanders through legal orders; and soon out of patience.
static int64_t falling_stopwatch(void *context, const char *assembly) {
    (void)assembly;
    return --*(int64_t *)context;
}

static void check_loop(Batch *batch, size_t index, Random *random, bool is_scalar) {
    Arena arena = {0};
    const char *machine = arena_printf(&arena, "pipeline mvl=%d short_strip=%s asm.delay_slot=%s",
                                       (int[]){2, 5, 8, 64, 100}[random_between(random, 0, 4)],
                                       random_between(random, 0, 1) ? "first" : "last",
                                       random_between(random, 0, 7) ? "false" : "true");
    Settings settings = machine_named(machine);
    AsmOptions options = asm_options_for(&settings);
    options.loops.is_scalar = is_scalar;
    int64_t cycles = 5000000;
    VectorizeOptions wanted = {loop_notation_at((size_t)random_between(random, 0, 3)), true,
                               is_scalar || random_between(random, 0, 7) ? NULL : falling_stopwatch,
                               &cycles};
    Buffer source = {0};
    add_loop_declarations(&source);
    buffer_add(&source, batch->loops[index].data);
    const char *context = arena_printf(&arena, "%s, %s%s:\n%.3000s", machine, wanted.notation,
                                       is_scalar ? ", scalar" : "", batch->loops[index].data);
    Vectorization result;
    Image image;
    Diagnostics diagnostics = {0};
    if (!vectorize("loop.c", source.data, &options, &wanted, &result, &diagnostics) ||
        !assemble_vectorized("loop.c", &result, &options, &image, &diagnostics) ||
        diagnostics.list.count)
        ck_abort_msg("line %u: %s\n%s", diagnostics.list.items[0].line,
                     diagnostics.list.items[0].message, context);
    check_run(&image, &settings, has_chance_reduction(&result),
              batch->before.data + index * batch->size, batch->after.data + index * batch->size,
              context);
    array_each (statement, &result.statements) {
        batch->statements += !is_scalar;
        batch->vector_statements += statement->is_vector;
    }
    batch->spills += strstr(result.assembly.data, "spill1") != NULL;
    image_free(&image);
    vectorization_free(&result);
    buffer_free(&source);
    arena_free(&arena);
}

static int rounds(void) {
    const char *given = getenv("LOOP_ROUNDS");
    return given ? (int)strtol(given, NULL, 10) : 1;
}

TEST_EACH(vector_scalar_and_host_code_agree, rounds()) {
    Random random = {(uint64_t)_i};
    Batch *batch = allocate(1, sizeof *batch);
    for (size_t i = 0; i < LOOPS; i++) {
        add_random_loop(&random, &batch->loops[i]);
        add_random_loop_data(&random, &batch->before);
    }
    batch->size = batch->before.length / LOOPS;
    run_on_host(batch);
    for (size_t i = 0; i < LOOPS; i++) {
        check_loop(batch, i, &random, true);
        check_loop(batch, i, &random, false);
        buffer_free(&batch->loops[i]);
    }
    // The sample must have plenty of both kinds of statement.
    ck_assert_uint_gt(batch->vector_statements, batch->statements / 3);
    ck_assert_uint_lt(batch->vector_statements, batch->statements * 9 / 10);
    ck_assert_uint_gt(batch->spills, 0);
    buffer_free(&batch->before);
    buffer_free(&batch->after);
    free(batch);
}
