// Matches a statement's operands to a form. Only their shape counts here; values come in bind.c.
#include "asm/riscv/riscv.h"

#include "isa/riscv/groups.h"

#include <strings.h>

typedef struct {
    Piece piece;
    const Expr *next; // the operand to read
    // A number before the last is needed at once.
    const Expr *early;
    RvOperand early_operand;
} Match;

static const char *word_of(const Expr *operand) {
    return operand && operand->kind == EXPR_NAME && !operand->bracket ? operand->text : "";
}

// Its number in the file, or -1.
static int number_in(const Expr *operand, RvFile file) {
    int number = (int)riscv_register_in(operand) - (int)file;
    return number >= 0 && number < REGISTERS_PER_FILE ? number : -1;
}

static bool place(Match *match, RvOperand operand, int value) {
    if (value < 0)
        return false;
    match->piece.word |= riscv_place_operand(operand, value);
    match->next = match->next->next;
    return true;
}

// A label may have a register's name; a number, only once it is defined.
static bool is_number(const Expr *operand, bool is_label) {
    if (operand->indexed || operand->kind == EXPR_STRING || operand->kind == EXPR_PAIR)
        return false;
    return riscv_register_in(operand) == REGISTER_SINK ||
           (!operand->bracket && (is_label || operand->symbol));
}

static void defer(Match *match, RvOperand operand, const Expr *value) {
    match->early = match->piece.value;
    match->early_operand = match->piece.operand;
    match->piece.value = value;
    match->piece.operand = (uint8_t)operand;
}

static bool take_number(Match *match, RvOperand operand) {
    if (!is_number(match->next, operand == ARG_BRANCH || operand == ARG_JUMP))
        return false;
    defer(match, operand, match->next);
    match->next = match->next->next;
    return true;
}

static bool take_address(Match *match, RvOperand operand) {
    const Expr *address = match->next;
    if (!address->indexed && !address->bracket)
        return false;
    if (address->indexed && !is_number(address->left, false))
        return false;
    if (address->indexed)
        defer(match, operand, address->left);
    return place(match, ARG_RS1, number_in(address->indexed ? address->right : address, FILE_X));
}

static int position_among(const char *word, const char (*names)[4], int count) {
    for (int i = 0; *word && i < count; i++)
        if (strcasecmp(word, names[i]) == 0)
            return i;
    return -1;
}

// Each part may be left out, and is then e8, m1, tu or mu.
static bool take_vtype(Match *match, RvOperand operand) {
    static const char widths[][4] = {"e8", "e16", "e32", "e64"};
    static const char tails[][4] = {"tu", "ta"};
    static const char masks[][4] = {"mu", "ma"};
    static const struct {
        const char (*names)[4];
        int count, unit;
    } parts[] = {{widths, 4, 8},
                 {riscv_lmul_names, 8, 1},
                 {tails, 2, VTYPE_TAIL_AGNOSTIC},
                 {masks, 2, VTYPE_MASK_AGNOSTIC}};
    const Expr *first = match->next;
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        int position = position_among(word_of(match->next), parts[i].names, parts[i].count);
        place(match, operand, position * parts[i].unit);
    }
    if (match->next != first)
        return !match->next;
    return !first->next && (!*word_of(first) || first->symbol) && take_number(match, operand);
}

// Some of i, o, r and w, in that order. -1 if it is anything else.
static int fence_set(const Expr *operand) {
    const char *word = word_of(operand);
    int set = 0;
    for (int bit = 0; bit < 4; bit++)
        if ((*word | 0x20) == "iorw"[bit]) {
            set |= 8 >> bit;
            word++;
        }
    bool is_zero = operand->kind == EXPR_INTEGER && !operand->integer;
    return is_zero || (set && !*word) ? set : -1;
}

