// The three ways in which textbooks spell one machine: VMIPS, DLXV, and the Cray's arrows. Arrows
// cover only plain arithmetic, loads and stores, and borrow DLXV's mnemonics for the rest.
#include "asm/front_end.h"
#include "asm/instruction_set.h"
#include "asm/loops/code/notation.h"

#include <inttypes.h>

static bool is_vmips(const Speller *s) {
    return s->notation == &vmips_notation;
}

static bool is_cray(const Speller *s) {
    return s->notation == &cray_notation;
}

// A scalar's stem takes a D in front for 64 bits, or a suffix for its precision.
static const struct {
    const char *stem, *arrow;
    bool commutes, has_immediate;
} calcs[CALC_COUNT] = {
    [CALC_ADD] = {"ADD", "+", true, true},
    [CALC_SUBTRACT] = {"SUB", "-", false, true},
    [CALC_MULTIPLY] = {"MUL", "*", true},
    [CALC_DIVIDE] = {"DIV", "/"},
    [CALC_REMAINDER] = {"REM"},
    [CALC_AND] = {"AND", NULL, true, true},
    [CALC_OR] = {"OR", NULL, true, true},
    [CALC_XOR] = {"XOR", NULL, true, true},
    [CALC_SHIFT_LEFT] = {"SLL"},
    [CALC_SHIFT_RIGHT] = {"SRA"},
    [CALC_MAX] = {"MAX"},
    [CALC_MIN] = {"MIN"},
    [CALC_EQUAL] = {"EQ"},
    [CALC_UNEQUAL] = {"NE"},
    [CALC_LESS] = {"LT"},
    [CALC_AT_LEAST] = {"GE"},
    [CALC_GREATER] = {"GT"},
    [CALC_AT_MOST] = {"LE"},
    [CALC_NEGATE] = {"NEG"},
    [CALC_ABS] = {"ABS"},
    [CALC_SQRT] = {"SQRT"},
};

// Without the # that marks a constant among a mnemonic's operands.
static const char *bare(Speller *s, Arg arg) {
    if (arg.kind == ARG_REGISTER)
        return TEXT("%c%d", (is_cray(s) && arg.number < 8 ? "ASV" : "RFV")[arg.bank], arg.number);
    return arg.kind == ARG_REAL ? real_text(s, arg.real, s->step->type) : whole_text(s, arg);
}

// Cray names are for arrows. Beside a mnemonic, a register has its usual one.
static const char *operand(Speller *s, Arg arg) {
    return arg.kind == ARG_REGISTER ? TEXT("%c%d", "RFV"[arg.bank], arg.number)
                                    : TEXT("#%s", bare(s, arg));
}

static void put_two(Speller *s, const char *mnemonic, Arg first, Arg second) {
    PUT(mnemonic, "%s,%s", operand(s, first), operand(s, second));
}

static const char *register_or_zero(Speller *s, Arg arg) {
    return arg.kind == ARG_REGISTER ? operand(s, arg) : "R0";
}

static const char *address(Speller *s, bool in_arrow) {
    Arg base = s->step->a;
    return base.kind ? TEXT("%s(%s)", address_text(s), (in_arrow ? bare : operand)(s, base))
                     : address_text(s);
}

// VMIPS marks every type on arithmetic. Elsewhere a double needs no mark.
static const char *suffix(Speller *s, bool is_arithmetic) {
    return s->step->type == TYPE_DOUBLE && !(is_arithmetic && is_vmips(s))
               ? ""
               : TEXT(".%c", type_suffix(s->step->type));
}

static const char *real_mnemonic(Speller *s, const char *stem) {
    bool is_double = type_size(s->step->type) == 8;
    if (is_vmips(s))
        return TEXT("%s.%c", stem, is_double ? 'D' : 'S');
    return TEXT("%s%c", strcmp(stem, "MUL") == 0 ? "MULT" : stem, is_double ? 'D' : 'F');
}

static bool takes_arrow(const Speller *s) {
    const Step *step = s->step;
    return is_cray(s) && step->type == (step->d.bank == BANK_WHOLE ? TYPE_INT64 : TYPE_DOUBLE);
}

