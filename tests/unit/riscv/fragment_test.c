// Bare RISC-V functions get arguments that suit their use, and then do n elements' work.
#include "tests/support/harness.h"

enum { N = 200 };

static const char *const role_names[INPUT_ROLE_COUNT] = {"",        "count",  "inner",   "start",
                                                         "end",     "stride", "row",     "offset",
                                                         "indices", "string", "pointers"};

// As "a0=200:count a1[d8]", in the inputs' order. An array's own register is left out.
static void summarise(const Image *image, Buffer *out) {
    const char *array = "";
    array_each (input, &image->inputs) {
        if (strcmp(input->name, array) == 0 || strcmp(input->name, "sp") == 0)
            continue;
        buffer_printf(out, "%s%s", out->length ? " " : "", input->name);
        bool is_real = type_is_real(input->pattern.type);
        bool is_array = input->size && !input->is_scalar;
        if (is_array || is_real || register_is_v(input->target))
            buffer_printf(out, is_array ? "[%c%u]" : "(%c%u)", is_real ? 'f' : 'i',
                          pattern_size(&input->pattern));
        else if (input->role != INPUT_END)
            buffer_printf(out, "=%d", (int)input->pattern.first);
        buffer_printf(out, "%s%s", input->role ? ":" : "", role_names[input->role]);
        array = is_array ? input->name : "";
    }
}

#define STRIP(width) "f: vsetvli t0, a0, e" #width ", m1, ta, ma\n"
#define AGAIN "\n sub a0, a0, t0\n bnez a0, f\n ret"

static const struct {
    const char *source, *inputs;
    uint64_t flops;
} functions[] = {
    {STRIP(32) "vle32.v v1, (a1)\n vfmul.vf v1, v1, fa0\n vse32.v v1, (a2)" AGAIN,
     "a0=200:count a1[f4] a2[f4] fa0(f4)", N},
    {STRIP(16) "vle16.v v1, (a1)\n vadd.vx v1, v1, a2\n vse16.v v1, (a1)" AGAIN,
     "a0=200:count a1[i2] a2=2", 0},
    {STRIP(
         64) "vlse64.v v1, (a1), a2\n vfadd.vv v1, v1, v1\n mul t1, t0, a2\n add a1, a1, t1" AGAIN,
     "a0=200:count a1[f8] a2=8:stride", N},
    {STRIP(32) "vle32.v v1, (a1)\n vluxei32.v v2, (a2), v1\n vfadd.vv v2, v2, v2" AGAIN,
     "a0=200:count a1[i4]:indices a2[f4]", N},
    {STRIP(64) "la t1, X\n vle64.v v1, (t1)\n fld ft0, scale, t2\n vfmul.vf v1, v1, ft0" AGAIN,
     "a0=200:count X[f8] scale[f8]", N},
    // A count of bytes is added to a pointer, and either could be the array.
    {"f: add t0, a0, a1\n1: sb zero, -1(t0)\n addi t0, t0, -1\n bne t0, a1, 1b\n ret",
     "a0=200:count a1[i1]", 0},
    {"f: fld ft0, 0(a0)\n fadd.d fa0, fa0, ft0\n addi a0, a0, 8\n bltu a0, a1, f\n ret",
     "a0[f8] a1:end fa0(f8)", N},
    {"f: fadd.d fa0, fa0, fa0\n addi a0, a0, 1\n blt a0, a1, f\n ret",
     "a0=0:start a1=200:count fa0(f8)", N},
    {"f: lbu t0, 0(a0)\n fadd.d fa0, fa0, fa0\n addi a0, a0, 1\n bnez t0, f\n ret",
     "a0[i1]:string fa0(f8)", N + 1},
    {STRIP(8) "vle8ff.v v1, (a1)\n csrr t0, vl\n vse8.v v1, (a2)\n add a1, a1, t0\n"
              "add a2, a2, t0" AGAIN,
     "a0=200:count a1[i1] a2[i1]", 0},
    // Through the stack, a call, a struct and the ninth argument.
    {"f: addi sp, sp, -32\n sd ra, 0(sp)\n sd a0, 8(sp)\n sd a1, 16(sp)\n ld a1, 8(sp)\n"
     "ld a0, 16(sp)\n call g\n ld ra, 0(sp)\n addi sp, sp, 32\n ret\n"
     "g: flw ft0, 0(a0)\n fadd.s ft0, ft0, ft0\n addi a0, a0, 4\n addi a1, a1, -1\n bnez a1, g\n "
     "ret",
     "a0=200:count a1[f4]", N},
    {"f: lw t0, 0(a0)\n ld t1, 8(a0)\n1: fld ft0, 0(t1)\n fadd.d ft0, ft0, ft0\n addi t1, t1, 8\n"
     "addi t0, t0, -1\n bnez t0, 1b\n ret",
     "a0[i4] 0(a0)=200:count 8(a0)[f8]", N},
    {"f: ld t0, 0(sp)\n1: fadd.s fa0, fa0, fa0\n addi t0, t0, -1\n bnez t0, 1b\n ret",
     "fa0(f4) arg9=200:count", N},
    {"f: slli a3, a3, 2\n1: mv t1, a2\n mv t2, a1\n2: vsetvli t0, t2, e32, m1, ta, ma\n"
     "vle32.v v1, (t1)\n vfadd.vv v1, v1, v1\n sub t2, t2, t0\n slli t0, t0, 2\n add t1, t1, t0\n"
     "bnez t2, 2b\n add a2, a2, a3\n addi a0, a0, -1\n bnez a0, 1b\n ret",
     "a0=200:count a1=200:count a2[f4] a3=200:row", (uint64_t)N *N},
    {"f: lga t1, N\n lw t0, 0(t1)\n1: fadd.s fa0, fa0, fa0\n addi t0, t0, -1\n bnez t0, 1b\n ret",
     "fa0(f4) N[i4] 0(N)=200:count", N},
    // Loose lines are strip-mined.
    {"vle32.v v1, (a0)\n vfmul.vf v2, v1, fa0\n vfadd.vv v2, v2, v3\n vse32.v v2, (a1)",
     "a0[f4] a1[f4] fa0(f4) v3(f4)", 2 * (uint64_t)N},
    {"la t0, X\n vle64.v v1, (t0)\n vfadd.vv v1, v1, v1", "X[f8]", N},
};

