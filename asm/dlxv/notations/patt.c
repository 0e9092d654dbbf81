// The courses of Patt and Mutlu: `VLD V1, A`, `VADD V3 ← V1, V2` or `VADD V2 = V0 + V1`. Elements
// are integers, addresses and strides count them, and R0 is a register like any other.
#include "asm/dlxv/words.h"

#include <strings.h>

// DLXV's R0 is always zero, so the notation's is kept here.
enum { OWN_R0 = REGISTER_LINK };

typedef struct {
    int pointer_step; // of this line's `R1++` or `R1--`
} State;

static State *state(const Assembler *as) {
    return dlxv(as)->state;
}

static void begin(Assembler *as) {
    dlxv(as)->usual_type = TYPE_INT64;
    as->word_bytes = as->address_unit = ELEMENT_BYTES;
    spell_register(as, REGISTER_R0, "zero");
}

static bool refuses(const InstructionInfo *info) {
    return (info->traits & TRAIT_VECTOR) || info->unit_class <= CLASS_STORE ||
           info_has_operand(info, OPERAND_LINKS);
}

static bool is_long_vector_name(const char *word, size_t length) {
    return length > 2 && strncasecmp(word, "VR", 2) == 0 && digits_at(word + 2) >= length - 2;
}

static bool names_register(const char *word, size_t length) {
    return is_long_vector_name(word, length) || names_dlxv_register(word, length);
}

// These stay names to the scanner, because Vst is a mnemonic too.
static void read_control_register(Assembler *as, Expr *leaf) {
    if (is_named(leaf, "VSTR|Vst")) {
        *leaf = (Expr){EXPR_REGISTER, .id = REGISTER_SINK, .span = leaf->span, .line = leaf->line,
                       .text = "VSTR"};
        return;
    }
    bool is_length = is_named(leaf, "VLEN|Vln");
    if (!is_length && !is_named(leaf, "VMASK|VMSK"))
        return;
    leaf->kind = EXPR_REGISTER;
    leaf->id = is_length ? REGISTER_VLR : REGISTER_VM;
    spell_register(as, leaf->id, leaf->text);
}

static bool read_patt_word(Assembler *as, int kind, Expr *leaf) {
    const char *typed = leaf->text;
    if (kind == TOKEN_NAME)
        read_control_register(as, leaf);
    if (leaf->kind == EXPR_REGISTER)
        return true;
    if (kind == TOKEN_REGISTER && is_long_vector_name(typed, strlen(typed)))
        leaf->text = arena_printf(&as->arena, "V%s", typed + 2);
    if (!read_dlxv_word(as, kind, leaf))
        return false;
    if (is_register(leaf, OWN_R0))
        return error_in(as, leaf, "this notation's registers run from R0 to R30");
    if (is_register(leaf, REGISTER_R0))
        leaf->id = OWN_R0;
    if (leaf->kind == EXPR_REGISTER)
        spell_register(as, leaf->id, typed);
    return true;
}

static bool touch(const Token *first, int kind, int next_kind) {
    return first->kind == kind && first[1].kind == next_kind &&
           first->span.end == first[1].span.begin;
}

// After a mnemonic, an arrow of either direction is a comma. `++` and `--` are noted and dropped.
static void rescan(Assembler *as, const Line *line, size_t first) {
    Token *token = as->scanned.items + first;
    state(as)->pointer_step = 0;
    if (token->kind != TOKEN_NAME || token[1].kind == TOKEN_ARROW ||
        !find_mnemonic(as, span_text(as, line, token->span)))
        return;
    Token *kept = token;
    for (; token->kind != TOKEN_YYEOF; token++) {
        if ((touch(token, '+', '+') || touch(token, '-', '-')) && token[2].kind == ')') {
            state(as)->pointer_step = (token++)->kind == '+' ? 1 : -1;
            continue;
        }
        bool is_typed_arrow = touch(token, '-', '>');
        bool is_arrow = is_typed_arrow || token->kind == TOKEN_ARROW ||
                        starts_with(line->text + token->span.begin, "→");
        *kept++ = (Token){is_arrow ? ',' : token->kind, token->span};
        token += is_typed_arrow;
    }
    *kept++ = *token;
    as->scanned.count = (size_t)(kept - as->scanned.items);
}

