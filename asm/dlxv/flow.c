// Finds the registers that a program reads before anything can have written them.
//
// Instructions are visited once, in reverse postorder, so a loop's later writes do not excuse a
// read in its first round.
#include "asm/dlxv/dlxv.h"

__extension__ typedef unsigned __int128 RegisterSet;

static RegisterSet only(Register id) {
    return (RegisterSet)1 << id;
}

// Successor 0 is the target and 1 the next instruction. Returns the code's size for none.
static size_t successor(const Image *image, size_t index, unsigned which) {
    const Instruction *instruction = image_flow_after(image, index);
    if (which == 0)
        return info_has_operand(instruction_info(instruction), OPERAND_TARGET)
                   ? (size_t)instruction->constant
                   : image->code.count;
    bool ends = instruction->opcode == OP_J || instruction->opcode == OP_JR ||
                instruction->opcode == OP_RETAM || instruction_halts(instruction);
    return ends ? image->code.count : index + 1;
}

// Fills `order` with the reachable instructions in postorder, and returns how many.
static size_t postorder(const Image *image, uint32_t *order) {
    uint8_t *visits = allocate(image->code.count + 1, 1);
    uint32_t *path = allocate(image->code.count + 1, sizeof *path);
    size_t depth = 0;
    size_t count = 0;
    visits[image->code.count] = 1;
    if (!visits[image->entry]++)
        path[depth++] = image->entry;
    while (depth) {
        uint32_t index = path[depth - 1];
        if (visits[index] > 2) {
            order[count++] = path[--depth];
            continue;
        }
        size_t next = successor(image, index, visits[index]++ - 1U);
        if (!visits[next]) {
            visits[next] = 1;
            path[depth++] = (uint32_t)next;
        }
    }
    free(path);
    free(visits);
    return count;
}

// Subtracting a register from itself, or its exclusive or, does not depend on its value.
static bool clears_register(const Instruction *instruction, RegisterUse use) {
    static const uint8_t opcodes[] = {OP_SUB,  OP_DSUB, OP_XOR,  OP_DXOR,
                                      OP_SUBD, OP_SUBF, OP_SUBV, OP_XORV};
    return use.a == use.b && memchr(opcodes, instruction->opcode, sizeof opcodes);
}

static RegisterSet written_anywhere(const Image *image) {
    RegisterSet written = 0;
    array_each (instruction, &image->code)
        written |= only(instruction_registers(instruction).written);
    return written;
}

void find_unset_reads(const Image *image, int32_t first_read[REGISTER_COUNT]) {
    for (size_t id = 0; id < REGISTER_COUNT; id++)
        first_read[id] = -1;
    uint32_t *order = allocate(image->code.count, sizeof *order);
    RegisterSet *written = allocate(image->code.count + 1, sizeof *written);
    RegisterSet callees_write = 0;
    array_each (input, &image->inputs)
        written[image->entry] |= only(input->target);

    for (size_t left = postorder(image, order); left--;) {
        uint32_t index = order[left];
        const Instruction *instruction = &image->code.items[index];
        RegisterUse use = instruction_registers(instruction);
        const Register sources[] = {use.a, use.b, use.c, use.stored};
        for (size_t i = 0; i < COUNT_OF(sources); i++)
            if (sources[i] != REGISTER_R0 && sources[i] < REGISTER_VM &&
                first_read[sources[i]] < 0 && !(written[index] & only(sources[i])) &&
                !clears_register(instruction, use))
                first_read[sources[i]] = (int32_t)index;
        RegisterSet after = written[index] | only(use.written);
        RegisterSet given = instruction->opcode == OP_SENDAM
                                ? only(REGISTER_HANDLER_VALUE) | only(REGISTER_HANDLER_SENDER)
                                : 0;
        written[successor(image, index, 0)] |= after | given;
        // A call may write anything that the program writes.
        bool calls =
            info_has_operand(instruction_info(image_flow_after(image, index)), OPERAND_LINKS);
        if (calls && !callees_write)
            callees_write = written_anywhere(image);
        written[successor(image, index, 1)] |= calls ? after | callees_write : after;
    }
    free(written);
    free(order);
}
