// Fills in an instruction from its operands, once its form is chosen.
#include "asm/dlxv/forms.h"

#include "asm/dlxv/words.h"
#include "isa/dlxv/encoding.h"
#include "isa/interconnection.h"

#include <ctype.h>
#include <strings.h>

static void take_constant(Binder *binder, const Value *value, uint64_t bits) {
    const Symbol *label = value->label;
    binder->instruction->constant = (int64_t)bits;
    binder->instruction->labelled = label && label->label.kind == SYMBOL_DATA &&
                                    value->integer == (int64_t)bits &&
                                    value->integer >= label->value.integer &&
                                    value->integer < label->value.integer + label->label.size;
    if (value->spans_labels)
        binder->pending->anchor = ANCHOR_BETWEEN_LABELS;
    else if (label && label->label.kind == SYMBOL_DATA && label->label.size)
        binder->pending->anchor = (uint32_t)label->value.integer;
    if (value->unknown)
        binder->pending->unknown = value->unknown;
}

// Whether a decimal must fit with its sign. Logic works on bits, and a mnemonic that ends in U or
// UI on unsigned numbers.
static bool is_signed(const Binder *binder) {
    static const uint8_t logic[] = {OP_AND, OP_OR, OP_XOR, OP_NOR, OP_DAND, OP_DOR, OP_DXOR};
    const char *last_u = NULL;
    for (const char *at = binder->pending->statement.name; *at; at++)
        last_u = toupper((unsigned char)*at) == 'U' ? at : last_u;
    return !(last_u && (!last_u[1] || strcasecmp(last_u, "UI") == 0)) &&
           !(binder->info->traits & TRAIT_BITS) &&
           !memchr(logic, binder->form->opcode, sizeof logic);
}

static bool bind_integer(Binder *binder, OperandKind kind, const Expr *operand) {
    int64_t low = 0;
    int64_t high = 0;
    operand_range(kind, &low, &high);
    const char *what = kind == OPERAND_ADDRESS  ? "an address"
                       : high < 64              ? "this operand"
                       : kind == OPERAND_HALF   ? "16 bits"
                       : kind == OPERAND_RB_INT ? "32 bits"
                                                : "64 bits";
    Value value;
    // A negative number may also be written as its bit pattern.
    Integer highest = high == INT64_MAX         ? UINT64_MAX
                      : kind == OPERAND_ADDRESS ? UINT32_MAX
                                                : (Integer)high;
    if (!evaluate_integer(&binder->as->expr, operand, low, highest, what, &value))
        return false;
    if ((kind == OPERAND_ADDRESS || is_signed(binder)) &&
        !check_signed(&binder->as->expr, operand, &value,
                      high == INT64_MAX ? INT64_MAX : INT32_MAX))
        return false;
    bool accesses =
        binder->info->unit_class == CLASS_LOAD || binder->info->unit_class == CLASS_STORE;
    if (kind == OPERAND_ADDRESS && accesses && value.label &&
        value.label->label.kind == SYMBOL_CODE)
        warn_at(binder->as, operand->line, operand->span,
                "'%s' labels an instruction, and instructions are not in memory",
                value.label->name);
    uint64_t bits = (uint64_t)value.integer;
    take_constant(binder, &value, kind == OPERAND_ADDRESS ? widen32(bits) : bits);
    return true;
}

static bool bind_element(Binder *binder, ElementType type, const Expr *operand) {
    Value value;
    uint64_t bits = 0;
    if (!evaluate_element(&binder->as->expr, operand, type, &value, &bits))
        return false;
    if (!type_is_real(type) && is_signed(binder) &&
        !check_signed(&binder->as->expr, operand, &value,
                      type == TYPE_INT32 ? INT32_MAX : INT64_MAX))
        return false;
    if (value.label && type_is_real(type)) {
        error_in(binder->as, operand, "this is the address of '%s', not a value",
                 value.label->name);
        return hint(binder->as, "load the value into a register first");
    }
    take_constant(binder, &value, bits);
    return true;
}

