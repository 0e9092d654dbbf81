// The vector steps of the `rvv` notation. A value takes one register. In a loop that has 64-bit
// elements too, 32-bit ones fill half of it, so that every vtype of a strip has the same length.
#include "asm/loops/riscv/spelling.h"

#include <inttypes.h>

typedef struct {
    unsigned first_size;
    bool has_wide, has_mask;
} Survey;

// Of the strip that the step is in.
static Survey survey_strip(const Speller *s) {
    const Step *step = s->step;
    while (step->kind != STEP_TAKE_STRIP)
        step--;
    Survey survey = {0};
    for (step++; step <= array_last(&s->code.steps) && step->kind != STEP_TAKE_STRIP; step++) {
        if (!has_vectors(step))
            continue;
        bool is_indexed = is_vector_arg(step->b) && step->label;
        survey.first_size = survey.first_size ? survey.first_size : type_size(step->type);
        survey.has_wide |= type_size(step->type) == 8 || is_indexed || step->calc == CALC_CONVERT;
        survey.has_mask |= step->kind == STEP_COMPARE;
    }
    return survey;
}

// A merge reads elements that no step has written, so a strip with a mask leaves all undisturbed.
static void set_vtype(Speller *s, const char *length, const char *wanted, unsigned size) {
    Survey survey = survey_strip(s);
    s->element_size = size = size ? size : survey.first_size ? survey.first_size : 8;
    PUT("vsetvli", "%s, %s, e%u, %s, %s", length, wanted, size * 8,
        size == 4 && survey.has_wide ? "mf2" : "m1", survey.has_mask ? "tu, mu" : "ta, ma");
}

static void use_step_width(Speller *s) {
    if (s->element_size == type_size(s->step->type))
        return;
    const char *comment = s->comment;
    s->comment = NULL;
    set_vtype(s, "zero", "zero", type_size(s->step->type));
    s->comment = comment;
}

static void take_strip(Speller *s) {
    const Program *program = s->program;
    const char *left = name_of(s, s->step->b);
    if (program->is_for_one_mvl) {
        s->comment = "longer strips would break a dependence";
        PUT("li", "t6, %u", program->options->mvl);
        PUT("bge", "%s, t6, 1f", left);
        PUT("mv", "t6, %s", left);
        s->label = "1";
        left = "t6";
    }
    set_vtype(s, name_of(s, s->step->d), left, 0);
}

static const char *mask(const Speller *s) {
    return s->is_masked ? ", v0.t" : "";
}

// The letter that ends a mnemonic, and the operand.
typedef struct {
    char form;
    const char *text;
} Second;

static Second second(Speller *s, Arg arg, bool has_immediate) {
    if (has_immediate && fits_bits(arg, 5))
        return (Second){'i', TEXT("%" PRId64, arg.whole)};
    return (Second){"xfv"[arg.kind == ARG_REGISTER ? arg.bank : BANK_WHOLE], name_of(s, arg)};
}

static void fill(Speller *s, const char *d, Arg value) {
    Second b = second(s, value, true);
    PUT(TEXT("v%smv.v.%c", b.form == 'f' ? "f" : "", b.form), "%s, %s", d, b.text);
}

static void write_move(Speller *s) {
    const char *d = name_of(s, s->step->d);
    if (!s->is_masked) {
        fill(s, d, s->step->b);
        return;
    }
    Second b = second(s, s->step->b, true);
    PUT(TEXT("v%smerge.v%cm", b.form == 'f' ? "f" : "", b.form), "%s, %s, %s, v0", d, d, b.text);
}

// A result may not overlap a source that is half a register.
static void write_conversion(Speller *s) {
    const Step *step = s->step;
    const char *d = name_of(s, step->d);
    const char *a = name_of(s, step->a);
    if (step->type == TYPE_INT32) {
        PUT("vnsrl.wi", "%s, %s, 0%s", d, a, mask(s));
        return;
    }
    bool overlaps = same_register(step->d, step->a);
    if (overlaps)
        PUT("vmv1r.v", "v31, %s", a);
    PUT("vsext.vf2", "%s, %s%s", d, overlaps ? "v31" : a, mask(s));
}

