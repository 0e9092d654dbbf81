#include "emu/grade/stage/stage.h"

#include <math.h>

void label_arrays(const Test *test, ImageSymbol *labels) {
    for (size_t i = 0; i < test->arrays.count; i++) {
        const DataArray *array = &test->arrays.items[i];
        labels[i] = (ImageSymbol){array->name,
                                  SYMBOL_DATA,
                                  (uint8_t)array->size,
                                  type_is_real(array->type),
                                  .size = (uint32_t)array_bytes(array),
                                  .address = array->address};
    }
}

typedef struct {
    const Program *program;
    const Test *test;
} Includer;

static bool names_given_file(const char *path, const GivenFile *file) {
    size_t length = strlen(path);
    size_t own = strlen(file->name);
    return own && own <= length && strcmp(path + length - own, file->name) == 0 &&
           (own == length || path[length - own - 1] == '/');
}

static const char *read_include(void *context, const char *path, Buffer *text) {
    const Includer *includer = context;
    const char *problem = includer->program->read_include(includer->program->context, path, text);
    for (size_t i = 0; problem && i < includer->test->given_count; i++)
        if (names_given_file(path, &includer->test->given[i])) {
            buffer_add(text, includer->test->given[i].text);
            return NULL;
        }
    return problem;
}

bool assemble_for_test(const Program *program, const Test *test, Image *image,
                       Diagnostics *diagnostics) {
    ImageSymbol labels[LIMIT_ARRAYS];
    label_arrays(test, labels);
    Sandbox sandbox = {labels,
                       test->arrays.count,
                       program->read_include ? read_include : NULL,
                       &(Includer){program, test},
                       program->is_reference,
                       test->call.function};
    const Task *task = &test->task;
    Experiment experiment = {program->path,
                             program->text,
                             task->defines.items,
                             task->defines.count,
                             .run.host = test->limits.host,
                             .sandbox = &sandbox,
                             .own_memory = test->own_memory,
                             .guess = program->guess};
    return experiment_assemble(&experiment, &task->settings, OWN_LENGTH, image, diagnostics);
}

bool assemble_quietly(const Program *program, const Test *test, Image *image) {
    FREED_BY(diagnostics_free) Diagnostics ignored = {0};
    return assemble_for_test(program, test, image, &ignored);
}

static void add_guard(const DataArray *array, Buffer *bytes) {
    // Not zero, so that a sum over too many elements is wrong; and as an index it is still valid.
    uint64_t word = element_from_integer(array->type, type_is_real(array->type) ? 7777 : 8);
    char *guard = buffer_extend(bytes, array->guard);
    for (size_t at = 0; at < array->guard; at += array->size)
        memcpy(guard + at, &word, array->size);
}

void add_guarded(const DataArray *array, uint32_t node, Buffer *bytes) {
    add_guard(array, bytes);
    buffer_append(bytes, (const char *)array->initial + node * array_bytes(array),
                  array_bytes(array));
    add_guard(array, bytes);
}

Machine *machine_for_test(const Test *test, const Image *image, const RunOptions *options) {
    RunOptions graded = *options;
    graded.is_graded = true;
    Machine *machine = machine_create(image, &test->task.settings, &graded);
    Buffer bytes = {0};
    array_each (array, &test->arrays)
        for (uint32_t node = 0; node < machine_node_count(machine); node++) {
            buffer_truncate(&bytes, 0);
            add_guarded(array, node, &bytes);
            machine_write(machine, node, array->address - array->guard, bytes.data, bytes.length);
        }
    buffer_free(&bytes);
    if (test->call.function)
        pass_arguments(test, machine);
    return machine;
}

bool elements_agree(const DataArray *array, uint64_t got, uint64_t expected) {
    if (got == expected || !type_is_real(array->type))
        return got == expected;
    double a = element_as_real(array->type, got);
    double b = element_as_real(array->type, expected);
    if (!isfinite(a) || !isfinite(b))
        return isnan(a) && isnan(b);
    return fabs(a - b) <= array->tolerance.relative * fabs(b) + array->tolerance.absolute;
}

static void compare_node(Machine *machine, Spot spot, Mismatch *mismatch) {
    const DataArray *array = spot.array;
    size_t size = array_bytes(array);
    const uint8_t *expected = array->expected + spot.node * size;
    uint8_t *values = allocate(size + 1, 1);
    machine_read(machine, spot.node, array->address, values, size);
    Mismatch found = {spot, .values = values};
    for (uint32_t i = memcmp(values, expected, size) == 0 ? array->length : 0; i < array->length;
         i++) {
        if (elements_agree(array, array_element(array, values, i),
                           array_element(array, expected, i)))
            continue;
        found.first.index = found.count++ ? found.first.index : i;
        found.last = i;
    }
    found.compared_nodes = ++mismatch->compared_nodes;
    found.wrong_nodes = mismatch->wrong_nodes += found.count > 0;
    if (found.count && !mismatch->first.array)
        *mismatch = found;
    else
        free(values);
}

Mismatch find_mismatch(const Test *test, Machine *machine) {
    array_each (array, &test->arrays) {
        Mismatch mismatch = {0};
        for (uint32_t node = 0; array->role == ROLE_OUTPUT && node < machine_node_count(machine);
             node++)
            if (array->compared[node])
                compare_node(machine, (Spot){array, node}, &mismatch);
        if (mismatch.first.array)
            return mismatch;
    }
    return (Mismatch){0};
}