static bool take_operand(Match *match, RvOperand operand) {
    const Expr *next = match->next;
    if (operand == ARG_ORDERING)
        return true;
    if (!next) {
        int usual = riscv_usual_value(operand);
        match->piece.word |= usual < 0 ? 0 : riscv_place_operand(operand, usual);
        return usual >= 0;
    }
    RvFile file = riscv_operands[operand].file;
    if (file != FILE_NUMBER)
        return !next->bracket && place(match, operand, number_in(next, file));
    switch (operand) {
    case ARG_LOAD_ADDRESS:
    case ARG_STORE_ADDRESS:
    case ARG_BASE: return take_address(match, operand);
    case ARG_VTYPE10:
    case ARG_VTYPE11: return take_vtype(match, operand);
    case ARG_BEFORE:
    case ARG_AFTER: return place(match, operand, fence_set(next));
    case ARG_V0: return number_in(next, FILE_V) == 0 && place(match, operand, 0);
    case ARG_MASK: return strcasecmp(word_of(next), "v0.t") == 0 && place(match, operand, 0);
    case ARG_ROUNDING:
    case ARG_IDLE_ROUNDING:
        return place(match, operand, position_among(word_of(next), riscv_rounding_names, 8));
    case ARG_CSR:
        return place(match, operand, riscv_csr_named(word_of(next))) || take_number(match, operand);
    default: return take_number(match, operand);
    }
}

// A form that fails later than `best` replaces it.
static bool fits(const Form *form, Match *match, Mismatch *best) {
    const uint8_t *operand = form->syntax->operands;
    while (*operand && take_operand(match, *operand))
        operand++;
    if (!*operand && (!match->next || riscv_relocation_of(match->next) == RELOCATION_MARK))
        return true;
    size_t progress = 2 * (size_t)(operand - form->syntax->operands) + (*operand && match->next);
    if (!best->form || progress > best->progress)
        *best = (Mismatch){form, match->next, *operand, progress};
    return false;
}

static void add_match(Assembler *as, const Form *form, Match *match) {
    Piece *piece = &match->piece;
    int64_t early = 0;
    if (match->early && evaluate_now(as, match->early, INT64_MIN, INT64_MAX, "a number", &early) &&
        riscv_check_range(as, match->early, match->early_operand, early))
        piece->word |= riscv_place_operand(match->early_operand, (int32_t)early);
    piece->short_form = form->short_form;
    if (form->short_form && riscv_short_updates(form->short_form))
        piece->word |= riscv_place_operand(ARG_RS1, riscv_operand_value(ARG_RD, piece->word));
    Relocation relocation = piece->value ? riscv_relocation_of(piece->value) : RELOCATION_NONE;
    if (!form->expand && piece->operand == ARG_UPPER &&
        (relocation == RELOCATION_FAR_HIGH || relocation == RELOCATION_TABLE_HIGH)) {
        piece->part = PART_FAR_HIGH;
        piece->value = relocation == RELOCATION_FAR_HIGH
                           ? piece->value->left
                           : riscv_table_entry(as, piece->value->left);
    }
    if (form->expand)
        form->expand(as, piece);
    else if (piece->operand == ARG_BRANCH && !form->short_form &&
             (piece->word & 0x7f) == riscv_rows[RV_beq].syntax.match)
        riscv_add_branch(as, piece);
    else
        riscv_add_piece(as, *piece);
}

bool riscv_is_in_code(Assembler *as, const Statement *statement) {
    if (!as->in_data)
        return true;
    error_at(as, statement->line, statement->name_span, "an instruction in a section of data");
    riscv_enter_section(as, riscv_section(as, ".text", true));
    return hint(as, "put .text above the instructions");
}

void riscv_read_instruction(Assembler *as, const Statement *statement, const Form *forms,
                            uint32_t bits) {
    Mismatch best = {0};
    for (const Form *form = forms; form; form = form->next) {
        Match match = {piece_for(statement), statement->operands};
        match.piece.word = form->word | bits;
        if (fits(form, &match, &best)) {
            add_match(as, form, &match);
            return;
        }
    }
    riscv_report_mismatch(as, statement, forms, &best);
}

void riscv_read_statement(Assembler *as, const Statement *statement) {
    if (!statement->name) {
        riscv_define(as, statement, true);
        return;
    }
    uint32_t ordering = 0;
    const Form *forms = riscv_find_forms(as, statement->name, &ordering);
    if (!forms)
        riscv_report_unknown(as, statement);
    else if (riscv_is_in_code(as, statement))
        riscv_read_instruction(as, statement, forms, ordering);
}
