// RISC-V's decoding, and its registers as others see them.
#include "emu/core/riscv/execute.h"

#include "isa/riscv/code.h"
#include "isa/riscv/compressed.h"

// No vtype gives this mode.
enum { MODE_NEVER = 0xfe };

static const uint16_t inline_handlers[RV_COUNT] = {
#define OP(name, spelling, match, operands, unit, kind, types, function, meaning)                  \
    [RV_##name] = CALLED_##kind(0, RV_HANDLER_##name),
#include "isa/riscv/scalar.def"
#undef OP
};

static Executor *function_of(RvOpcode opcode) {
    switch (opcode) {
#define OP(name, spelling, match, operands, unit, kind, types, function, meaning)                  \
    IF_CALLED(kind, case RV_##name : return riscv_##function;)
#include "isa/riscv/scalar.def"
#undef OP
#define OP(name, spelling, match, operands, unit, shape, types, function, meaning)                 \
    case RV_##name:                                                                                \
        return riscv_##function;
#include "isa/riscv/vector.def"
#undef OP
    case RV_nodeid: return riscv_nodeid;
    case RV_nodes: return riscv_nodes;
    default: return riscv_illegal;
    }
}

static void decode_call(const Instruction *instruction, Operation *operation, Executor *run) {
    operation->handler = operation->is_vector ? RV_HANDLER_VECTOR : RV_HANDLER_CALL;
    operation->run = run;
    operation->constant = instruction->opcode ? riscv_expand(instruction->word) : instruction->word;
    if (!operation->is_vector)
        return;
    FREED_BY(buffer_free) Buffer why = {0};
    bool is_plain = riscv_is_legal(instruction, instruction->mode, &why) &&
                    riscv_leaves_nothing_agnostic(instruction, instruction->mode);
    operation->mode = is_plain ? instruction->mode : MODE_NEVER;
}

static void decode(const Image *image, size_t index, KernelSet kernels, Operation *operation) {
    (void)kernels;
    const Instruction *instruction = &image->code.items[index];
    operation->opcode = instruction->opcode;
    if (riscv_row(instruction)->service) {
        operation->handler = HANDLER_YIELD;
        return;
    }
    operation->handler = inline_handlers[instruction->opcode];
    bool configures = instruction->opcode == RV_vsetvli || instruction->opcode == RV_vsetivli;
    operation->constant = configures ? instruction->word : (uint64_t)instruction->constant;
    if (operation->d == REGISTER_VLR)
        operation->d = REGISTER_SINK;
    if (!operation->handler)
        decode_call(instruction, operation, function_of(instruction->opcode));
    else if (riscv_has_target(instruction) && instruction->constant == NO_TARGET)
        decode_call(instruction, operation, riscv_branch_astray);
    else
        operation->return_address = riscv_code_address(image, index + 1);
    if (instruction->opcode == RV_ecall)
        operation->constant = (uint64_t)instruction->constant;
    if (operation->is_vector)
        operation->constant |= (uint64_t)index << 32;
}

static void start(Core *core) {
    RiscvRegisters *own = &core->riscv;
    own->usable.first = core->memory.low;
    own->usable.size = (core->memory.size - core->memory.low) & ~(uint64_t)7;
    riscv_start_vectors(core);
    riscv_change_vtype(core, UINT64_MAX);
    riscv_start_system(core);
}

static void hold(Core *core, Holder *holder) {
    riscv_hold_vectors(core, holder);
    riscv_hold_system(core, holder);
}

static uint32_t length(const Core *core) {
    return (uint32_t)core->riscv.scalars[REGISTER_VLR];
}

static uint64_t read_register(const Core *core, Register id, ElementType type, uint32_t element) {
    if (register_is_v(id))
        return riscv_read_element(core, id, type, element);
    if (id == REGISTER_VM)
        return element < core->riscv.vlenb * 8 &&
               core->riscv.vectors[element / 8] >> element % 8 & 1;
    if (id == REGISTER_FLAG)
        return riscv_read_control(core, element);
    uint64_t bits = core->riscv.scalars[id];
    return type_size(type) == 4 ? widen32(bits) : bits;
}

static const uint64_t *elements(const Core *core, Register id, ElementType type) {
    return register_is_v(id) ? riscv_read_elements(core, id, type) : &core->riscv.scalars[id];
}

static const uint64_t *mask(const Core *core) {
    return (const uint64_t *)(const void *)core->riscv.vectors;
}

static void write_register(Core *core, Register id, ElementType type, uint32_t first,
                           const uint64_t *bits, uint32_t count) {
    RiscvRegisters *own = &core->riscv;
    if (register_is_v(id))
        riscv_write_elements(core, id, type, first, bits, count);
    else if (id == REGISTER_FLAG)
        riscv_write_control(core, first, *bits);
    else if (id == REGISTER_VLR)
        own->scalars[id] = *bits < own->vlmax ? *bits : own->vlmax;
    else if (id != REGISTER_R0)
        own->scalars[id] = register_is_f(id) && type_size(type) == 4 ? *bits | NAN_BOX : *bits;
}

const Semantics riscv_semantics = {.decode = decode,
                                   .start = start,
                                   .hold = hold,
                                   .length = length,
                                   .read = read_register,
                                   .elements = elements,
                                   .mask = mask,
                                   .write = write_register,
                                   .may_serve = riscv_may_serve,
                                   .share = riscv_share_system,
                                   .exit_code = riscv_exit_code};