static bool bind_address(Binder *binder, const Expr *operand) {
    Assembler *as = binder->as;
    const Expr *base = base_of(as, operand);
    if (base && !bind_register(as, base, REGISTER_R0, &binder->instruction->a))
        return false;
    if (operand->indexed && !base)
        return error_in(as, operand->right, "expected a base register in the brackets");
    return base == operand ||
           bind_integer(binder, OPERAND_ADDRESS, base ? without(as, operand, base) : operand);
}

static bool bind_target(Binder *binder, const Expr *operand) {
    Assembler *as = binder->as;
    Value value;
    // A fragment's undeclared symbols are data, so a missing label is an error there too.
    as->binding = false;
    bool known = evaluate_integer(&as->expr, operand, 0, UINT32_MAX, "a code address", &value);
    as->binding = true;
    if (!known)
        return false;
    if (value.label && value.label->label.kind == SYMBOL_DATA)
        return error_in(as, operand, "'%s' labels data, so it cannot be jumped to",
                        value.label->name);
    Integer offset = value.integer - as->image.code_address;
    if (offset < 0 || offset % CODE_STEP || offset / CODE_STEP > (Integer)dlxv(as)->pending.count) {
        error_in(as, operand, "there is no instruction at address 0x%llx",
                 (unsigned long long)value.integer);
        return hint(as, "branch to a label");
    }
    binder->instruction->constant = (int64_t)(offset / CODE_STEP);
    return true;
}

// The parser takes `pm2+3` or `cube0(shuffle)` for an expression, so its text is read again.
static bool bind_function(Binder *binder, const Expr *operand) {
    Interconnection function = 0;
    Buffer problem = {0};
    const char *text = operand->kind == EXPR_STRING
                           ? operand->text
                           : span_text(binder->as, operand->line, operand->span);
    bool known = interconnection_parse(text, &function, &problem) ||
                 error_in(binder->as, operand, "%s", problem.data);
    buffer_free(&problem);
    binder->instruction->constant = (int64_t)function;
    return known;
}

// Where an operand with a choice comes from. A fragment's plain name is a scalar of the
// instruction's own type.
static Source source_of(const Binder *binder, OperandKind kind, const Expr *operand) {
    Assembler *as = binder->as;
    bool any = kind == OPERAND_ANY_B || kind == OPERAND_ANY_D;
    if (kind == OPERAND_ANY_B && can_be_register(as, operand, REGISTER_V0) &&
        (operand->kind == EXPR_REGISTER || !(binder->swapped || binder->form->scalar_side)))
        return SOURCE_V;
    if (any && can_be_register(as, operand, REGISTER_F0))
        return SOURCE_F;
    if (any && operand->kind == EXPR_NAME && cray_register(operand->text) == REGISTER_SINK &&
        can_be_any_input(as, operand) && !can_be_register(as, operand, REGISTER_R0))
        return type_is_real(binder->type) ? SOURCE_F : SOURCE_R;
    return can_be_register(as, operand, REGISTER_R0) ? SOURCE_R : SOURCE_CONSTANT;
}

// A double has 53 bits, so PRINT would change the last digits of a longer whole number.
static bool prints_long_integer(const Binder *binder, const Expr *operand) {
    const Integer exact = (Integer)1 << 53;
    Value value;
    return binder->instruction->opcode == OP_PRINT && binder->instruction->type == TYPE_DOUBLE &&
           peek_value(binder->as, operand, &value) && !value.is_real &&
           (value.integer > exact || value.integer < -exact);
}

static bool bind_choice(Binder *binder, OperandKind kind, const Expr *operand) {
    Instruction *instruction = binder->instruction;
    Source source = source_of(binder, kind, operand);
    instruction->source = (uint8_t)source;
    if (source != SOURCE_CONSTANT)
        return bind_register(binder->as, operand, (Register)(source * REGISTERS_PER_FILE),
                             operand_field(instruction, kind));
    if (prints_long_integer(binder, operand))
        instruction->type = TYPE_INT64;
    return kind == OPERAND_ANY_B ? bind_element(binder, instruction->type, operand)
                                 : bind_integer(binder, kind, operand);
}

static bool bind_zero(Assembler *as, const Expr *operand) {
    Value value;
    as->binding = false;
    bool known = evaluate(&as->expr, operand, false, &value);
    as->binding = true;
    return known;
}

