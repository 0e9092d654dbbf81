// A fragment takes every name that it does not know for an input, so a slip of the finger would
// run, and change the timing. This refuses the inputs that are surely slips.
#include "asm/dlxv/dlxv.h"

#include "isa/support/suggest.h"
#include "isa/support/text.h"

#include <ctype.h>
#include <strings.h>

enum { MOST_SYMBOLS_COMPARED = 5000, LONG_NAME = 6 };

typedef struct {
    bool read[REGISTER_COUNT], written[REGISTER_COUNT];
} Usage;

static Usage usage_in(const Image *image) {
    Usage usage = {0};
    array_each (instruction, &image->code) {
        RegisterUse use = instruction_registers(instruction);
        usage.read[use.a] = usage.read[use.b] = usage.read[use.c] = usage.read[use.stored] = true;
        usage.written[use.written] = true;
    }
    usage.read[REGISTER_R0] = usage.written[REGISTER_SINK] = usage.read[REGISTER_SINK] = false;
    return usage;
}

// The name with 1 or 0 for each of these letters, and without underscores.
static const char *with_digits(Assembler *as, const char *name, const char *letters) {
    char *copy = arena_allocate(&as->arena, strlen(name) + 1);
    for (char *out = copy; *name; name++)
        if (out != copy && strchr(letters, *name))
            *out++ = tolower((unsigned char)*name) == 'o' ? '0' : '1';
        else if (*name != '_')
            *out++ = *name;
    return copy;
}

typedef enum {
    EDIT_MORE,
    EDIT_REPLACES,
    EDIT_SWAPS,
    EDIT_ADDS,
    EDIT_ADDS_DIGIT,
    EDIT_DOUBLES
} Edit;

// The one edit that lies between two names, in any letter case.
static Edit edit_between(const char *a, const char *b) {
    if (strlen(a) < strlen(b))
        return edit_between(b, a);
    size_t at = 0;
    while (b[at] && strncasecmp(a + at, b + at, 1) == 0)
        at++;
    if (!a[at] || (a[at] & 0x80))
        return EDIT_MORE;
    if (strcasecmp(a + at + 1, b + at) == 0) {
        if (isdigit((unsigned char)a[at]))
            return EDIT_ADDS_DIGIT;
        return at && strncasecmp(a + at, a + at - 1, 1) == 0 ? EDIT_DOUBLES : EDIT_ADDS;
    }
    if (!b[at])
        return EDIT_MORE;
    if (strcasecmp(a + at + 1, b + at + 1) == 0)
        return EDIT_REPLACES;
    return b[at + 1] && strncasecmp(a + at, b + at + 1, 1) == 0 &&
                   strncasecmp(a + at + 1, b + at, 1) == 0 &&
                   strcasecmp(a + at + 2, b + at + 2) == 0
               ? EDIT_SWAPS
               : EDIT_MORE;
}

static bool look_alike(Assembler *as, const char *a, const char *b) {
    return strcasecmp(with_digits(as, a, "lO"), with_digits(as, b, "lO")) == 0;
}

// Short names are all near each other, so for them only a doubled letter counts.
static bool is_slip_for_symbol(Assembler *as, const char *typed, const Symbol *symbol) {
    const char *name = symbol->name;
    Edit edit = edit_between(typed, name);
    if (symbol == as->mvl)
        return edit == EDIT_SWAPS || edit == EDIT_DOUBLES;
    if (edit == EDIT_DOUBLES || (edit != EDIT_MORE && (strlen(typed) > 2 || strlen(name) > 2)))
        return true;
    if (edit == EDIT_REPLACES)
        return look_alike(as, typed, name);
    if (strlen(name) < LONG_NAME || !text_is_ascii(name, strlen(name)))
        return false;
    Suggestion nearest = suggestion_for(typed);
    suggestion_offer(&nearest, name);
    return suggestion_likely(&nearest);
}

static const char *unused_symbol_near(Assembler *as, const char *typed) {
    for (size_t i = 0; i < as->defined.count && i < MOST_SYMBOLS_COMPARED; i++) {
        const Symbol *symbol = as->defined.items[i];
        if (!symbol->used && strcasecmp(symbol->name, "main") != 0 &&
            strcasecmp(symbol->name, typed) != 0 && is_slip_for_symbol(as, typed, symbol))
            return symbol->name;
    }
    return NULL;
}

// A result is often named after its source, as Vc_re after Va_re or Vsum2 after Vsum.
static bool is_slip_for_result(Assembler *as, const char *typed, const char *name) {
    Edit edit = edit_between(typed, name);
    if (edit == EDIT_REPLACES)
        return look_alike(as, typed, name);
    return strlen(typed) > 3 && strlen(name) > 3 && edit != EDIT_MORE && edit != EDIT_ADDS_DIGIT;
}

static const char *unused_result_near(Assembler *as, const Usage *usage, const char *typed) {
    const char *digits = with_digits(as, typed, "lLiIoO");
    Register id = numbered_register(digits);
    if (usage->written[id] && !usage->read[id])
        return digits;
    array_each (other, &dlxv(as)->unknowns) {
        id = (*other)->target;
        if ((*other)->use && usage->written[id] && !usage->read[id] &&
            is_slip_for_result(as, typed, (*other)->use->text))
            return (*other)->use->text;
    }
    return NULL;
}

