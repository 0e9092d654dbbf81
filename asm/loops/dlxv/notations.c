// The three ways in which textbooks spell one machine: VMIPS, DLXV, and the Cray's arrows. Arrows
// cover only plain arithmetic, loads and stores, and borrow DLXV's mnemonics for the rest.
#include "asm/front_end.h"
#include "asm/instruction_set.h"
#include "asm/loops/code/notation.h"

#include <inttypes.h>

typedef struct {
    Listing *listing;
    const Step *step;
    bool is_vmips, is_cray;
    Arena arena;
} Speller;

// `whole` takes a D in front for 64 bits, and `real` a suffix for its precision.
static const struct {
    const char *whole, *real, *vector, *arrow;
    bool commutes, has_immediate;
} calcs[CALC_COUNT] = {
    [CALC_ADD] = {"ADD", "ADD", "ADD", "+", true, true},
    [CALC_SUBTRACT] = {"SUB", "SUB", "SUB", "-", false, true},
    [CALC_MULTIPLY] = {"MUL", "MUL", "MUL", "*", true},
    [CALC_DIVIDE] = {"DIV", "DIV", "DIV", "/"},
    [CALC_REMAINDER] = {"REM"},
    [CALC_AND] = {"AND", NULL, "AND", NULL, true, true},
    [CALC_OR] = {"OR", NULL, "OR", NULL, true, true},
    [CALC_XOR] = {"XOR", NULL, "XOR", NULL, true, true},
    [CALC_SHIFT_LEFT] = {"SLL", NULL, "SLL"},
    [CALC_SHIFT_RIGHT] = {"SRA", NULL, "SRA"},
    [CALC_MAX] = {.vector = "MAX"},
    [CALC_MIN] = {.vector = "MIN"},
    [CALC_EQUAL] = {"EQ"},
    [CALC_UNEQUAL] = {"NE"},
    [CALC_LESS] = {"LT"},
    [CALC_AT_LEAST] = {"GE"},
    [CALC_GREATER] = {"GT"},
    [CALC_AT_MOST] = {"LE"},
    [CALC_NEGATE] = {.real = "NEG"},
    [CALC_ABS] = {.real = "ABS"},
    [CALC_SQRT] = {.real = "SQRT"},
};

#define TEXT(...) arena_printf(&s->arena, __VA_ARGS__)

static const char *spelt_register(Speller *s, Arg arg) {
    bool has_cray_name = s->is_cray && arg.number < 8;
    return TEXT("%c%d", (has_cray_name ? "ASV" : "RFV")[arg.bank], arg.number);
}

// Without the # that marks a constant among a mnemonic's operands.
static const char *bare(Speller *s, Arg arg) {
    if (arg.kind == ARG_REGISTER)
        return spelt_register(s, arg);
    if (arg.kind == ARG_WHOLE)
        return arg.whole == INT64_MIN ? "0x8000000000000000" : TEXT("%" PRId64, arg.whole);
    if (arg.kind == ARG_TEXT)
        return arg.text;
    Buffer digits = {0};
    add_real_constant(&digits, arg.real, s->step->type);
    const char *text = arena_string(&s->arena, digits.data);
    buffer_free(&digits);
    return text;
}

// Cray names are for arrows. Beside a mnemonic, a register has its usual one.
static const char *operand(Speller *s, Arg arg) {
    return arg.kind == ARG_REGISTER ? TEXT("%c%d", "RFV"[arg.bank], arg.number)
                                    : TEXT("#%s", bare(s, arg));
}

static const char *register_or_zero(Speller *s, Arg arg) {
    return arg.kind == ARG_REGISTER ? operand(s, arg) : "R0";
}

static const char *address(Speller *s, bool in_arrow) {
    const Step *step = s->step;
    const char *place = step->offset ? TEXT("%s%+" PRId64, step->label, step->offset) : step->label;
    return step->a.kind ? TEXT("%s(%s)", place, in_arrow ? bare(s, step->a) : operand(s, step->a))
                        : place;
}

