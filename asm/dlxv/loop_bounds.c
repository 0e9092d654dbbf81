// Finds the labels that a graded program compares a pointer with (common/replaced_arrays.c).
#include "asm/dlxv/dlxv.h"

static bool compares_registers(const Instruction *instruction) {
    int opcode = instruction->opcode;
    return instruction_info(instruction)->unit_class == CLASS_BRANCH ||
           (instruction->source == SOURCE_R &&
            (opcode == OP_SUB || opcode == OP_DSUB || opcode == OP_DSLT || opcode == OP_DSLTU ||
             (opcode >= OP_SEQ && opcode <= OP_SGEU)));
}

// Whether the register that an instruction sets is compared, and nothing else, until it is set
// again.
static bool sets_bound(const Image *image, const Instruction *setter) {
    enum { FURTHEST_USE = 256 };
    Register bound = instruction_registers(setter).written;
    bool is_compared = false;
    for (const Instruction *next = setter + 1;
         next <= array_last(&image->code) && next - setter < FURTHEST_USE; next++) {
        RegisterUse use = instruction_registers(next);
        bool is_read = use_reads(use, bound);
        if (is_read && !compares_registers(next))
            return false;
        is_compared |= is_read;
        if (use.written == bound)
            break;
    }
    return is_compared;
}

void note_loop_bounds(Assembler *as) {
    for (size_t i = 0; i < dlxv(as)->pending.count; i++) {
        const Instruction *instruction = &as->image.code.items[i];
        if (instruction_accesses_memory(instruction))
            continue;
        for (const Expr *operand = dlxv(as)->pending.items[i].statement.operands; operand;
             operand = operand->next) {
            Symbol *label = label_after_array(as, operand);
            if (label && sets_bound(&as->image, instruction))
                mark_as_measure(as, label);
        }
    }
}
