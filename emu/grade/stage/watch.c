#include "emu/grade/stage/watch.h"

static uint64_t suspect_address(const Watch *watch) {
    const Spot *spot = &watch->suspect;
    return spot->array->address + (uint64_t)spot->index * spot->array->size;
}

// The first byte of a store, in or beside this array, that the program may not write.
static uint64_t trespass(const DataArray *array, uint64_t address, uint64_t size, bool *found) {
    uint64_t low = array->address - array->guard;
    uint64_t end = array->address + array_bytes(array);
    uint64_t first = address > low ? address : low;
    if (array->role != ROLE_INPUT && first >= array->address && first < end)
        first = end;
    *found = first < address + size && first < end + array->guard;
    return first;
}

static void follow_suspect(Watch *watch, uint32_t instruction, uint64_t address, uint64_t size) {
    const DataArray *array = watch->suspect.array;
    uint64_t end = array->address + array_bytes(array);
    if (address >= end || address + size <= array->address)
        return;
    if (address < suspect_address(watch) + array->size && suspect_address(watch) < address + size)
        watch->writer = instruction;
    uint64_t from = address > array->address ? (address - array->address) / array->size : 0;
    uint64_t to = ((address + size < end ? address + size : end) - array->address) / array->size;
    watch->stored_from = from < watch->stored_from ? (uint32_t)from : watch->stored_from;
    watch->stored_to = to > watch->stored_to ? (uint32_t)to : watch->stored_to;
}

static void hear_store(void *context, uint32_t node, uint32_t instruction, uint64_t address,
                       uint64_t size) {
    Watch *watch = context;
    if (watch->suspect.array && node == watch->suspect.node)
        follow_suspect(watch, instruction, address, size);
    for (size_t i = 0; i < watch->test->arrays.count && !watch->overrun.array; i++) {
        bool found = false;
        uint64_t first = trespass(&watch->test->arrays.items[i], address, size, &found);
        if (!found)
            continue;
        watch->overrun.array = &watch->test->arrays.items[i];
        watch->overrun.node = node;
        watch->overrun.instruction = instruction;
        watch->overrun.address = first;
        watch->overrun.length = (uint32_t)machine_register(watch->machine, node, REGISTER_VLR, 0);
    }
}

static void note_stride(Watch *watch, const Event *event, const Description *instruction) {
    int64_t stride = (int64_t)machine_register(watch->machine, event->node, instruction->b, 0);
    for (size_t i = 0; i < watch->stride_count; i++)
        if (watch->strides[i] == stride)
            return;
    if (watch->stride_count == MOST_STRIDES)
        return;
    watch->stride_instructions[watch->stride_count] = event->instruction;
    watch->strides[watch->stride_count++] = stride;
}

static bool is_masked_off(const Watch *watch, const Event *event, uint32_t element) {
    return watch->code[event->instruction].is_masked &&
           !machine_register(watch->machine, event->node, REGISTER_VM, element);
}

static void note_vector_store(Watch *watch, const Event *event) {
    const DataArray *array = watch->suspect.array;
    if (event->low >= array->address + array_bytes(array) || event->high < array->address)
        return;
    __typeof__(watch->vector_stores) *stores = &watch->vector_stores;
    if (!stores->count) {
        stores->first_length = event->length;
        stores->first_address = event->low;
    } else if (stores->count == 1) {
        stores->second_address = event->low;
    }
    stores->count++;
    stores->longest = event->length > stores->longest ? event->length : stores->longest;
    for (uint32_t i = 0; event->effect->addresses && i < event->length; i++)
        if (event->effect->addresses[i] == suspect_address(watch) && is_masked_off(watch, event, i))
            watch->masked_writer = event->instruction;
}

static void note_mask(Watch *watch, const Event *event, const Description *instruction) {
    if (instruction->written == REGISTER_VM) {
        watch->mask_setter = event->instruction;
        return;
    }
    if (watch->mask_setter == NO_INSTRUCTION || watch->mask_setter < event->instruction)
        return;
    for (uint32_t i = 0; i < event->length && watch->under_stale_mask == NO_INSTRUCTION; i++)
        if (is_masked_off(watch, event, i)) {
            watch->under_stale_mask = event->instruction;
            watch->stale_mask_setter = watch->mask_setter;
        }
}