// `V2V3`, `aV1` and `V1加法` lack an operator or a semicolon.
static bool runs_into_register(Assembler *as, const Unknown *input) {
    const char *typed = input->use->text;
    if (input->target != REGISTER_SINK && strchr("RFV", typed[0]) &&
        !text_is_ascii(typed, strlen(typed)) && !(typed[1] & 0x80))
        return true;
    size_t first = 1 + digits_at(typed + 1);
    const char *rest = typed + first;
    bool is_register = numbered_register(arena_copy(&as->arena, typed, first)) != REGISTER_SINK;
    if (is_register && *rest &&
        (numbered_register(rest) != REGISTER_SINK || tolower((unsigned char)*rest) == 'x' ||
         (!strchr("Aa", typed[0]) && (*rest & 0x80))))
        return true;
    return rest[0] == 'V' && numbered_register(rest) != REGISTER_SINK;
}

// Other assemblers open a comment with an operator, as in `8 % step`, `8 -- step` or `Rx /load`.
static bool follows_comment_sign(const Unknown *input) {
    const Expr *use = input->use;
    const char *text = use->line->text;
    bool is_word = (use->text[0] & 0x80) || strspn(use->text, "abcdefghijklmnopqrstuvwxyz") > 2;
    uint32_t end = use->span.begin;
    while (end && isblank((unsigned char)text[end - 1]))
        end--;
    uint32_t begin = end;
    while (begin && strchr("%-/*", text[begin - 1]))
        begin--;
    if (!is_word || !input->is_right_operand || begin == end || !begin ||
        !isblank((unsigned char)text[begin - 1]))
        return false;
    return text[begin] == '%' || end - begin > 1 || end == use->span.begin;
}

static bool is_also_vector_in_memory(const Assembler *as, const Unknown *scalar) {
    for (size_t i = 0; scalar->target != REGISTER_SINK && i < dlxv(as)->pending.count; i++) {
        const Unknown *array = dlxv(as)->pending.items[i].unknown;
        const Instruction *instruction = &as->image.code.items[i];
        if (array && instruction_is_vector(instruction) &&
            instruction_accesses_memory(instruction) &&
            strcmp(array->use->text, scalar->use->text) == 0)
            return true;
    }
    return false;
}

// `V1 <- values` and `vector <- V1` copy a register, since the word starts as a register's name
// does.
static bool is_word_in_copy(const Assembler *as, const Unknown *unknown) {
    const char *name = unknown->use->text;
    if (unknown->target == REGISTER_SINK || strlen(name) == 2 || strpbrk(name, "0123456789_"))
        return false;
    array_each (pending, &dlxv(as)->pending) {
        const Statement *statement = &pending->statement;
        if (statement->arrow && strncmp(statement->name, "MOV", 3) == 0 &&
            unknown->use == (unknown->is_input ? statement->operands->next : statement->operands))
            return true;
    }
    return false;
}

static bool refuse_word_in_copy(Assembler *as, const Expr *word) {
    error_in(as, word, "'%s' could be a register or an array", word->text);
    return hint(as, "write [%s] for an array, or copy a register with MOVV or MOVE", word->text);
}

static bool check_spelling(Assembler *as, const Usage *usage, const Expr *use) {
    const char *typed = use->text;
    const char *digits = with_digits(as, typed, "lO");
    Register twin = numbered_register(digits);
    bool is_length = strcasecmp(typed, "VL") == 0;
    const char *unused = unused_symbol_near(as, typed);
    unused = unused || strcmp(typed, "VL") == 0 ? unused : unused_result_near(as, usage, typed);
    if (unused) {
        error_in(as, use, "nothing sets '%s', and nothing uses '%s'", typed, unused);
        return hint(as, "did you mean '%s'? If '%s' is an input, give it a name less like that",
                    unused, typed);
    }
    if (!is_length && (strcmp(digits, typed) == 0 || !(usage->written[twin] || usage->read[twin])))
        return true;
    error_in(as, use, "nothing sets a register called '%s'", typed);
    return twin == REGISTER_SINK
               ? hint(as, "did you mean V1? VL is the vector length, which MFC1 reads")
               : hint(as, "did you mean %s?", digits);
}

static bool check_input(Assembler *as, const Usage *usage, const Unknown *input) {
    const Expr *use = input->use;
    if (!check_spelling(as, usage, use))
        return false;
    if (runs_into_register(as, input)) {
        error_in(as, use, "'%s' is read as one name, and nothing sets it", use->text);
        return hint(as, "write each operator, as in `V1 * V2`, and put ; before a remark");
    }
    if (follows_comment_sign(input)) {
        error_in(as, use, "'%s' is read as part of the operand, and nothing defines it", use->text);
        return hint(as, "a comment starts with ;");
    }
    if (is_also_vector_in_memory(as, input)) {
        error_in(as, use, "'%s' is an array on another line, and would be a scalar here",
                 use->text);
        return hint(as, "load it first, as in `V1 <- %s`", use->text);
    }
    return !is_word_in_copy(as, input) || refuse_word_in_copy(as, use);
}

// The slip may be in the line that was meant to set the register.
static void check_result(Assembler *as, const Usage *usage, const Unknown *result) {
    const char *digits = with_digits(as, result->use->text, "lO");
    const Unknown *twin =
        find_unknown(as, register_name(numbered_register(digits)), result->target);
    if (usage->read[result->target])
        return;
    if (is_word_in_copy(as, result))
        refuse_word_in_copy(as, result->use);
    if (!twin || !twin->is_input || twin->use)
        return;
    error_in(as, result->use, "nothing uses '%s', and nothing sets %s", result->use->text, digits);
    hint(as, "did you mean %s?", digits);
}

void check_for_near_misses(Assembler *as) {
    Usage usage = usage_in(&as->image);
    array_each (unknown, &dlxv(as)->unknowns)
        if ((*unknown)->use && (*unknown)->is_input)
            check_input(as, &usage, *unknown);
        else if ((*unknown)->use)
            check_result(as, &usage, *unknown);
}