static void write_move(Speller *s) {
    const Step *step = s->step;
    Arg d = step->d;
    Arg b = step->b;
    bool crosses = b.kind == ARG_REGISTER && b.bank != d.bank && d.bank != BANK_VECTOR;
    if (takes_arrow(s) && !crosses && b.kind != ARG_REAL)
        PUT(NULL, "%s <- %s", bare(s, d), bare(s, b));
    else if (d.bank == BANK_VECTOR)
        put_two(s, TEXT("MOVV%s", suffix(s, false)), d, b);
    else if (crosses)
        put_two(s, d.bank == BANK_REAL ? "MOVI2FP" : "MOVFP2I", d, b);
    else if (d.bank == BANK_REAL)
        put_two(s, real_mnemonic(s, b.kind == ARG_REAL ? "L" : "MOV"), d, b);
    else
        PUT(b.kind == ARG_REGISTER ? "MOVE" : "LI", "%s,%s", operand(s, d),
            b.kind == ARG_REGISTER ? operand(s, b) : bare(s, b));
}

// VMIPS puts a scalar second where it can, and DLXV first.
static void write_vector_calc(Speller *s) {
    const Step *step = s->step;
    if (step->calc == CALC_RECIPROCAL) {
        put_two(s, TEXT("RECIPV%s", suffix(s, true)), step->d, step->a);
        return;
    }
    bool swaps = calcs[step->calc].commutes && !is_vector_arg(is_vmips(s) ? step->a : step->b);
    Arg a = swaps ? step->b : step->a;
    Arg b = swaps ? step->a : step->b;
    const char *form = !is_vector_arg(a)   ? "SV"
                       : !is_vector_arg(b) ? "VS"
                       : is_vmips(s)       ? "VV"
                                           : "V";
    const char *stem =
        step->calc == CALC_MULTIPLY && !is_vmips(s) ? "MULT" : calcs[step->calc].stem;
    PUT(TEXT("%s%s%s", stem, form, suffix(s, true)), "%s,%s,%s", operand(s, step->d), operand(s, a),
        operand(s, b));
}

static void write_scalar_calc(Speller *s) {
    const Step *step = s->step;
    const char *d = operand(s, step->d);
    const char *a = register_or_zero(s, step->a);
    if (step->calc == CALC_CONVERT)
        PUT(is_vmips(s) ? TEXT("CVT.%c.%c", type_suffix(step->type), type_suffix(step->from))
                        : TEXT("CVT%c2%c", "DFIL"[step->from], "DFIL"[step->type]),
            "%s,%s", d, a);
    else if (!step->b.kind)
        PUT(real_mnemonic(s, calcs[step->calc].stem), "%s,%s", d, a);
    else if (type_is_real(step->type))
        PUT(real_mnemonic(s, calcs[step->calc].stem), "%s,%s,%s", d, a, operand(s, step->b));
    else
        PUT(TEXT("%s%s%s", step->type == TYPE_INT64 ? "D" : "", calcs[step->calc].stem,
                 step->b.kind == ARG_WHOLE && calcs[step->calc].has_immediate ? "I" : ""),
            "%s,%s,%s", d, a, operand(s, step->b));
}

static void write_calc(Speller *s) {
    const Step *step = s->step;
    if (takes_arrow(s) && step->calc == CALC_RECIPROCAL)
        PUT(NULL, "%s <- 1 / %s", bare(s, step->d), bare(s, step->a));
    else if (takes_arrow(s) && calcs[step->calc].arrow && step->a.kind == ARG_REGISTER)
        PUT(NULL, "%s <- %s %s %s", bare(s, step->d), bare(s, step->a), calcs[step->calc].arrow,
            bare(s, step->b));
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
        PUT(NULL, "%s <- %s", sides[step->kind == STEP_STORE], sides[step->kind == STEP_LOAD]);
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
    bool is_place_first = step->kind == STEP_STORE && (!is_vmips(s) || step->b.kind);
    PUT(mnemonic, "%s,%s", is_place_first ? place : value, is_place_first ? value : place);
}

