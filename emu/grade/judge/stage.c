#include "emu/grade/judge/stage.h"

#include <math.h>

bool assemble_for_test(const Program *program, const Test *test, Image *image,
                       Diagnostics *diagnostics) {
    ImageSymbol labels[LIMIT_ARRAYS];
    for (size_t i = 0; i < test->arrays.count; i++) {
        const DataArray *array = &test->arrays.items[i];
        labels[i] = (ImageSymbol){array->name,          SYMBOL_DATA,
                                  (uint8_t)array->size, type_is_real(array->type),
                                  array->address,       (uint32_t)array_bytes(array)};
    }
    Sandbox sandbox = {labels, test->arrays.count, program->read_include, program->context};
    const Task *task = &test->task;
    AsmOptions options = asm_options_for(&task->settings);
    options.memory_bytes = test->own_memory;
    options.defines = task->defines.items;
    options.define_count = task->defines.count;
    options.sandbox = &sandbox;
    if (!assemble(program->path, program->text, &options, image, diagnostics))
        return false;
    Buffer problem = {0};
    bool accepted = machine_accepts(image, &task->settings, &problem);
    if (!accepted) {
        diagnose_error(diagnostics, (Place){.file = program->path}, "%s", problem.data);
        image_free(image);
    }
    buffer_free(&problem);
    return accepted;
}

Machine *machine_for_test(const Test *test, const Image *image, const RunOptions *options) {
    Machine *machine = machine_create(image, &test->task.settings, options);
    array_each (array, &test->arrays) {
        size_t size = array_bytes(array);
        uint8_t *guard = allocate(array->guard + 1, 1);
        uint64_t word = guard_element(array);
        for (size_t at = 0; at < array->guard; at += array->size)
            memcpy(guard + at, &word, array->size);
        for (uint32_t node = 0; node < machine_node_count(machine); node++) {
            machine_write(machine, node, array->address - array->guard, guard, array->guard);
            machine_write(machine, node, array->address, array->initial + node * size, size);
            machine_write(machine, node, array->address + size, guard, array->guard);
        }
        free(guard);
    }
    return machine;
}

bool elements_agree(ElementType type, uint64_t got, uint64_t expected, double tolerance) {
    if (got == expected || !type_is_real(type))
        return got == expected;
    double a = type == TYPE_DOUBLE ? as_double(got) : as_float(got);
    double b = type == TYPE_DOUBLE ? as_double(expected) : as_float(expected);
    if (!isfinite(a) || !isfinite(b))
        return isnan(a) && isnan(b);
    return fabs(a - b) <= tolerance * (1 + fabs(b));
}

static void compare_node(const Test *test, Machine *machine, Spot spot, Mismatch *mismatch) {
    const DataArray *array = spot.array;
    size_t size = array_bytes(array);
    const uint8_t *expected = array->expected + spot.node * size;
    uint8_t *values = allocate(size + 1, 1);
    machine_read(machine, spot.node, array->address, values, size);
    Mismatch found = {spot, .values = values};
    for (uint32_t i = memcmp(values, expected, size) == 0 ? array->length : 0; i < array->length;
         i++) {
        if (elements_agree(array->type, array_element(array, values, i),
                           array_element(array, expected, i), test->tolerance))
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
                compare_node(test, machine, (Spot){array, node}, &mismatch);
        if (mismatch.first.array)
            return mismatch;
    }
    return (Mismatch){0};
}