static const Expr *without_memory_word(Expr *operand) {
    if (!operand->indexed || !is_named(operand->left, "mem|memory"))
        return operand;
    operand->right->bracket = '[';
    return operand->right;
}

static bool access_memory(Assembler *as, Pending *pending) {
    if (!has_operands(as, pending, 2, "register, address"))
        return false;
    const Expr *first = without_memory_word(operand_at(pending, 0));
    const Expr *second = without_memory_word(operand_at(pending, 1));
    rewrite_as(as, pending, NULL, first, second, NULL);
    if (!state(as)->pointer_step)
        return true;
    Expr pointer = *(first->bracket ? first : second);
    if (pointer.kind != EXPR_REGISTER || is_vector_register(first) || is_vector_register(second))
        return error_in(as, &pointer,
                        "only a scalar access can step its register, as in MEM[R1++]");
    pointer.bracket = 0;
    add_instruction(as, pending);
    add_helper(as, pending, state(as)->pointer_step > 0 ? "DADD" : "DSUB", &pointer, &pointer,
               number_operand(as, pending, 1));
    return false;
}

static bool load_or_move(Assembler *as, Pending *pending) {
    if (!has_operands(as, pending, 2, "register, address"))
        return false;
    const Expr *target = operand_at(pending, 0);
    const Expr *source = target->next;
    if (is_register(target, REGISTER_VLR) || is_register(target, REGISTER_SINK) ||
        (source->kind == EXPR_INTEGER && !source->bracket))
        return rewrite_as(as, pending, "LI", target, source, NULL);
    return access_memory(as, pending);
}

static int operator_of(const Pending *pending) {
    static const struct {
        uint8_t vector, scalar;
        int op;
    } operators[] = {{OP_ADDV, OP_ADDP, '+'}, {OP_SUBV, OP_SUBP, '-'},
                     {OP_MULV, OP_DMUL, '*'}, {OP_DIVV, OP_DDIV, '/'},
                     {OP_ANDV, OP_DAND, '&'}, {OP_ORV, OP_DOR, '|'},
                     {OP_XORV, OP_DXOR, '^'}, {OP_SLLV, OP_DSLL, TOKEN_SHIFT_LEFT}};
    int opcode = pending->mnemonic->forms[0].opcode;
    for (size_t i = 0; i < COUNT_OF(operators); i++)
        if (operators[i].vector == opcode || operators[i].scalar == opcode)
            return operators[i].op;
    return TOKEN_SHIFT_RIGHT;
}

// `V2 = V0 + V1` has the operands V2, V0 and V1.
static bool compute(Assembler *as, Pending *pending) {
    const Expr *operation = operand_at(pending, 1);
    if (pending->statement.operand_count != 2 || operation->kind != EXPR_BINARY)
        return has_operands(as, pending, 3, "destination, source, source");
    if (operation->op != operator_of(pending) || operation->indexed)
        return error_in(as, operation, "this is not the operation that %s does",
                        pending->statement.name);
    return rewrite_as(as, pending, NULL, operand_at(pending, 0), operation->left, operation->right);
}

// With one operand it works in place, and without a count it shifts by one.
static bool shift(Assembler *as, Pending *pending) {
    const Expr *target = operand_at(pending, 0);
    const Expr *source = target && target->next ? target->next : target;
    if (!target || pending->statement.operand_count > 2 || source->kind == EXPR_BINARY)
        return compute(as, pending);
    if (is_constant_so_far(as, source))
        return rewrite_as(as, pending, NULL, target, target, source);
    return rewrite_as(as, pending, NULL, target, source, number_operand(as, pending, 1));
}

static bool complement(Assembler *as, Pending *pending) {
    const Expr *target = operand_at(pending, 0);
    return pending->statement.operand_count != 1 ||
           rewrite_as(as, pending, NULL, target, target, NULL);
}

static bool load_mask(Assembler *as, Pending *pending) {
    return has_operands(as, pending, 1, "V1") &&
           rewrite_as(as, pending, NULL, register_operand(as, pending, REGISTER_VM),
                      operand_at(pending, 0), NULL);
}