static bool bind_operand(Binder *binder, OperandKind kind, const Expr *operand) {
    if (stands_for_r0(binder, kind, operand))
        return bind_zero(binder->as, operand);
    if (operand_file(kind) != REGISTER_SINK)
        return bind_register(binder->as, operand, operand_file(kind),
                             operand_field(binder->instruction, kind));
    if (kind >= OPERAND_ANY_D && kind <= OPERAND_RB_LONG_SHIFT)
        return bind_choice(binder, kind, operand);
    switch (kind) {
    case OPERAND_FLOAT: return bind_element(binder, TYPE_FLOAT, operand);
    case OPERAND_DOUBLE: return bind_element(binder, TYPE_DOUBLE, operand);
    case OPERAND_HALF:
    case OPERAND_TRAP_CODE: return bind_integer(binder, kind, operand);
    case OPERAND_ADDRESS: return bind_address(binder, operand);
    case OPERAND_FUNCTION: return bind_function(binder, operand);
    case OPERAND_TARGET: return bind_target(binder, operand);
    default: return true;
    }
}

static bool check_scalar_side(const Binder *binder) {
    const Statement *statement = &binder->pending->statement;
    char side = binder->swapped ? 'l' : 'r';
    if (!(binder->info->traits & TRAIT_ORDERED) || binder->instruction->source == SOURCE_V ||
        !binder->form->scalar_side || binder->form->scalar_side == side)
        return true;
    error_at(binder->as, statement->line, statement->span,
             "%s puts the scalar %s, but it is written %s", statement->name,
             binder->swapped ? "second" : "first", binder->swapped ? "first" : "second");
    return hint(binder->as, "swap the two sources, or end the mnemonic in %s",
                binder->swapped ? "SV" : "VS");
}

static bool check_instruction(const Binder *binder) {
    Assembler *as = binder->as;
    const Instruction *instruction = binder->instruction;
    const Statement *statement = &binder->pending->statement;
    const Expr *last =
        binder->operands.count ? binder->operands.items[binder->operands.count - 1] : NULL;
    const char *flaw = instruction_flaw(instruction);
    if (flaw && last && instruction->opcode == OP_TRAP)
        return error_in(as, last,
                        "only TRAP 0 and 6 (halt) and TRAP 5 (printf) exist; a program "
                        "cannot reach the host's files");
    if (flaw)
        return error_at(as, statement->line, statement->span, "invalid %s: %s", statement->name,
                        flaw);
    if (last && instruction_is_vector(instruction) && info_has_operand(binder->info, OPERAND_VA) &&
        info_has_operand(binder->info, OPERAND_ANY_B) && instruction->source == SOURCE_R &&
        !instruction->b && spelling_of(as) == &dlxv_spelling) {
        warn_at(as, last->line, last->span, "R0 is always zero, so this scalar operand is 0");
        hint(as, "did you mean F0? Write #0 if zero is intended");
    }
    return check_scalar_side(binder);
}

bool bind_instruction(Assembler *as, Pending *pending, Instruction *instruction) {
    *instruction = (Instruction){.opcode = OP_NOP, .untimed = pending->untimed};
    if (!pending->mnemonic)
        return true;
    Binder binder = {.as = as, .pending = pending, .instruction = instruction};
    if (!choose_form(&binder))
        return false;
    instruction->opcode = binder.form->opcode;
    instruction->type = binder.type;
    instruction->reversed = binder.swapped && (binder.info->traits & TRAIT_ORDERED);
    // The last branch has only the program's end to fill its slot, which must not come first.
    instruction->delayed = pending->delayed && binder.info->unit_class == CLASS_BRANCH &&
                           pending != array_last(&dlxv(as)->pending);
    bool bound = true;
    for (size_t i = 0; i < binder.operands.count; i++)
        bound &= bind_operand(&binder, binder.info->operands[i], binder.operands.items[i]);
    if (pending->counts_elements)
        instruction->constant =
            (int64_t)((uint64_t)instruction->constant * type_size(pending->usual_type));
    return bound && check_instruction(&binder);
}
