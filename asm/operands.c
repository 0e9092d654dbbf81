// Chooses a mnemonic's form by the kinds of its operands, then fills in the instruction.
//
// Choosing has no side effects and evaluates nothing, so each form can be tried in turn.
#include "asm/parse.h"

#include "isa/disassemble.h"
#include "isa/encoding.h"
#include "isa/interconnection.h"

typedef struct {
    const Expr *items[MOST_OPERANDS + 1];
    size_t count;
} Operands;

typedef struct {
    Assembler *as;
    Pending *pending;
    const Form *form;
    const InstructionInfo *info;
    Operands operands; // in the table's order
    bool swapped;
    Instruction *instruction;
} Binder;

static bool is_constant(const Expr *operand) {
    return operand->kind != EXPR_STRING && !operand->indexed && !count_registers(operand);
}

static bool is_sum(const Expr *expression) {
    return expression->kind == EXPR_BINARY && (expression->op == '+' || expression->op == '-');
}

// The term of an address that is its base register. A name can be one only when nothing else is.
static const Expr *find_base(Assembler *as, const Expr *address, bool by_name) {
    if (address->indexed && by_name && can_be_any_input(as, address->right))
        return address->right;
    if (!is_sum(address))
        return (address->kind == EXPR_NAME) == by_name && can_be_register(as, address, REGISTER_R0)
                   ? address
                   : NULL;
    const Expr *base = address->op == '+' ? find_base(as, address->right, by_name) : NULL;
    return base ? base : find_base(as, address->left, by_name);
}

static const Expr *base_of(Assembler *as, const Expr *address) {
    const Expr *base = find_base(as, address, false);
    return base ? base : find_base(as, address, true);
}

// A copy of the sum with zero in place of `term`.
static Expr *without(Assembler *as, const Expr *sum, const Expr *term) {
    Expr *copy = make_expression(as, EXPR_INTEGER, sum->line, sum->span);
    if (sum == term)
        return copy;
    *copy = *sum;
    if (is_sum(sum)) {
        copy->indexed = false;
        copy->left = without(as, sum->left, term);
        copy->right = without(as, sum->right, term);
    }
    return copy;
}

static bool is_address(Assembler *as, const Expr *operand) {
    size_t registers = count_registers(operand);
    return operand->kind != EXPR_STRING &&
           (registers == 0 || (registers == 1 && find_base(as, operand, false)));
}

static bool names_label(const Assembler *as, const Expr *expression) {
    if (expression->kind == EXPR_NAME) {
        const Symbol *symbol = names_find(&as->symbols, expression->text);
        return symbol && symbol->value.label;
    }
    return is_sum(expression) &&
           names_label(as, expression->left) != names_label(as, expression->right);
}

// `L.D F0,#2` and `L.D F0,2.5` load a constant, where `L.D F0,16` and `L.D F0,#X` read memory.
static bool is_marked_constant(Assembler *as, const Expr *operand) {
    Value value;
    return is_constant(operand) && !names_label(as, operand) &&
           (operand->hashed || (peek_value(as, operand, &value) && value.is_real));
}

// `BNE R1,0,loop` compares with R0.
static bool stands_for_r0(const Binder *binder, OperandKind kind, const Expr *operand) {
    if (kind != OPERAND_RB || binder->info->unit_class != CLASS_BRANCH || !is_constant(operand))
        return false;
    // Faulty arithmetic passes here, so that binding it names the fault.
    Value value;
    return is_known_to_be(binder->as, operand, 0) ||
           (operand->kind != EXPR_NAME && !peek_value(binder->as, operand, &value));
}

static bool fits(const Binder *binder, OperandKind kind, const Expr *operand) {
    Assembler *as = binder->as;
    if (stands_for_r0(binder, kind, operand))
        return true;
    if (operand_file(kind) != REGISTER_SINK)
        return can_be_register(as, operand, operand_file(kind));
    if (binder->pending->mnemonic->loads && kind != OPERAND_ADDRESS)
        return is_marked_constant(as, operand);
    switch (kind) {
    case OPERAND_ANY_D:
        return can_be_register(as, operand, REGISTER_F0) ||
               (type_is_real(binder->form->type) ? can_be_any_input(as, operand)
                                                 : can_be_register(as, operand, REGISTER_R0));
    case OPERAND_ANY_B:
        return is_constant(operand) ||
               (operand->kind == EXPR_REGISTER && operand->id < REGISTER_VM);
    case OPERAND_RB_INT:
    case OPERAND_RB_LONG:
    case OPERAND_RB_SHIFT:
    case OPERAND_RB_LONG_SHIFT:
        return is_constant(operand) || can_be_register(as, operand, REGISTER_R0);
    case OPERAND_FUNCTION: return operand->kind != EXPR_REGISTER;
    case OPERAND_ADDRESS: return is_address(as, operand);
    case OPERAND_SETS_VLR:
    case OPERAND_READS_VLR: return can_be_register(as, operand, REGISTER_VLR);
    case OPERAND_SETS_VM:
    case OPERAND_READS_VM: return can_be_register(as, operand, REGISTER_VM);
    default: return is_constant(operand);
    }
}