static void write_branch(Speller *s) {
    const Step *step = s->step;
    const char *a = register_or_zero(s, step->a);
    const char *b = register_or_zero(s, step->b);
    const char *test =
        calcs[step->sense || type_is_real(step->type) ? step->calc : opposite_of(step->calc)].stem;
    if (type_is_real(step->type)) {
        PUT(real_mnemonic(s, is_vmips(s) ? TEXT("C.%s", test) : test), "%s,%s", a, b);
        PUT(TEXT("%s%c", is_vmips(s) ? "BC1" : "BFP", step->sense ? 'T' : 'F'), "%s", step->label);
    } else if (step->b.kind == ARG_REGISTER) {
        PUT(TEXT("B%s", test), "%s,%s,%s", a, b, step->label);
    } else {
        PUT(TEXT("B%sZ", test), "%s,%s", a, step->label);
    }
}

static void write_compare(Speller *s) {
    const Step *step = s->step;
    bool swaps = !is_vmips(s) && !is_vector_arg(step->b);
    const char *form = swaps ? "SV" : !is_vector_arg(step->b) ? "VS" : is_vmips(s) ? "VV" : "V";
    put_two(s,
            TEXT("S%s%s%s", calcs[swaps ? mirror_of(step->calc) : step->calc].stem, form,
                 suffix(s, true)),
            swaps ? step->b : step->a, swaps ? step->a : step->b);
}

static void write_set_length(Speller *s) {
    Arg length = s->step->b;
    if (is_cray(s))
        PUT(NULL, "VL <- %s", bare(s, length));
    else
        PUT(length.kind != ARG_REGISTER ? "LI"
            : is_vmips(s)               ? "MTC1"
                                        : "MOVI2S",
            "VLR,%s", bare(s, length));
}

static void write_step(Speller *s) {
    const Step *step = s->step;
    switch (step->kind) {
    case STEP_MOVE: write_move(s); break;
    case STEP_ADDRESS: PUT("LA", "%s,%s", operand(s, step->d), address(s, false)); break;
    case STEP_CALC: write_calc(s); break;
    case STEP_LOAD:
    case STEP_STORE: write_access(s); break;
    case STEP_JUMP: PUT("J", "%s", step->label); break;
    case STEP_BRANCH: write_branch(s); break;
    case STEP_SET_LENGTH: write_set_length(s); break;
    case STEP_TAKE_STRIP: put_two(s, "SETVL", step->d, step->b); break;
    case STEP_COMPARE: write_compare(s); break;
    case STEP_COUNT_UP: put_two(s, "CVI", step->d, step->b); break;
    case STEP_REDUCE:
        put_two(
            s,
            TEXT("%sV%s", step->calc == CALC_ADD ? "SUM" : calcs[step->calc].stem, suffix(s, true)),
            step->d, step->a);
        break;
    default: PUT(step->kind == STEP_HALT ? "HALT" : "CVM", "%s", ""); break;
    }
    if (s->program->options->delay_slots && (step->kind == STEP_BRANCH || step->kind == STEP_JUMP))
        PUT("NOP", "%s", "");
}

static void write_input(Speller *s, const char *name, Pattern pattern, const char *label,
                        const char *bytes, int number) {
    PUT(".input", "\"%s\", \"%s\", %" PRId64 ", %" PRId64 ", %u, %s", name, type_name(pattern.type),
        pattern.first, pattern.step, pattern.period,
        label ? TEXT("%s, 0, %s", label, bytes) : TEXT("V%d", number));
}

static void write_timing(Speller *s, bool is_timed) {
    PUT(is_timed ? ".timed" : ".untimed", "%s", "");
}

static void write_mvl(Speller *s, uint32_t mvl) {
    PUT(".mvl", "%u", mvl);
}

#define BOOK_NOTATION(name, first_vector, vectors)                                                 \
    const LoopNotation name##_notation = {                                                         \
        #name,      &dlxv_front_end, ";",          {{1, 31}, {0, 32}, {first_vector, vectors}},    \
        write_step, write_input,     write_timing, write_mvl}

BOOK_NOTATION(vmips, 1, 31);
BOOK_NOTATION(dlxv, 1, 31);
BOOK_NOTATION(cray, 0, 8);