static bool does_work(const Watch *watch, const Event *event, const Description *instruction) {
    if (instruction->access == ACCESS_STREAM)
        return event->low <= event->high;
    if (!instruction->is_vector)
        return true;
    if (instruction->service)
        return machine_register(watch->machine, event->node, REGISTER_VLR, 0);
    bool is_masked = instruction->is_masked && instruction->a != REGISTER_VM;
    for (uint32_t i = 0; i < event->length; i++)
        if (!is_masked || !is_masked_off(watch, event, i))
            return true;
    return false;
}

// Saving a register does not use it.
static void note_registers(Watch *watch, const Event *event, const Description *instruction) {
    bool saves =
        instruction->access == ACCESS_STORE && instruction->a == image_isa(watch->image)->stack;
    for (size_t i = 0; i < MOST_READS && !saves; i++) {
        RegisterSpan read = instruction->reads[i];
        if (read.count && watch->unset.instruction == NO_INSTRUCTION &&
            !watch->is_set[read.first] && is_left_unset(watch->test, read.first)) {
            watch->unset.instruction = event->instruction;
            watch->unset.id = read.first;
        }
    }
    for (size_t i = 0; i < instruction->writes[0].count; i++)
        watch->is_set[instruction->writes[0].first + i] = true;
    if (instruction_writes(instruction, watch->test->call.result))
        watch->result_writer = event->instruction;
}

static bool hear_event(void *context, const Event *event) {
    Watch *watch = context;
    const Description *instruction = &watch->code[event->instruction];
    watch->elements += event->length;
    Work *work = &watch->work[event->instruction];
    *work = *work == WORK_DONE || does_work(watch, event, instruction) ? WORK_DONE : WORK_NONE;
    if (watch->test->call.function && !event->node)
        note_registers(watch, event, instruction);
    if (instruction->element_bits && event->length > watch->strip)
        watch->strip = event->length;
    if (instruction->is_strided)
        note_stride(watch, event, instruction);
    if (!watch->suspect.array || event->node != watch->suspect.node)
        return true;
    note_mask(watch, event, instruction);
    if (event->length && instruction->unit_class == CLASS_STORE)
        note_vector_store(watch, event);
    return true;
}

const RunResult *watch_run(Watch *watch, const Test *test, const Image *image, RunOptions limits,
                           Spot suspect) {
    *watch = (Watch){
        .test = test,
        .image = image,
        .code = image_describe_all(image),
        .executed = allocate(image->code.count + 1, sizeof(bool)),
        .work = allocate(image->code.count + 1, sizeof(Work)),
        .strip = isa_packs_elements(image_isa(image)) ? 1 : (uint32_t)test->task.settings.mvl,
        .result_writer = NO_INSTRUCTION,
        .unset.instruction = NO_INSTRUCTION,
        .suspect = suspect,
        .writer = NO_INSTRUCTION,
        .masked_writer = NO_INSTRUCTION,
        .stored_from = UINT32_MAX,
        .mask_setter = NO_INSTRUCTION,
        .under_stale_mask = NO_INSTRUCTION};
    limits.listener = hear_event;
    limits.store_listener = hear_store;
    limits.listener_context = limits.store_context = watch;
    limits.executed = watch->executed;
    watch->machine = machine_for_test(test, image, &limits);
    watch->first_stack = machine_register(watch->machine, 0, image_isa(image)->stack, 0);
    return run_for_test(test, watch->machine);
}

uint32_t watch_find(const Watch *watch, const InstructionSet *set, bool must_work) {
    for (uint32_t at = 0; at < watch->image->code.count; at++) {
        if (watch->executed[at] && !watch->image->code.items[at].untimed &&
            instruction_set_has(set, watch->image, at) &&
            !(must_work && watch->work[at] == WORK_NONE))
            return at;
    }
    return NO_INSTRUCTION;
}

void watch_free(Watch *watch) {
    machine_destroy(watch->machine);
    free(watch->executed);
    free(watch->work);
    free(watch->code);
}