// The number of leading operands that fit.
static size_t count_fitting(const Binder *binder, const Operands *operands) {
    size_t count = 0;
    while (count < operands->count && count < info_operand_count(binder->info) &&
           fits(binder, binder->info->operands[count], operands->items[count]))
        count++;
    return count;
}

static bool try_order(Binder *binder, const Operands *operands) {
    binder->operands = *operands;
    return operands->count == info_operand_count(binder->info) &&
           count_fitting(binder, operands) == operands->count;
}

// A store's register may come last, and either of two sources may be the scalar.
static bool try_form(Binder *binder, const Form *form, const Operands *typed) {
    binder->form = form;
    binder->info = &instruction_table[form->opcode];
    binder->swapped = false;
    if (try_order(binder, typed))
        return true;
    if (typed->count < 2)
        return false;
    size_t last = typed->count - 1;
    Operands other = *typed;
    if (binder->info->unit_class == CLASS_STORE || form->opcode == OP_ALLGATHERV) {
        for (size_t i = 0; i <= last; i++)
            other.items[i] = typed->items[(i + last) % typed->count];
    } else if (info_has_operand(binder->info, OPERAND_VA) &&
               info_has_operand(binder->info, OPERAND_ANY_B)) {
        other.items[last] = typed->items[last - 1];
        other.items[last - 1] = typed->items[last];
        binder->swapped = true;
    }
    return try_order(binder, &other);
}

static void push_operand(Operands *operands, const Expr *operand) {
    if (operands->count < COUNT_OF(operands->items))
        operands->items[operands->count++] = operand;
}

// `(R1,R2)` and `(R1+V2)` each stand for two operands.
static Operands flatten(Assembler *as, const Pending *pending) {
    const InstructionInfo *info = &instruction_table[pending->mnemonic->forms[0].opcode];
    bool indexed = info_has_operand(info, OPERAND_VB) && pending->statement.operand_count == 2;
    Operands operands = {0};
    for (const Expr *operand = pending->statement.operands; operand; operand = operand->next) {
        bool may_split = indexed && is_sum(operand) && operand->op == '+';
        if (operand->kind == EXPR_PAIR ||
            (may_split && can_be_register(as, operand->right, REGISTER_V0))) {
            push_operand(&operands, operand->left);
            push_operand(&operands, operand->right);
        } else if (may_split && can_be_register(as, operand->left, REGISTER_V0)) {
            push_operand(&operands, operand->right);
            push_operand(&operands, operand->left);
        } else {
            push_operand(&operands, operand);
        }
    }
    return operands;
}

// Whether words follow the operands with no comma or semicolon before them.
static bool ends_in_remark(const Statement *statement, const Operands *typed, size_t wanted) {
    if (typed->count <= wanted || typed->items[wanted]->kind != EXPR_NAME)
        return false;
    uint32_t begin = wanted ? typed->items[wanted - 1]->span.end : statement->name_span.end;
    uint32_t end = typed->items[wanted]->span.begin;
    return begin <= end && !memchr(statement->line->text + begin, ',', end - begin);
}

static void explain_mismatch(Binder *binder, const Operands *typed, const Expr *culprit,
                             const char *forms) {
    Assembler *as = binder->as;
    const Statement *statement = &binder->pending->statement;
    const char *vector = vector_counterpart(as, statement);
    if (vector)
        hint(as, "%s is a scalar instruction; did you mean %s?", statement->name, vector);
    else if (culprit && culprit->kind == EXPR_NAME && !as->is_fragment &&
             strchr("RFV", culprit->text[0]) && !is_declared(as, culprit->text))
        hint(as, "registers have names like %s only in a fragment, which has no .data",
             culprit->text);
    else if (culprit && culprit->kind <= EXPR_REAL && culprit != typed->items[0])
        hint(as, "put the number in a register first, and write %s", forms);
    else if (!culprit &&
             ends_in_remark(statement, typed, binder->pending->mnemonic->fewest_operands))
        hint(as, "a comment starts with ;");
    else
        hint(as, "write %s", forms);
}