static void write_calc(Speller *s) {
    const Step *step = s->step;
    const char *kind = type_is_real(step->type) ? "f" : "";
    const char *stem = rvv_calcs[step->calc].stem;
    const char *d = name_of(s, step->d);
    if (!step->b.kind) {
        PUT(TEXT("vf%s.v", stem), "%s, %s%s", d, name_of(s, step->a), mask(s));
        return;
    }
    bool reverses = !is_vector_arg(step->a) &&
                    (step->calc == CALC_SUBTRACT || (step->calc == CALC_DIVIDE && *kind));
    bool swaps = reverses || (!is_vector_arg(step->a) && rvv_calcs[step->calc].commutes);
    Arg a = swaps ? step->b : step->a;
    Arg b = swaps ? step->a : step->b;
    if (!is_vector_arg(a))
        fill(s, "v31", a);
    Second other = second(s, b, rvv_calcs[step->calc].has_immediate || reverses);
    PUT(TEXT("v%s%s%s.v%c", kind, reverses ? "r" : "", stem, other.form), "%s, %s, %s%s", d,
        is_vector_arg(a) ? name_of(s, a) : "v31", other.text, mask(s));
}

// Integers have no `>=` of a scalar, and nothing has `>` or `>=` of a vector but by swapping.
static void write_compare(Speller *s) {
    const Step *step = s->step;
    bool is_real = type_is_real(step->type);
    bool swaps =
        is_vector_arg(step->b) && (step->calc == CALC_GREATER || step->calc == CALC_AT_LEAST);
    bool inverts = !is_real && !swaps && step->calc == CALC_AT_LEAST;
    Calc calc = swaps ? mirror_of(step->calc) : inverts ? CALC_LESS : step->calc;
    Second b = second(s, swaps ? step->a : step->b, rvv_calcs[calc].has_immediate);
    PUT(TEXT("vm%c%s.v%c", is_real ? 'f' : 's', rvv_calcs[calc].stem, b.form), "v0, %s, %s",
        name_of(s, swaps ? step->b : step->a), b.text);
    if (inverts)
        PUT("vmnot.m", "v0, v0");
    s->is_masked = true;
}

static void write_access(Speller *s) {
    const Step *step = s->step;
    const char *base = rvv_address(s);
    bool loads = step->kind == STEP_LOAD;
    unsigned bits = 8 * type_size(step->type);
    // A scatter keeps its order, so that the last of equal indices wins.
    const char *mnemonic = is_vector_arg(step->b) ? (loads ? "vluxei64.v" : "vsoxei64.v")
                                                  : TEXT("v%c%se%u.v", loads ? 'l' : 's',
                                                         step->b.kind ? "s" : "", bits);
    PUT(mnemonic, "%s, (%s)%s%s", name_of(s, step->d), base,
        step->b.kind ? TEXT(", %s", name_of(s, step->b)) : "", mask(s));
}

static void write_count(Speller *s) {
    const char *d = name_of(s, s->step->d);
    PUT("vid.v", "%s", d);
    if (s->step->b.whole != 1)
        PUT("vmul.vx", "%s, %s, %s", d, d, name_of(s, s->step->b));
}

// The greatest and the least start from the vector's own first element.
static void write_reduction(Speller *s) {
    const Step *step = s->step;
    bool is_real = type_is_real(step->type);
    bool sums = step->calc == CALC_ADD;
    const char *a = name_of(s, step->a);
    if (sums)
        PUT("vmv.s.x", "v31, zero");
    PUT(TEXT("v%sred%s.vs", is_real ? "f" : "",
             sums ? (is_real ? "usum" : "sum") : rvv_calcs[step->calc].stem),
        "v31, %s, %s%s", a, sums ? "v31" : a, mask(s));
    PUT(is_real ? "vfmv.f.s" : "vmv.x.s", "%s, v31", name_of(s, step->d));
}

void rvv_write_vector_step(Speller *s) {
    if (has_vectors(s->step))
        use_step_width(s);
    switch (s->step->kind) {
    case STEP_TAKE_STRIP: take_strip(s); break;
    case STEP_CLEAR_MASK: s->is_masked = false; break;
    case STEP_MOVE: write_move(s); break;
    case STEP_CALC: (s->step->calc == CALC_CONVERT ? write_conversion : write_calc)(s); break;
    case STEP_COMPARE: write_compare(s); break;
    case STEP_COUNT_UP: write_count(s); break;
    case STEP_REDUCE: write_reduction(s); break;
    default: write_access(s); break;
    }
}
