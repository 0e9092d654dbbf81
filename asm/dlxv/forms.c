// Choosing has no side effects and evaluates nothing, so each form can be tried in turn.
#include "asm/dlxv/forms.h"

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

const Expr *base_of(Assembler *as, const Expr *address) {
    const Expr *base = find_base(as, address, false);
    return base ? base : find_base(as, address, true);
}

Expr *without(Assembler *as, const Expr *sum, const Expr *term) {
    if (sum == term)
        return make_expression(&as->arena, EXPR_INTEGER, sum->line, sum->span);
    if (!is_sum(sum))
        return (Expr *)sum;
    return make_operation(&as->arena, sum->op, without(as, sum->left, term),
                          without(as, sum->right, term), sum->span);
}

static bool could_be_address(Assembler *as, const Expr *operand) {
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
    return could_be_constant(operand) && !names_label(as, operand) &&
           (operand->hashed || (peek_value(as, operand, &value) && value.is_real));
}

// `BNE R1,0,loop` compares with R0.
bool stands_for_r0(const Binder *binder, OperandKind kind, const Expr *operand) {
    if (kind != OPERAND_RB || binder->info->unit_class != CLASS_BRANCH ||
        !could_be_constant(operand))
        return false;
    // Faulty arithmetic passes here, so that binding it names the fault.
    Value value;
    return is_known_to_be(binder->as, operand, 0) ||
           (operand->kind != EXPR_NAME && !peek_value(binder->as, operand, &value));
}

// A store's two operands come in either order, so neither may pass for the other: `(R1)` is not
// the register, and `Fs` is not an address for an R register.
static bool is_misplaced_in_store(const Binder *binder, OperandKind kind, const Expr *operand) {
    if (kind == OPERAND_RS)
        return binder->info->unit_class == CLASS_STORE && operand->bracket;
    return kind == OPERAND_ADDRESS && info_has_operand(binder->info, OPERAND_RS) &&
           operand->kind == EXPR_NAME && can_be_register(binder->as, operand, REGISTER_F0) &&
           (is_symbolic_register(operand->text) || cray_register(operand->text) != REGISTER_SINK);
}

static bool fits(const Binder *binder, OperandKind kind, const Expr *operand) {
    Assembler *as = binder->as;
    if (stands_for_r0(binder, kind, operand))
        return true;
    if (is_misplaced_in_store(binder, kind, operand))
        return false;
    if (operand_file(kind) != REGISTER_SINK)
        return can_be_register(as, operand, operand_file(kind));
    if (binder->pending->mnemonic->loads && kind != OPERAND_ADDRESS)
        return is_marked_constant(as, operand);
    switch (kind) {
    case OPERAND_ANY_D:
        return can_be_register(as, operand, REGISTER_F0) ||
               (type_is_real(binder->type) ? can_be_any_input(as, operand)
                                           : can_be_register(as, operand, REGISTER_R0));
    case OPERAND_ANY_B:
        return could_be_constant(operand) ||
               (operand->kind == EXPR_REGISTER && operand->id < REGISTER_VM);
    case OPERAND_RB_INT:
    case OPERAND_RB_LONG:
    case OPERAND_RB_SHIFT:
    case OPERAND_RB_LONG_SHIFT:
        return could_be_constant(operand) || can_be_register(as, operand, REGISTER_R0);
    case OPERAND_FUNCTION: return operand->kind != EXPR_REGISTER;
    case OPERAND_ADDRESS: return could_be_address(as, operand);
    case OPERAND_SETS_VLR:
    case OPERAND_READS_VLR: return can_be_register(as, operand, REGISTER_VLR);
    case OPERAND_SETS_VM:
    case OPERAND_READS_VM: return can_be_register(as, operand, REGISTER_VM);
    default: return could_be_constant(operand);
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

static Operands with_last_first(const Operands *typed) {
    Operands other = *typed;
    for (size_t i = 0; i < typed->count; i++)
        other.items[i] = typed->items[(i + typed->count - 1) % typed->count];
    return other;
}

static ElementType type_for(const Binder *binder, const Operands *typed) {
    ElementType usual = binder->pending->usual_type;
    bool has_elements = (binder->info->traits & TRAIT_VECTOR) ||
                        (typed->count && can_be_register(binder->as, typed->items[0], REGISTER_V0));
    if (usual == TYPE_DOUBLE || binder->form->has_suffix || !has_elements)
        return binder->form->type;
    if (binder->info->traits & TRAIT_BITS)
        usual = type_size(usual) == 8 ? TYPE_INT64 : TYPE_INT32;
    return info_takes_type(binder->info, usual) ? usual : binder->form->type;
}

// A store's register may come last, and either of two sources may be the scalar.
static bool try_form(Binder *binder, const Form *form, const Operands *typed) {
    binder->form = form;
    binder->info = &instruction_table[form->opcode];
    binder->type = type_for(binder, typed);
    binder->swapped = false;
    if (try_order(binder, typed))
        return true;
    if (typed->count < 2)
        return false;
    size_t last = typed->count - 1;
    Operands other = *typed;
    if (binder->info->unit_class == CLASS_STORE || form->opcode == OP_ALLGATHERV) {
        other = with_last_first(typed);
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
    const InstructionInfo *info = first_row(pending->mnemonic);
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
    const char *vector = vector_counterpart(as, binder->pending);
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

static size_t count_all_fitting(const Binder *binder, const Operands *operands) {
    size_t count = 0;
    for (size_t i = 0; i < operands->count && i < info_operand_count(binder->info); i++)
        count += fits(binder, binder->info->operands[i], operands->items[i]);
    return count;
}

// A faulty store is judged in the order that its writer used: the one that fits better, or else
// the one that does not take an evident address for the register.
static Operands in_meant_order(const Binder *binder, const Operands *typed) {
    if (binder->info->unit_class != CLASS_STORE || typed->count < 2)
        return *typed;
    Operands other = with_last_first(typed);
    size_t as_typed = count_all_fitting(binder, typed);
    size_t turned = count_all_fitting(binder, &other);
    bool starts_with_address = typed->items[0]->kind != EXPR_REGISTER || typed->items[0]->bracket;
    return turned > as_typed || (turned == as_typed && starts_with_address &&
                                 other.items[0]->kind == EXPR_REGISTER)
               ? other
               : *typed;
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
        info_print_operands(binder->info, &forms);
        buffer_add_char(&forms, '`');
        Operands meant = in_meant_order(binder, typed);
        size_t fitting = count_fitting(binder, &meant);
        if (info_operand_count(binder->info) == typed->count && (!culprit || fitting > best)) {
            culprit = meant.items[fitting];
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

bool choose_form(Binder *binder) {
    const Mnemonic *mnemonic = binder->pending->mnemonic;
    Operands typed = flatten(binder->as, binder->pending);
    for (size_t i = 0; i < mnemonic->count; i++)
        if (try_form(binder, &mnemonic->forms[i], &typed))
            return true;
    report_mismatch(binder, &typed);
    return false;
}