// VMIPS marks every type on arithmetic. Elsewhere a double needs no mark.
static const char *suffix(Speller *s, bool is_arithmetic) {
    return s->step->type == TYPE_DOUBLE && !(is_arithmetic && s->is_vmips)
               ? ""
               : TEXT(".%c", type_suffix(s->step->type));
}

static const char *real_mnemonic(Speller *s, const char *stem) {
    bool is_double = type_size(s->step->type) == 8;
    if (s->is_vmips)
        return TEXT("%s.%c", stem, is_double ? 'D' : 'S');
    return TEXT("%s%c", strcmp(stem, "MUL") == 0 ? "MULT" : stem, is_double ? 'D' : 'F');
}

static bool takes_arrow(const Speller *s) {
    const Step *step = s->step;
    return s->is_cray && step->type == (step->d.bank == BANK_WHOLE ? TYPE_INT64 : TYPE_DOUBLE);
}

static void write_move(Speller *s) {
    const Step *step = s->step;
    Arg d = step->d;
    Arg b = step->b;
    bool crosses = b.kind == ARG_REGISTER && b.bank != d.bank && d.bank != BANK_VECTOR;
    if (takes_arrow(s) && !crosses && b.kind != ARG_REAL)
        put_statement(s->listing, NULL, "%s <- %s", bare(s, d), bare(s, b));
    else if (d.bank == BANK_VECTOR)
        put_statement(s->listing, TEXT("MOVV%s", suffix(s, false)), "%s,%s", operand(s, d),
                      operand(s, b));
    else if (crosses)
        put_statement(s->listing, d.bank == BANK_REAL ? "MOVI2FP" : "MOVFP2I", "%s,%s",
                      operand(s, d), operand(s, b));
    else if (d.bank == BANK_REAL)
        put_statement(s->listing, real_mnemonic(s, b.kind == ARG_REAL ? "L" : "MOV"), "%s,%s",
                      operand(s, d), operand(s, b));
    else
        put_statement(s->listing, b.kind == ARG_REGISTER ? "MOVE" : "LI", "%s,%s", operand(s, d),
                      b.kind == ARG_REGISTER ? operand(s, b) : bare(s, b));
}

// VMIPS puts a scalar second where it can, and DLXV first.
static void write_vector_calc(Speller *s) {
    const Step *step = s->step;
    if (step->calc == CALC_RECIPROCAL) {
        put_statement(s->listing, TEXT("RECIPV%s", suffix(s, true)), "%s,%s", operand(s, step->d),
                      operand(s, step->a));
        return;
    }
    bool swaps = calcs[step->calc].commutes && !is_vector_arg(s->is_vmips ? step->a : step->b);
    Arg a = swaps ? step->b : step->a;
    Arg b = swaps ? step->a : step->b;
    const char *form = !is_vector_arg(a)   ? "SV"
                       : !is_vector_arg(b) ? "VS"
                       : s->is_vmips       ? "VV"
                                           : "V";
    const char *stem =
        step->calc == CALC_MULTIPLY && !s->is_vmips ? "MULT" : calcs[step->calc].vector;
    put_statement(s->listing, TEXT("%s%s%s", stem, form, suffix(s, true)), "%s,%s,%s",
                  operand(s, step->d), operand(s, a), operand(s, b));
}

static void write_scalar_calc(Speller *s) {
    const Step *step = s->step;
    const char *d = operand(s, step->d);
    const char *a = register_or_zero(s, step->a);
    if (step->calc == CALC_CONVERT)
        put_statement(s->listing,
                      s->is_vmips
                          ? TEXT("CVT.%c.%c", type_suffix(step->type), type_suffix(step->from))
                          : TEXT("CVT%c2%c", "DFIL"[step->from], "DFIL"[step->type]),
                      "%s,%s", d, a);
    else if (!step->b.kind)
        put_statement(s->listing, real_mnemonic(s, calcs[step->calc].real), "%s,%s", d, a);
    else if (type_is_real(step->type))
        put_statement(s->listing, real_mnemonic(s, calcs[step->calc].real), "%s,%s,%s", d, a,
                      operand(s, step->b));
    else
        put_statement(s->listing,
                      TEXT("%s%s%s", step->type == TYPE_INT64 ? "D" : "", calcs[step->calc].whole,
                           step->b.kind == ARG_WHOLE && calcs[step->calc].has_immediate ? "I" : ""),
                      "%s,%s,%s", d, a, operand(s, step->b));
}

