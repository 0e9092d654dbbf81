// RISC-V as GNU as reads it: a whole program that starts at `_start` and ends with Linux's exit.
// This file has the data and the scalar steps.
#include "asm/front_end.h"
#include "asm/loops/riscv/spelling.h"
#include "isa/riscv/names.h"

#include <inttypes.h>

static const char whole_names[][4] = {"a0", "a1", "a2", "a3", "a4", "a5",  "a6", "a7", "t0",
                                      "t1", "t2", "t3", "t4", "s0", "s1",  "s2", "s3", "s4",
                                      "s5", "s6", "s7", "s8", "s9", "s10", "s11"};

const RvvCalc rvv_calcs[CALC_COUNT] = {
    [CALC_ADD] = {"add", true, true},
    [CALC_SUBTRACT] = {"sub"},
    [CALC_MULTIPLY] = {"mul", true},
    [CALC_DIVIDE] = {"div"},
    [CALC_REMAINDER] = {"rem"},
    [CALC_AND] = {"and", true, true},
    [CALC_OR] = {"or", true, true},
    [CALC_XOR] = {"xor", true, true},
    [CALC_SHIFT_LEFT] = {"sll", false, true},
    [CALC_SHIFT_RIGHT] = {"sra", false, true},
    [CALC_MAX] = {"max", true},
    [CALC_MIN] = {"min", true},
    [CALC_EQUAL] = {"eq", true, true},
    [CALC_UNEQUAL] = {"ne", true, true},
    [CALC_LESS] = {"lt"},
    [CALC_AT_LEAST] = {"ge"},
    [CALC_GREATER] = {"gt", false, true},
    [CALC_AT_MOST] = {"le", false, true},
    [CALC_NEGATE] = {"neg"},
    [CALC_ABS] = {"abs"},
    [CALC_SQRT] = {"sqrt"},
};

const char *rvv_register(Speller *s, Arg arg, const char *spare) {
    if (arg.kind == ARG_REGISTER)
        return arg.bank == BANK_WHOLE ? whole_names[arg.number]
               : arg.bank == BANK_REAL
                   ? riscv_register_name(REGISTER_F0 + (X_A0 + arg.number) % REGISTERS_PER_FILE)
                   : TEXT("v%d", arg.number);
    if (arg.kind != ARG_TEXT && !arg.whole)
        return "zero";
    PUT("li", "%s, %s", spare, whole_text(s, arg));
    return spare;
}

static void write_address(Speller *s, const char *into) {
    const Step *step = s->step;
    const char *first = step->a.kind ? "t6" : into;
    PUT("la", "%s, %s", first, address_text(s));
    if (step->a.kind)
        PUT("add", "%s, t6, %s", into, name_of(s, step->a));
}

const char *rvv_address(Speller *s) {
    if (s->step->is_pointed)
        return name_of(s, s->step->a);
    write_address(s, "t6");
    return "t6";
}

static char precision(ElementType type) {
    return "dswl"[type];
}

static void write_real_constant(Speller *s) {
    const Step *step = s->step;
    bool is_single = step->type == TYPE_FLOAT;
    uint64_t bits =
        is_single ? (uint32_t)float_bits((float)step->b.real) : double_bits(step->b.real);
    if (bits)
        PUT("li", "t6, 0x%" PRIx64, bits);
    s->comment = real_text(s, step->b.real, step->type);
    PUT(is_single ? "fmv.w.x" : "fmv.d.x", "%s, %s", name_of(s, step->d), bits ? "t6" : "zero");
}

static void write_move(Speller *s) {
    const Step *step = s->step;
    const char *d = name_of(s, step->d);
    if (step->b.kind == ARG_REAL)
        write_real_constant(s);
    else if (step->b.kind != ARG_REGISTER)
        PUT("li", "%s, %s", d, whole_text(s, step->b));
    else
        PUT(step->d.bank == BANK_REAL ? TEXT("fmv.%c", precision(step->type)) : "mv", "%s, %s", d,
            name_of(s, step->b));
}

static void write_whole_calc(Speller *s) {
    const Step *step = s->step;
    Calc calc = step->calc;
    Arg b = step->b;
    if (calc == CALC_SUBTRACT && fits_bits(b, 12)) {
        calc = CALC_ADD;
        b.whole = -b.whole;
    }
    bool is_bitwise = calc == CALC_AND || calc == CALC_OR || calc == CALC_XOR;
    bool is_immediate = fits_bits(b, 12) && rvv_calcs[calc].has_immediate;
    const char *second = is_immediate ? whole_text(s, b) : rvv_register(s, b, "t6");
    PUT(TEXT("%s%s%s", rvv_calcs[calc].stem, is_immediate ? "i" : "",
             step->type == TYPE_INT32 && !is_bitwise ? "w" : ""),
        "%s, %s, %s", name_of(s, step->d), name_of(s, step->a), second);
}

