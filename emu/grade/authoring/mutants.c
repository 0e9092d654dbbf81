#include "emu/grade/authoring/mutants.h"

static bool branches_back(const Image *image, size_t index) {
    const Instruction *instruction = &image->code.items[index];
    return info_has_operand(instruction_info(instruction), OPERAND_TARGET) &&
           instruction_info(instruction)->unit_class == CLASS_BRANCH &&
           instruction->opcode != OP_JAL && (size_t)instruction->constant <= index;
}

// The start of the outermost loop around an instruction, or one past it if it is in none.
static size_t loop_start(const Image *image, size_t index) {
    size_t start = index + 1;
    for (size_t i = index; i < image->code.count; i++)
        if (branches_back(image, i) && (size_t)image->code.items[i].constant < start)
            start = (size_t)image->code.items[i].constant;
    return start;
}

static bool is_in_loop(const Image *image, size_t index) {
    return loop_start(image, index) <= index;
}

static bool remove_if(bool condition, Instruction *instruction) {
    if (condition)
        *instruction = (Instruction){.opcode = OP_NOP};
    return condition;
}

static bool writes(const Instruction *instruction, Register id) {
    return instruction_registers(instruction).written == id;
}

// It matters if a mask can be set before it, and a vector instruction follows before the next.
static bool forget_mask_reset(Image *image, size_t index) {
    Instruction *code = image->code.items;
    if (code[index].opcode != OP_CVM)
        return false;
    size_t count = image->code.count;
    size_t start = loop_start(image, index);
    bool was_set = false;
    for (size_t i = 0; i < (start <= index ? count : index); i++)
        was_set |= writes(&code[i], REGISTER_VM) && code[i].opcode != OP_CVM;
    bool is_used = false;
    size_t next = index + 1;
    for (; next < count && !writes(&code[next], REGISTER_VM); next++)
        is_used |= instruction_is_vector(&code[next]);
    for (size_t i = start; i < index && !writes(&code[i], REGISTER_VM); i++)
        is_used |= instruction_is_vector(&code[i]);
    return remove_if(was_set && is_used, &code[index]);
}

static bool ignore_stride(Image *image, size_t index) {
    Instruction *instruction = &image->code.items[index];
    if (instruction->opcode != OP_LVWS && instruction->opcode != OP_SVWS)
        return false;
    instruction->opcode = instruction->opcode == OP_LVWS ? OP_LV : OP_SV;
    instruction->b = 0;
    return true;
}

static bool count_elements(Image *image, size_t index) {
    Instruction *instruction = &image->code.items[index];
    bool scales = (instruction->opcode == OP_SLL || instruction->opcode == OP_DSLL ||
                   instruction->opcode == OP_SLLV) &&
                  instruction->source == SOURCE_CONSTANT && instruction->constant == 3;
    if (scales)
        instruction->constant = 0;
    return scales;
}

static bool keep_length(Image *image, size_t index) {
    Instruction *instruction = &image->code.items[index];
    return remove_if(instruction->opcode == OP_MTVL && is_in_loop(image, index), instruction);
}

static bool run_once(Image *image, size_t index) {
    return remove_if(branches_back(image, index), &image->code.items[index]);
}

static bool swap_operands(Image *image, size_t index) {
    Instruction *instruction = &image->code.items[index];
    if (instruction->opcode != OP_SUBV && instruction->opcode != OP_DIVV)
        return false;
    if (instruction->source == SOURCE_V) {
        uint8_t a = instruction->a;
        instruction->a = instruction->b;
        instruction->b = a;
    } else {
        instruction->reversed = !instruction->reversed;
    }
    return instruction->source != SOURCE_V || instruction->a != instruction->b;
}

static bool skip_step(Image *image, size_t index) {
    Instruction *instruction = &image->code.items[index];
    bool gives_values = instruction_is_vector(instruction) || instruction->opcode == OP_CONV2D ||
                        instruction->opcode == OP_CONV2DX;
    bool is_one_sided = instruction->opcode == OP_SENDV || instruction->opcode == OP_RECVV;
    return remove_if(instruction_leaves_core(instruction) && gives_values && !is_one_sided,
                     instruction);
}

const Slip slips[] = {
    {"a forgotten mask reset", forget_mask_reset},
    {"a wrong stride", ignore_stride},
    {"elements counted for bytes", count_elements},
    {"VLR left as it was", keep_length},
    {"a loop that runs once", run_once},
    {"swapped operands", swap_operands},
    {"a missing exchange or convolution", skip_step},
};
const size_t slip_count = COUNT_OF(slips);

bool is_strip_mined(const Image *image) {
    size_t lengths = 0;
    bool loops = false;
    for (size_t i = 0; i < image->code.count; i++) {
        uint8_t opcode = image->code.items[i].opcode;
        if (opcode == OP_SETVL || opcode == OP_MTVL)
            lengths += lengths < 2 && is_in_loop(image, i) ? 2 : 1;
        loops |= branches_back(image, i);
    }
    return lengths >= 2 && loops;
}