static void write_calc(Speller *s) {
    const Step *step = s->step;
    if (takes_arrow(s) && step->calc == CALC_RECIPROCAL)
        put_statement(s->listing, NULL, "%s <- 1 / %s", bare(s, step->d), bare(s, step->a));
    else if (takes_arrow(s) && calcs[step->calc].arrow && step->a.kind == ARG_REGISTER)
        put_statement(s->listing, NULL, "%s <- %s %s %s", bare(s, step->d), bare(s, step->a),
                      calcs[step->calc].arrow, bare(s, step->b));
    else
        (is_vector_arg(step->d) ? write_vector_calc : write_scalar_calc)(s);
}

static void write_access(Speller *s) {
    const Step *step = s->step;
    const char *direction = step->kind == STEP_LOAD ? "L" : "S";
    const char *place = address(s, false);
    const char *mnemonic = TEXT("%s%s", direction, type_size(step->type) == 8 ? "D" : "W");
    if (takes_arrow(s) && !step->b.kind && step->d.kind == ARG_REGISTER) {
        const char *sides[] = {bare(s, step->d), address(s, true)};
        // At the start of a line, `B+8` would be a branch.
        if (step->kind == STEP_STORE && (step->a.kind || step->offset) &&
            instruction_set_named(step->label, &(AsmOptions){0}, &(InstructionSet){0}))
            sides[1] = TEXT("mem[%s]", sides[1]);
        put_statement(s->listing, NULL, "%s <- %s", sides[step->kind == STEP_STORE],
                      sides[step->kind == STEP_LOAD]);
        return;
    }
    if (is_vector_arg(step->b))
        place = TEXT("(%s+%s)", operand(s, step->a), operand(s, step->b));
    else if (step->b.kind)
        place = TEXT("%s,%s", place, operand(s, step->b));
    if (is_vector_arg(step->d))
        mnemonic = TEXT("%sV%s%s", direction,
                        is_vector_arg(step->b) ? "I"
                        : step->b.kind         ? "WS"
                                               : "",
                        suffix(s, false));
    else if (step->d.bank == BANK_REAL)
        mnemonic = real_mnemonic(s, direction);
    const char *value = register_or_zero(s, step->d);
    bool is_place_first = step->kind == STEP_STORE && (!s->is_vmips || step->b.kind);
    put_statement(s->listing, mnemonic, "%s,%s", is_place_first ? place : value,
                  is_place_first ? value : place);
}

static void write_branch(Speller *s) {
    const Step *step = s->step;
    const char *a = register_or_zero(s, step->a);
    const char *b = register_or_zero(s, step->b);
    const char *test =
        calcs[step->sense || type_is_real(step->type) ? step->calc : opposite_of(step->calc)].whole;
    if (type_is_real(step->type)) {
        put_statement(s->listing, real_mnemonic(s, s->is_vmips ? TEXT("C.%s", test) : test),
                      "%s,%s", a, b);
        put_statement(s->listing,
                      TEXT("%s%c", s->is_vmips ? "BC1" : "BFP", step->sense ? 'T' : 'F'), "%s",
                      step->label);
    } else if (step->b.kind == ARG_REGISTER) {
        put_statement(s->listing, TEXT("B%s", test), "%s,%s,%s", a, b, step->label);
    } else {
        put_statement(s->listing, TEXT("B%sZ", test), "%s,%s", a, step->label);
    }
}