static void report_mismatch(Binder *binder, const Operands *typed) {
    const Statement *statement = &binder->pending->statement;
    const Mnemonic *mnemonic = binder->pending->mnemonic;
    Buffer forms = {0};
    const Expr *culprit = NULL;
    size_t best = 0;
    for (const Form *form = mnemonic->forms; form < mnemonic->forms + mnemonic->count; form++) {
        binder->form = form;
        binder->info = &instruction_table[form->opcode];
        buffer_printf(&forms, "%s`%s%s", forms.length ? " or " : "", statement->name,
                      info_operand_count(binder->info) ? " " : "");
        describe_operands(binder->info, &forms);
        buffer_add_char(&forms, '`');
        size_t fitting = count_fitting(binder, typed);
        if (info_operand_count(binder->info) == typed->count && (!culprit || fitting > best)) {
            culprit = typed->items[fitting];
            best = fitting;
        }
    }
    if (culprit)
        error_in(binder->as, culprit, "%s cannot take '%s' here", statement->name,
                 span_text(binder->as, culprit->line, culprit->span));
    else
        error_at(binder->as, statement->line, statement->span, "too %s operands for %s",
                 typed->count < mnemonic->fewest_operands ? "few" : "many", statement->name);
    if (!binder->as->quiet)
        explain_mismatch(binder, typed, culprit, forms.data);
    buffer_free(&forms);
}

static void take_constant(Binder *binder, const Value *value, uint64_t bits) {
    const Symbol *label = value->label;
    binder->instruction->constant = (int64_t)bits;
    binder->instruction->labelled = label && label->label.kind == SYMBOL_DATA &&
                                    value->integer == (int64_t)bits &&
                                    value->integer >= label->value.integer &&
                                    value->integer < label->value.integer + label->label.size;
    if (value->unknown)
        binder->pending->unknown = value->unknown;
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
    if (!evaluate_integer(binder->as, operand, low, highest, what, &value))
        return false;
    uint64_t bits = (uint64_t)value.integer;
    take_constant(binder, &value, kind == OPERAND_ADDRESS ? widen32(bits) : bits);
    return true;
}

static bool bind_element(Binder *binder, ElementType type, const Expr *operand) {
    Value value;
    uint64_t bits = 0;
    if (!evaluate_element(binder->as, operand, type, &value, &bits))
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
    bool known = evaluate_integer(as, operand, 0, UINT32_MAX, "a code address", &value);
    as->binding = true;
    if (!known)
        return false;
    if (value.label && value.label->label.kind == SYMBOL_DATA)
        return error_in(as, operand, "'%s' labels data, so it cannot be jumped to",
                        value.label->name);
    Integer offset = value.integer - as->image.code_address;
    if (offset < 0 || offset % CODE_STEP || offset / CODE_STEP > (Integer)as->pending.count) {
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
        return type_is_real(binder->form->type) ? SOURCE_F : SOURCE_R;
    return can_be_register(as, operand, REGISTER_R0) ? SOURCE_R : SOURCE_CONSTANT;
}

static bool bind_choice(Binder *binder, OperandKind kind, const Expr *operand) {
    Instruction *instruction = binder->instruction;
    Source source = source_of(binder, kind, operand);
    instruction->source = (uint8_t)source;
    if (source != SOURCE_CONSTANT)
        return bind_register(binder->as, operand, (Register)(source * REGISTERS_PER_FILE),
                             operand_field(instruction, kind));
    return kind == OPERAND_ANY_B ? bind_element(binder, instruction->type, operand)
                                 : bind_integer(binder, kind, operand);
}

static bool bind_zero(Assembler *as, const Expr *operand) {
    Value value;
    as->binding = false;
    bool known = evaluate(as, operand, false, &value);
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
        !instruction->b) {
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
    Operands typed = flatten(as, pending);
    size_t chosen = 0;
    while (chosen < pending->mnemonic->count &&
           !try_form(&binder, &pending->mnemonic->forms[chosen], &typed))
        chosen++;
    if (chosen == pending->mnemonic->count) {
        report_mismatch(&binder, &typed);
        return false;
    }
    instruction->opcode = binder.form->opcode;
    instruction->type = binder.form->type;
    instruction->reversed = binder.swapped && (binder.info->traits & TRAIT_ORDERED);
    // The last branch has only the program's end to fill its slot, which must not come first.
    instruction->delayed = pending->delayed && binder.info->unit_class == CLASS_BRANCH &&
                           pending != array_last(&as->pending);
    bool bound = true;
    for (size_t i = 0; i < binder.operands.count; i++)
        bound &= bind_operand(&binder, binder.info->operands[i], binder.operands.items[i]);
    return bound && check_instruction(&binder);
}
