// The grader as a function's caller.
#include "emu/grade/stage/stage.h"

// No address, count or likely real, and different in each register.
static uint64_t junk_for(Register id) {
    return 0x7a5a5a5a7a5a5a00U + id;
}

bool call_sets(const Call *call, Register id) {
    for (size_t i = 0; i < call->argument_count; i++)
        if (call->arguments[i].id == id)
            return true;
    return false;
}

Input argument_as_input(const Test *test, size_t index) {
    const Argument *argument = &test->call.arguments[index];
    Input input = {settings_isa(&test->task.settings)->register_name(argument->id), argument->id,
                   .pattern = {TYPE_INT64, (int64_t)argument->bits, 0, 1, .is_bits = true}};
    const DataArray *array = argument->element_of;
    if (!array)
        return input;
    input.pattern.type = (uint8_t)array->type;
    input.pattern.first = (int64_t)array_element(array, array->initial, 0);
    return input;
}

bool is_left_unset(const Test *test, Register id) {
    const Isa *isa = settings_isa(&test->task.settings);
    return id != REGISTER_R0 && id < REGISTER_VM && id != isa->link && id != isa->stack &&
           !call_sets(&test->call, id);
}

void pass_arguments(const Test *test, Machine *machine) {
    uint32_t mvl = (uint32_t)test->task.settings.mvl;
    uint64_t *junk = allocate(mvl, sizeof *junk);
    for (Register id = 0; id != REGISTER_VM; id++) {
        uint32_t count = register_is_v(id) ? mvl : 1;
        for (uint32_t i = 0; i < count; i++)
            junk[i] = junk_for(id);
        if (is_left_unset(test, id))
            machine_fill_register(machine, id, TYPE_INT64, junk, count);
    }
    free(junk);
    for (size_t i = 0; i < test->call.argument_count; i++) {
        Input input = argument_as_input(test, i);
        machine_fill_register(machine, input.target, input.pattern.type,
                              &(uint64_t){pattern_element(&input.pattern, 0)}, 1);
    }
}

const RunResult *run_for_test(const Test *test, Machine *machine) {
    const RunResult *result = machine_run(machine);
    const DataArray *array = test->call.result_in;
    for (uint32_t node = 0; array && node < machine_node_count(machine); node++)
        machine_write(machine, node, array->address,
                      &(uint64_t){machine_register(machine, node, test->call.result, 0)},
                      array->size);
    return result;
}

Register first_unrestored(const Test *test, const Machine *machine, uint64_t first_stack) {
    const Isa *isa = settings_isa(&test->task.settings);
    for (Register id = 0; id != REGISTER_V0; id++)
        if (isa->saved_registers >> id & 1 &&
            machine_register(machine, 0, id, 0) != (id == isa->stack ? first_stack : junk_for(id)))
            return id;
    return REGISTER_SINK;
}