static void write_compare(Speller *s) {
    const Step *step = s->step;
    bool swaps = !s->is_vmips && !is_vector_arg(step->b);
    const char *form = swaps ? "SV" : !is_vector_arg(step->b) ? "VS" : s->is_vmips ? "VV" : "V";
    put_statement(s->listing,
                  TEXT("S%s%s%s", calcs[swaps ? mirror_of(step->calc) : step->calc].whole, form,
                       suffix(s, true)),
                  "%s,%s", operand(s, swaps ? step->b : step->a),
                  operand(s, swaps ? step->a : step->b));
}

static void write_set_length(Speller *s) {
    Arg length = s->step->b;
    if (s->is_cray)
        put_statement(s->listing, NULL, "VL <- %s", bare(s, length));
    else
        put_statement(s->listing,
                      length.kind != ARG_REGISTER ? "LI"
                      : s->is_vmips               ? "MTC1"
                                                  : "MOVI2S",
                      "VLR,%s", bare(s, length));
}

static void write_other(Speller *s) {
    const Step *step = s->step;
    Listing *listing = s->listing;
    switch (step->kind) {
    case STEP_ADDRESS:
        put_statement(listing, "LA", "%s,%s", operand(s, step->d), address(s, false));
        break;
    case STEP_JUMP: put_statement(listing, "J", "%s", step->label); break;
    case STEP_TAKE_STRIP:
        put_statement(listing, "SETVL", "%s,%s", operand(s, step->d), operand(s, step->b));
        break;
    case STEP_COUNT_UP:
        put_statement(listing, "CVI", "%s,%s", operand(s, step->d), operand(s, step->b));
        break;
    case STEP_REDUCE:
        put_statement(listing,
                      TEXT("%sV%s", step->calc == CALC_ADD ? "SUM" : calcs[step->calc].vector,
                           suffix(s, true)),
                      "%s,%s", operand(s, step->d), operand(s, step->a));
        break;
    default: put_statement(listing, step->kind == STEP_HALT ? "HALT" : "CVM", "%s", ""); break;
    }
}

static void write_step(Listing *listing, const Step *step) {
    static void (*const writers[STEP_HALT + 1])(Speller * s) = {[STEP_MOVE] = write_move,
                                                                [STEP_CALC] = write_calc,
                                                                [STEP_LOAD] = write_access,
                                                                [STEP_STORE] = write_access,
                                                                [STEP_BRANCH] = write_branch,
                                                                [STEP_COMPARE] = write_compare,
                                                                [STEP_SET_LENGTH] =
                                                                    write_set_length};
    Speller s = {listing, step, listing->notation == &vmips_notation,
                 listing->notation == &cray_notation};
    (writers[step->kind] ? writers[step->kind] : write_other)(&s);
    if (listing->has_delay_slots && (step->kind == STEP_BRANCH || step->kind == STEP_JUMP))
        put_statement(listing, "NOP", "%s", "");
    arena_free(&s.arena);
}

static void write_input(Listing *listing, const char *name, Pattern pattern, const char *label,
                        const char *bytes, int number) {
    Buffer place = {0};
    if (label)
        buffer_printf(&place, "%s, 0, %s", label, bytes);
    else
        buffer_printf(&place, "V%d", number);
    put_statement(listing, ".input", "\"%s\", \"%s\", %" PRId64 ", %" PRId64 ", %u, %s", name,
                  type_name(pattern.type), pattern.first, pattern.step, pattern.period, place.data);
    buffer_free(&place);
}

static void write_timing(Listing *listing, bool is_timed) {
    put_statement(listing, is_timed ? ".timed" : ".untimed", "%s", "");
}

static void write_mvl(Listing *listing, uint32_t mvl) {
    put_statement(listing, ".mvl", "%u", mvl);
}

#define BOOK_NOTATION(name, first_vector, vectors)                                                 \
    const LoopNotation name##_notation = {                                                         \
        #name,      &dlxv_front_end, ";",          {{1, 31}, {0, 32}, {first_vector, vectors}},    \
        write_step, write_input,     write_timing, write_mvl}

BOOK_NOTATION(vmips, 1, 31);
BOOK_NOTATION(dlxv, 1, 31);
BOOK_NOTATION(cray, 0, 8);