static bool count_down(Assembler *as, Pending *pending) {
    const Expr *count = operand_at(pending, 0);
    if (!has_operands(as, pending, 2, "R0, label"))
        return false;
    add_helper(as, pending, "DSUB", count, count, number_operand(as, pending, 1));
    return true;
}

static const Word words[] = {
    {"VLD", "LVE", access_memory},
    {"VST", "SVE", access_memory},
    {"VADD", "ADDV", compute},
    {"VSUB", "SUBV", compute},
    {"VMUL", "MULV", compute},
    {"VDIV", "DIVV", compute},
    {"VAND", "ANDV", compute},
    {"VOR", "ORV", compute},
    {"VXOR", "XORV", compute},
    {"VSHR VSHFR VRSHF VRSHFA", "SRAV", shift, 1},
    {"VSHL VSHFL VLSHF", "SLLV", shift, 1},
    {"VCMPZ", "CMPZV"},
    {"VNOT", "NOTV", complement, 1},
    {"LDM", "MVTM", load_mask, 1},
    {"MOVA", "LA"},
    {"DECBNZ", "BNEZ", count_down},
    {"SHFR RSHFA", "DSRA", shift, 1},
    {"SHFL LSHF", "DSLL", shift, 1},
    {"SET MOVI", "MOVE", .is_shared = true},
    {"LD", "LDE", load_or_move, .is_shared = true},
    {"ST", "SDE", access_memory, .is_shared = true},
    {"ADD", "DADDP", compute, .is_shared = true},
    {"SUB", "DSUBP", compute, .is_shared = true},
    {"MUL", "DMUL", compute, .is_shared = true},
    {"DIV", "DDIV", compute, .is_shared = true},
    {"AND", "DAND", compute, .is_shared = true},
};

// `VMASK = (V0 != 0)`.
static void lower_compare(Assembler *as, Pending *pending, const Expr *condition) {
    static const struct {
        int op;
        const char *mnemonic;
    } compares[] = {{TOKEN_EQUAL, "SEQV"}, {TOKEN_UNEQUAL, "SNEV"}, {'<', "SLTV"},
                    {'>', "SGTV"},         {TOKEN_AT_MOST, "SLEV"}, {TOKEN_AT_LEAST, "SGEV"}};
    for (size_t i = 0; condition->kind == EXPR_BINARY && i < COUNT_OF(compares); i++)
        if (compares[i].op == condition->op) {
            pending->statement.name = "a compare";
            rewrite_as(as, pending, compares[i].mnemonic, condition->left, condition->right, NULL);
            return;
        }
    error_in(as, condition, "the mask takes one compare, as in `VMASK = (V0 != 0)`");
    hint(as, "LDM loads it from a V register");
}

static void lower(Assembler *as, Pending *pending) {
    const Expr *first = pending->statement.operands;
    if (!pending->statement.name && is_register(first, REGISTER_VM)) {
        lower_compare(as, pending, first->next);
    } else if (!pending->statement.name) {
        lower_arrow(as, pending);
        // A plain arrow's access counts elements too.
        if (pending->mnemonic && text_is_one_of(pending->statement.name, "LV|SV|LD|SD"))
            pending->mnemonic =
                table_mnemonic(as, arena_printf(&as->arena, "%sE", pending->statement.name));
    }
    int opcode = pending->mnemonic ? pending->mnemonic->forms[0].opcode : OP_NOP;
    const Expr *stride = names_find(&dlxv(as)->hidden_registers, "VSTR");
    if ((opcode != OP_LVE && opcode != OP_SVE) || !stride || pending->statement.operand_count != 2)
        return;
    first = pending->statement.operands;
    if (opcode == OP_SVE && !is_vector_register(first) &&
        can_be_register(as, first->next, REGISTER_V0))
        rewrite_as(as, pending, NULL, first->next, first, stride);
    else
        rewrite_as(as, pending, NULL, first, first->next, stride);
}

static const Spelling spelling = {
    WORDS(words),   .parent = &dlxv_spelling, .refuses = refuses, .state_size = sizeof(State),
    .begin = begin, .rescan = rescan,         .lower = lower};

const FrontEnd patt_front_end = {"patt", DLXV_NOTATION(&spelling, names_register, read_patt_word),
                                 .weigh = weigh_words, .title = "Patt and Mutlu", .preset = "patt"};
