#include "tests/property/timing/history.h"
#include "isa/dlxv/table.h"

typedef struct {
    const Image *image;
    const Settings *settings;
    Machine *machine;
    History *history;
    uint32_t previous;
    // Events come after the fact, and a gather may overwrite its own indices.
    uint64_t vectors_before[REGISTERS_PER_FILE][MOST_MVL];
} Recorder;

static uint64_t value_of(const Recorder *recorder, Register id, uint32_t element) {
    return machine_register(recorder->machine, 0, id, element);
}

static void remember_vector(Recorder *recorder, Register id) {
    for (uint32_t i = 0; i < recorder->settings->mvl; i++)
        recorder->vectors_before[id - REGISTER_V0][i] = value_of(recorder, id, i);
}

static void find_addresses(const Recorder *recorder, Executed *executed) {
    const Instruction *access = &executed->instruction;
    bool strided = info_has_operand(instruction_info(access), OPERAND_RB);
    bool indexed = info_has_operand(instruction_info(access), OPERAND_VB);
    uint64_t size = type_size(access->type);
    uint64_t unit = instruction_counts_elements(access) ? size : 1;
    uint64_t base = unit * (value_of(recorder, access->a, 0) + (uint64_t)access->constant);
    uint64_t stride = strided ? unit * value_of(recorder, access->b, 0) : size;
    executed->low = UINT64_MAX;
    executed->high = 0;
    for (uint32_t i = 0; i < executed->length; i++) {
        uint64_t address = base + (indexed ? recorder->vectors_before[access->b][i] : i * stride);
        executed->addresses[i] = address;
        if (indexed && !value_of(recorder, REGISTER_VM, i))
            continue;
        if (address < executed->low)
            executed->low = address;
        if (address + size - 1 > executed->high)
            executed->high = address + size - 1;
    }
}

static bool record_packed(void *context, const Event *event) {
    Recorder *recorder = context;
    const Effect *effect = event->effect;
    Executed executed = {recorder->image->code.items[event->instruction],
                         event->instruction,
                         event->length,
                         effect->mode,
                         .after_backward_branch =
                             recorder->history->count && event->instruction <= recorder->previous,
                         .low = event->low,
                         .high = event->high,
                         .engine = event->schedule};
    for (uint32_t i = 0; i < event->length; i++)
        executed.active[i] = !effect->mask || mask_has(effect->mask, i);
    Description access = image_describe_in(recorder->image, event->instruction, effect->mode);
    uint64_t bits =
        access.access == ACCESS_LOAD ? access.writes[0].bits : access.reads[READ_STORED].bits;
    for (uint32_t i = 0; event->accesses && i < event->length * access.fields; i++)
        executed.addresses[i] =
            effect->addresses ? effect->addresses[i / access.fields] + i % access.fields * bits / 8
                              : effect->low + i * bits / 8;
    recorder->previous = event->instruction;
    array_push(recorder->history, executed);
    return true;
}

static bool record(void *context, const Event *event) {
    Recorder *recorder = context;
    const Instruction *code = recorder->image->code.items;
    const Instruction *instruction = &code[event->instruction];
    size_t count = recorder->history->count;
    bool after_slot = count > 1 && recorder->history->items[count - 2].instruction.delayed;
    uint32_t branch = recorder->previous - after_slot;
    Opcode previous = code[branch].opcode;
    bool jumped_back = count && event->instruction <= branch;
    Executed executed = {.instruction = *instruction,
                         .index = event->instruction,
                         .after_backward_branch = jumped_back && previous != OP_JAL &&
                                                  previous != OP_JALR && previous != OP_JR,
                         .low = event->low,
                         .high = event->high,
                         .engine = event->schedule};
    if (instruction_is_vector(instruction)) {
        executed.length = (uint32_t)value_of(recorder, REGISTER_VLR, 0);
        for (uint32_t i = 0; i < executed.length; i++)
            executed.active[i] = value_of(recorder, REGISTER_VM, i);
        if (instruction_accesses_memory(instruction))
            find_addresses(recorder, &executed);
    }
    Register written = instruction_registers(instruction).written;
    if (register_is_v(written))
        remember_vector(recorder, written);
    recorder->previous = event->instruction;
    array_push(recorder->history, executed);
    return true;
}

Finished run_with_history(const Image *image, const Settings *settings, History *history) {
    Recorder recorder = {.image = image, .settings = settings, .history = history};
    RunOptions options = {.listener = isa_packs_elements(image_isa(image)) ? record_packed : record,
                          .listener_context = &recorder};
    recorder.machine = machine_create(image, settings, &options);
    for (Register id = REGISTER_V0; id != REGISTER_VM; id++)
        remember_vector(&recorder, id);
    return (Finished){recorder.machine, machine_run(recorder.machine)};
}
