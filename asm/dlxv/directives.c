// The directives that only DLXV has.
#include "asm/dlxv/dlxv.h"

#include "isa/support/limits.h"

static bool is_ungraded(Assembler *as, const Statement *statement) {
    return !as->options->sandbox || error_at(as, statement->line, statement->name_span,
                                             "a graded program cannot use %s", statement->name);
}

static void set_untimed(Assembler *as, const Statement *statement, int untimed) {
    dlxv(as)->untimed = untimed && is_ungraded(as, statement);
}

// A graded program may only repeat what its machine says.
static void set_delay_slots(Assembler *as, const Statement *statement, int unused) {
    (void)unused;
    int64_t slots = 0;
    if (!evaluate_now(as, statement->operands, 0, 1, "the number of delay slots", &slots))
        return;
    if (as->options->sandbox && slots != as->options->delay_slots)
        error_in(as, statement->operands,
                 "a graded program cannot change its machine's delay slots");
    dlxv(as)->delayed = slots;
}

static void assume_mvl(Assembler *as, const Statement *statement, int unused) {
    (void)unused;
    int64_t mvl = 0;
    if (evaluate_now(as, statement->operands, 1, LIMIT_MVL, "MVL", &mvl)) {
        as->mvl->value.integer = mvl;
        as->mvl->used = true;
    }
}

static bool is_plain_name(const Expr *string) {
    return string->kind == EXPR_STRING && string->length &&
           identifier_length(string->text) == string->length;
}

// .input "name", "type", first, step, period, then a register or: address, before, size
static void declare_input(Assembler *as, const Statement *statement, int unused) {
    (void)unused;
    if (!is_ungraded(as, statement))
        return;
    const Expr *name = statement->operands;
    const Expr *type_operand = name->next;
    ElementType type = TYPE_DOUBLE;
    if (!is_plain_name(name) || !is_plain_name(type_operand) ||
        !type_from_name(type_operand->text, &type)) {
        error_in(as, name, "expected a name and an element type, each in double quotes");
        return;
    }
    int64_t numbers[6] = {0};
    Input input = {.target = REGISTER_SINK};
    size_t count = 0;
    for (const Expr *operand = type_operand->next; operand; operand = operand->next, count++)
        if (count == 3 && operand->kind == EXPR_REGISTER)
            input.target = operand->id;
        else if (!evaluate_now(as, operand, count < 2 ? INT64_MIN : 0,
                               count < 2 ? INT64_MAX : UINT32_MAX, "this field", &numbers[count]))
            return;
    input.name = arena_string(&as->image.strings, name->text);
    input.pattern = (Pattern){(uint8_t)type, numbers[0], numbers[1], (uint32_t)numbers[2]};
    input.address = (uint32_t)numbers[3];
    input.before = (uint32_t)numbers[4];
    input.size = (uint32_t)numbers[5];
    as->has_data = true;
    if (input_flaw(&input))
        error_at(as, statement->line, statement->span, "%s", input_flaw(&input));
    else if (as->image.inputs.count == LIMIT_INPUTS)
        stop_at_limit(as, statement->line, "too many inputs", LIMIT_INPUTS);
    else
        array_push(&as->image.inputs, input);
}

const Directive dlxv_directives[] = {
    {".untimed", set_untimed, true, 0, 0},    {".timed", set_untimed, false, 0, 0},
    {".delayslot", set_delay_slots, 0, 1, 1}, {".mvl", assume_mvl, 0, 1, 1},
    {".input", declare_input, 0, 6, 8},
};
