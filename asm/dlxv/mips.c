// The scalar statements of MIPS64, and of solutions' shorthand, that are no one row of the table.
#include "asm/dlxv/words.h"

#include <strings.h>

enum { CONDITION_CODES = 8 };

static bool compare_with_constant(Assembler *as, Pending *pending) {
    const Expr *bound = operand_at(pending, 1);
    if (pending->statement.operand_count != 3 || !is_constant_so_far(as, bound) ||
        is_known_to_be(as, bound, 0))
        return true;
    const Expr *holder = hidden_register(as, pending, "bound");
    add_helper(as, pending, "DLI", holder, bound, NULL);
    return rewrite_as(as, pending, NULL, operand_at(pending, 0), holder, operand_at(pending, 2));
}

static bool fill_high_and_low(Assembler *as, Pending *pending) {
    static const char *const high_parts[][2] = {
        {"MULT", "MULH"}, {"MULTU", "MULHU"}, {"DMULT", "DMULH"}, {"DMULTU", "DMULHU"},
        {"DIV", "REM"},   {"DIVU", "REMU"},   {"DDIV", "DREM"},   {"DDIVU", "DREMU"}};
    if (pending->statement.operand_count != 2)
        return true;
    const Expr *a = operand_at(pending, 0);
    const Expr *b = operand_at(pending, 1);
    if (is_constant_so_far(as, b) || (a->kind == EXPR_REGISTER && !register_is_r(a->id)))
        return has_operands(as, pending, 3, "Rd, Ra, Rb/constant");
    size_t row = 0;
    while (strcasecmp(high_parts[row][0], pending->statement.name) != 0)
        row++;
    rewrite_as(as, pending, NULL, hidden_register(as, pending, "LO"), a, b);
    add_instruction(as, pending);
    add_helper(as, pending, high_parts[row][1], hidden_register(as, pending, "HI"), a, b);
    return false;
}

static bool move_from_low(Assembler *as, Pending *pending) {
    return has_operands(as, pending, 1, "Rd") &&
           rewrite_as(as, pending, NULL, operand_at(pending, 0), hidden_register(as, pending, "LO"),
                      NULL);
}

// A helper makes HI in no time, so it is LO that says when both are ready.
static bool move_from_high(Assembler *as, Pending *pending) {
    return has_operands(as, pending, 1, "Rd") &&
           rewrite_as(as, pending, NULL, operand_at(pending, 0), hidden_register(as, pending, "HI"),
                      hidden_register(as, pending, "LO"));
}

// Code 0 is the table's flag, and gives NULL.
static bool read_condition_code(Assembler *as, Pending *pending, const Expr **code) {
    int64_t number = 0;
    if (!evaluate_now(as, operand_at(pending, 0), 0, CONDITION_CODES - 1, "a condition code",
                      &number))
        return false;
    *code =
        number ? hidden_register(as, pending, arena_printf(&as->arena, "CC%d", (int)number)) : NULL;
    return true;
}

static bool compare_into_code(Assembler *as, Pending *pending) {
    const Expr *code = NULL;
    if (pending->statement.operand_count != 3 || !is_constant_so_far(as, operand_at(pending, 0)))
        return true;
    if (!read_condition_code(as, pending, &code))
        return false;
    const Expr *a = operand_at(pending, 1);
    if (!code)
        return rewrite_as(as, pending, NULL, a, a->next, NULL);
    const char *into_register =
        arena_printf(&as->arena, "F%s", pending->statement.name + strlen("C."));
    return rewrite_as(as, pending, into_register, code, a, a->next);
}

static bool branch_on_code(Assembler *as, Pending *pending) {
    const Expr *code = NULL;
    if (pending->statement.operand_count != 2)
        return true;
    if (!read_condition_code(as, pending, &code))
        return false;
    const Expr *target = operand_at(pending, 1);
    const char *test = pending->mnemonic->forms[0].opcode == OP_BFPT ? "BNEZ" : "BEQZ";
    return code ? rewrite_as(as, pending, test, code, target, NULL)
                : rewrite_as(as, pending, NULL, target, NULL, NULL);
}

static const Word words[] = {
    {"BEQ BNE BLT BGT BLE BGE BLTU BGEU", NULL, compare_with_constant},
    {"MULT MULTU DMULT DMULTU DIV DIVU DDIV DDIVU", NULL, fill_high_and_low, 2},
    {"MFLO", "DLI", move_from_low, 1},
    {"MFHI", "MOVAFTER", move_from_high, 1},
    {"C.EQ.D C.LT.D C.LE.D C.EQ.S C.LT.S C.LE.S", NULL, compare_into_code},
    {"BC1T BC1F", NULL, branch_on_code},
    {"SYSCALL", "TRAP"},
};

const Spelling dlxv_spelling = {WORDS(words)};