static void write_calc(Speller *s) {
    const Step *step = s->step;
    if (step->calc == CALC_CONVERT)
        PUT(TEXT("fcvt.%c.%c", precision(step->type), precision(step->from)), "%s, %s%s",
            name_of(s, step->d), name_of(s, step->a), type_is_real(step->type) ? "" : ", rtz");
    else if (!type_is_real(step->type))
        write_whole_calc(s);
    else
        PUT(TEXT("f%s.%c", rvv_calcs[step->calc].stem, precision(step->type)), "%s, %s%s",
            name_of(s, step->d), name_of(s, step->a),
            step->b.kind ? TEXT(", %s", name_of(s, step->b)) : "");
}

static void write_access(Speller *s) {
    const Step *step = s->step;
    const char *base = rvv_address(s);
    bool is_real = step->d.kind == ARG_REGISTER && step->d.bank == BANK_REAL;
    PUT(TEXT("%s%c%c", is_real ? "f" : "", step->kind == STEP_LOAD ? 'l' : 's',
             type_size(step->type) == 8 ? 'd' : 'w'),
        "%s, 0(%s)", name_of(s, step->d), base);
}

static void write_branch(Speller *s) {
    const Step *step = s->step;
    const char *a = name_of(s, step->a);
    const char *b = name_of(s, step->b);
    if (type_is_real(step->type)) {
        bool is_inverted = step->calc == CALC_UNEQUAL;
        PUT(TEXT("f%s.%c", is_inverted ? "eq" : rvv_calcs[step->calc].stem, precision(step->type)),
            "t6, %s, %s", a, b);
        PUT(step->sense != is_inverted ? "bnez" : "beqz", "t6, %s", step->label);
        return;
    }
    const char *test = rvv_calcs[step->sense ? step->calc : opposite_of(step->calc)].stem;
    if (step->b.kind == ARG_REGISTER)
        PUT(TEXT("b%s", test), "%s, %s, %s", a, b, step->label);
    else
        PUT(TEXT("b%sz", test), "%s, %s", a, step->label);
}

static void write_step(Speller *s) {
    if (has_vectors(s->step) || s->step->kind == STEP_TAKE_STRIP ||
        s->step->kind == STEP_CLEAR_MASK) {
        rvv_write_vector_step(s);
        return;
    }
    switch (s->step->kind) {
    case STEP_MOVE: write_move(s); break;
    case STEP_ADDRESS: write_address(s, name_of(s, s->step->d)); break;
    case STEP_CALC: write_calc(s); break;
    case STEP_LOAD:
    case STEP_STORE: write_access(s); break;
    case STEP_JUMP: PUT("j", "%s", s->step->label); break;
    case STEP_BRANCH: write_branch(s); break;
    default:
        PUT("li", "a0, 0");
        s->comment = "exit";
        PUT("li", "a7, 93");
        PUT("ecall", "%s", "");
    }
}

static void write_entry(Speller *s) {
    s->comment = "nothing sets gp";
    PUT(".option", "norelax");
    PUT(".globl", "_start");
    s->label = "_start";
}

static void repeat_values(Speller *s, const char *times, const Pattern *pattern, size_t count) {
    Buffer values = {0};
    for (size_t i = 0; i < count; i++) {
        buffer_add(&values, i ? ", " : "");
        element_print(&values, pattern->type, pattern_element(pattern, i));
    }
    PUT(".rept", "%s", times);
    PUT_DATA(pattern->type, arena_take(&s->arena, &values));
    PUT(".endr", "%s", "");
}

// GNU as counts only in integers, so reals repeat after a few.
static void write_array(Speller *s, ElementType type, const char *count, const Pattern *pattern) {
    enum { CYCLE = 8 };
    if (!pattern && type == TYPE_DOUBLE) {
        PUT(".zero", "%s*8", count);
    } else if (!pattern) {
        repeat_values(s, count, &(Pattern){(uint8_t)type, .period = 1}, 1);
    } else if (type_is_real(type)) {
        Pattern few = {(uint8_t)type, pattern->first, PATTERN_FRACTION / 2,
                       pattern->period % 5 + 3};
        repeat_values(s, TEXT("%s/%d", count, CYCLE), &few, CYCLE);
        repeat_values(s, TEXT("%s%%%d", count, CYCLE), &few, 1);
    } else {
        PUT(".set", ".Lk, 0");
        PUT(".rept", "%s", count);
        PUT(data_directive(type_size(type), false), ".Lk %% %u%s", pattern->period,
            pattern->first ? TEXT(" + %" PRId64, pattern->first) : "");
        PUT(".set", ".Lk, .Lk + 1");
        PUT(".endr", "%s", "");
    }
}

static bool reserves(const char *label) {
    return riscv_register_named(label, strlen(label)) != REGISTER_SINK ||
           strcmp(label, "_start") == 0 || strcmp(label, "tohost") == 0;
}

const LoopNotation rvv_notation = {"rvv",
                                   &riscv_front_end,
                                   "#",
                                   {{0, COUNT_OF(whole_names)}, {0, 32}, {1, 30}},
                                   write_step,
                                   .write_entry = write_entry,
                                   .write_array = write_array,
                                   .reserves = reserves,
                                   .is_modern = true};