TEST_EACH(arguments_follow_from_their_use, COUNT_OF(functions)) {
    Run *run = run_source(functions[_i].source, "pipeline asm.dialect=riscv", N);
    Buffer inputs = {0};
    summarise(&run->image, &inputs);
    ck_assert_str_eq(buffer_text(&inputs), functions[_i].inputs);
    ck_assert_int_eq(run->result->status, STATUS_HALTED);
    ck_assert_uint_eq(run->result->diagnostics.list.count, 0);
    ck_assert_uint_eq(run->result->flops, functions[_i].flops);
    buffer_free(&inputs);
    run_free(run);
}

static uint64_t element_of(const Run *run, const char *name, size_t index, bool is_initial) {
    array_each (input, &run->image.inputs) {
        uint64_t bits = 0;
        size_t size = pattern_size(&input->pattern);
        if (!input->size || strcmp(input->name, name) != 0)
            continue;
        ck_assert(machine_read(run->machine, 0, input->address + index * size, &bits, size));
        return is_initial ? pattern_element(&input->pattern, index) : bits;
    }
    ck_abort_msg("there is no array %s", name);
}

// Short of a vector loop, with a remainder, and without one.
TEST_EACH(a_compilers_function_covers_exactly_n_elements, 3) {
    size_t n = (size_t[]){5, 300, 512}[_i];
    Run *run = run_file("programs/riscv/smooth.s", "pipeline", (int64_t)n);
    for (size_t i = 0; i < n; i++)
        ck_assert_float_eq(as_float(element_of(run, "a2", i, false)),
                           (as_float(element_of(run, "a1", i, false)) +
                            as_float(element_of(run, "a1", i + 1, false)) +
                            as_float(element_of(run, "a1", i + 2, false))) /
                               4);
    ck_assert_uint_eq(element_of(run, "a2", n, false), element_of(run, "a2", n, true));
    run_free(run);
}

TEST(a_string_has_n_letters) {
    Run *run = run_file("programs/riscv/upcase.s", "saturn", N);
    for (size_t i = 0; i < N; i++)
        ck_assert_uint_eq(element_of(run, "a0", i, false), 'A' + i % 26);
    ck_assert_uint_eq(element_of(run, "a0", N, false), 0);
    run_free(run);
}

TEST(the_widening_dot_product) {
    Run *run = run_file("programs/riscv/dot.s", "saturn", N + 1);
    uint64_t sum = 0;
    for (size_t i = 0; i <= N; i++)
        sum += element_of(run, "a1", i, true) * element_of(run, "a2", i, true);
    ck_assert_uint_eq(machine_register(run->machine, 0, 10, 0), sum);
    run_free(run);
}

TEST(the_masked_division) {
    Run *run = run_file("programs/riscv/masked.s", "saturn", N);
    for (size_t i = 0; i < N; i++) {
        float x = as_float(element_of(run, "a1", i, true));
        float y = as_float(element_of(run, "a2", i, true));
        ck_assert_float_eq(as_float(element_of(run, "a1", i, false)), x > y ? x / y : x);
    }
    run_free(run);
}

TEST_EACH(loose_lines_take_the_cycles_of_the_books_listing, 2) {
    const char *machine = _i ? "textbook short_strip=last" : "textbook";
    ck_assert_int_eq(
        cycles_of("vle64.v v1, (a0)\n vfmul.vf v2, v1, fa0\n vle64.v v3, (a1)\n"
                  "vfadd.vv v4, v2, v3\n vse64.v v4, (a1)",
                  machine, N),
        cycles_of("LV V1,Rx\nMULVS.D V2,V1,F0\nLV V3,Ry\nADDV V4,V2,V3\nSV V4,Ry", machine, N));
}
