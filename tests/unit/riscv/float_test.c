// RISC-V's floating point at its edges. The results and flags are those that QEMU gives.
#include "tests/support/harness.h"

#include <inttypes.h>

#define ONE 0x3ff0000000000000U
#define TWO 0x4000000000000000U
#define THREE 0x4008000000000000U
#define HALF_ULP 0x3ca0000000000000U
#define LEAST_NORMAL 0x0010000000000000U
#define GREATEST 0x7fefffffffffffffU
#define INFINITE 0x7ff0000000000000U
#define QUIET 0x7ff8000000000000U
#define SIGNALLING 0x7ff0000000000001U
#define MINUS 0x8000000000000000U
#define BOX 0xffffffff00000000U

#define E32 "vsetivli x0, 1, e32, m1, tu, mu; "
#define E16 "vsetivli x0, 1, e16, m1, tu, mu; "

enum { NX = 1, UF = 2, OF = 4, DZ = 8, NV = 16 };

// The sources are in a1 to a3, in f1 to f3, and in v2, v4 and v6. The mask is clear.
typedef struct {
    const char *code;
    uint64_t sources[3], result;
    int64_t flags;
} Case;

static const Case cases[] = {
    // Rounding.
    {"fadd.d f0, f1, f2, rne", {ONE, HALF_ULP}, ONE, NX},
    {"fadd.d f0, f1, f2, rmm", {ONE, HALF_ULP}, 0x3ff0000000000001, NX},
    {"fsrmi 3; fadd.d f0, f1, f2", {ONE, 1}, 0x3ff0000000000001, NX},
    {"fsub.d f0, f1, f2, rdn", {ONE, ONE}, MINUS, 0},
    {"fmul.d f0, f1, f2, rtz", {GREATEST, TWO}, GREATEST, NX | OF},
    {"fmul.d f0, f1, f2", {GREATEST, TWO}, INFINITE, NX | OF},
    {"fdiv.d f0, f1, f2", {ONE, THREE}, 0x3fd5555555555555, NX},
    {"fdiv.d f0, f1, f2", {MINUS | ONE, 0}, 0xfff0000000000000, DZ},
    {"fsqrt.d f0, f1", {MINUS}, MINUS, 0},
    {"fsqrt.d f0, f1", {MINUS | 1}, QUIET, NV},
    // Both give the least normal, but only the second is tiny after rounding.
    {"fmul.d f0, f1, f2", {ONE + 1, LEAST_NORMAL - 1}, LEAST_NORMAL, NX},
    {"fmul.d f0, f1, f2", {ONE - 1, LEAST_NORMAL}, LEAST_NORMAL, NX | UF},
    // Fused.
    {"fmsub.d f0, f1, f2, f3", {ONE + 1, ONE + 1, ONE + 2}, 0x3970000000000000, 0},
    {"fmsub.d f0, f1, f2, f3", {GREATEST, TWO, GREATEST}, GREATEST, 0},
    {"fnmadd.d f0, f1, f2, f3", {ONE, ONE, MINUS | ONE}, 0, 0},
    {"fnmsub.d f0, f1, f2, f3", {TWO, TWO, ONE}, 0xc008000000000000, 0},
    {"fmadd.d f0, f1, f2, f3", {INFINITE, 0, QUIET}, QUIET, NV},
    // NaNs and boxes.
    {"fadd.d f0, f1, f2", {MINUS | QUIET | 5, ONE}, QUIET, 0},
    {"fadd.s f0, f1, f2", {0x3f800000, BOX}, BOX | 0x7fc00000, 0},
    {"fsgnjn.s f0, f1, f1", {0x3f800000}, BOX | 0xffc00000, 0},
    {"fsgnjx.d f0, f1, f2", {SIGNALLING, MINUS}, 0xfff0000000000001, 0},
    {"fmin.d f0, f1, f2", {SIGNALLING, TWO}, TWO, NV},
    {"fmin.d f0, f1, f2", {0, MINUS}, MINUS, 0},
    {"fmax.d f0, f1, f2", {MINUS | TWO, MINUS | ONE}, 0xbff0000000000000, 0},
    {"feq.d a0, f1, f2", {QUIET, QUIET}, 0, 0},
    {"fle.d a0, f1, f2", {QUIET, ONE}, 0, NV},
    {"fle.d a0, f1, f2", {0, MINUS}, 1, 0},
    {"fclass.d a0, f1", {MINUS | 1}, 4, 0},
    {"fclass.s a0, f1", {0}, 0x200, 0},
    // Conversions.
    {"fcvt.w.d a0, f1", {MINUS | QUIET}, 0x7fffffff, NV},
    {"fcvt.wu.d a0, f1", {INFINITE}, 0xffffffffffffffff, NV},
    {"fcvt.wu.d a0, f1, rtz", {MINUS | (ONE - 1)}, 0, NX},
    {"fcvt.lu.d a0, f1", {MINUS | ONE}, 0, NV},
    {"fcvt.l.d a0, f1", {0xc3e0000000000000}, MINUS, 0},
    {"fcvt.w.s a0, f1", {BOX | 0x40200000}, 2, NX},
    {"fcvt.w.s a0, f1, rmm", {BOX | 0x40200000}, 3, NX},
    {"fcvt.s.lu f0, a1", {BOX}, BOX | 0x5f800000, NX},
    {"fcvt.d.w f0, a1", {0xffffffff}, 0xbff0000000000000, 0},
    {"fcvt.s.d f0, f1", {GREATEST}, BOX | 0x7f800000, NX | OF},
    {"fcvt.d.s f0, f1", {BOX | 0x7f800001}, QUIET, NV},
    // Vectors.
    {"vfrsub.vf v6, v2, f2", {ONE, THREE}, TWO, 0},
    {"vfrdiv.vf v6, v2, f2", {THREE, ONE}, 0x3fd5555555555555, NX},
    {"vfdiv.vv v6, v2, v4", {THREE, TWO}, 0x3ff8000000000000, 0},
    {"vfnmsub.vv v6, v2, v4", {TWO, ONE, THREE}, 0xc014000000000000, 0},
    {"vfmsac.vf v6, f1, v4", {TWO, THREE, ONE}, 0x4014000000000000, 0},
    {"vfmacc.vf v6, f1, v4", {HALF_ULP, THREE, ONE}, 0x3ff0000000000002, NX},
    {"vfdiv.vv v6, v2, v4, v0.t", {ONE, 0, TWO}, TWO, 0},
    {"vfadd.vv v6, v2, v4, v0.t", {ONE, TWO, ONE}, ONE, 0},
    {"vmfne.vv v6, v2, v4", {QUIET, QUIET}, 1, 0},
    {"vmfge.vf v6, v2, f2", {QUIET, ONE}, 0, NV},
    {"vfredosum.vs v6, v2, v4", {ONE, HALF_ULP}, ONE, NX},
    {"vfredusum.vs v6, v2, v4, v0.t", {ONE, SIGNALLING}, SIGNALLING, 0},
    {"vfrec7.v v6, v2", {THREE}, 0x3fd5400000000000, 0},
    {"vfrec7.v v6, v2", {GREATEST}, 0x4000000000000, 0},
    {"vfrec7.v v6, v2", {1}, INFINITE, NX | OF},
    {"vfrsqrt7.v v6, v2", {TWO}, 0x3fe6800000000000, 0},
    {"vfrsqrt7.v v6, v2", {1}, 0x617fe00000000000, 0},
    {E32 "vfadd.vf v6, v2, f2", {0x3f800000, 0x3f800000}, 0x7fc00000, 0},
    {E32 "vfwmacc.vv v6, v2, v4", {0x3f800001, 0x3f800001, ONE}, 0x4000000020000020, 0},
    {E32 "vfwsub.wv v6, v2, v4", {ONE, 0x7f800001}, QUIET, NV},
    {E32 "vfncvt.rod.f.f.w v6, v2", {ONE + 1}, 0x3f800001, NX},
    {E32 "vfncvt.rod.f.f.w v6, v2", {GREATEST}, 0x7f7fffff, NX | OF},
    {E16 "vfncvt.x.f.w v6, v2", {0xc7000100}, 0x8000, NV},
    {E16 "vfwcvt.f.x.v v6, v2", {0x8000}, 0xc7000000, 0},
};

static Run *run_code(const char *code, const uint64_t *sources) {
    Buffer source = {0};
    buffer_add(&source, ".data\nout: .dword 0, 0\n.text\n.globl _start\n_start:\n"
                        "vsetivli x0, 1, e64, m1, tu, mu\nvmv.v.i v0, 0\n");
    for (int i = 1; i <= 3; i++)
        buffer_printf(&source, "li a%d, 0x%" PRIx64 "\nfmv.d.x f%d, a%d\nvmv.s.x v%d, a%d\n", i,
                      sources[i - 1], i, i, 2 * i, i);
    buffer_printf(&source,
                  "%s\n%s\nfrflags a1\nla t0, out\nsd a0, 0(t0)\nsd a1, 8(t0)\n"
                  "li a0, 0\nli a7, 93\necall\n",
                  code,
                  strstr(code, "v6")   ? "vsetivli x0, 1, e64, m1, tu, mu\nvmv.x.s a0, v6"
                  : strstr(code, "a0") ? ""
                                       : "fmv.x.d a0, f0");
    Run *run = run_source(source.data, "textbook", OWN_LENGTH);
    buffer_free(&source);
    return run;
}

TEST(edges_give_their_bits_and_flags) {
    for (const Case *row = cases; row < cases + COUNT_OF(cases); row++) {
        Run *run = run_code(row->code, row->sources);
        ck_assert_msg(run->result->status == STATUS_HALTED, "%s stops", row->code);
        uint64_t result = (uint64_t)int64_at(run, "out", 0);
        int64_t flags = int64_at(run, "out", 1);
        ck_assert_msg(result == row->result && flags == row->flags,
                      "%s gives %" PRIx64 " with flags %" PRIx64, row->code, result, flags);
        run_free(run);
    }
}

TEST(a_reserved_rounding_mode_is_a_fault) {
    static const char *const rows[][2] = {
        {"fsrmi 5; fadd.d f0, f1, f2", "frm holds 5"},
        {"fsrmi 7; vfmacc.vv v6, v2, v4", "frm holds 7"},
        {"fsrmi 6; vfsgnj.vv v6, v2, v4", "frm holds 6"},
        {"fsrmi 6; vfredusum.vs v6, v2, v4", "frm holds 6"},
        {".word 0x0220d053", "its rounding mode, 5, is reserved"},
        {"fsrmi 5; fadd.d f0, f1, f2, rne; fmax.d f0, f1, f2", NULL},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        Run *run = run_code(rows[i][0], (uint64_t[3]){0});
        ck_assert_int_eq(run->result->status, rows[i][1] ? STATUS_FAULT : STATUS_HALTED);
        if (rows[i][1])
            ck_assert_ptr_nonnull(
                strstr(run->result->diagnostics.list.items[0].message, rows[i][1]));
        run_free(run);
    }
}

#define FIVE "vsetivli x0, 5, e64, m2, tu, mu; "

TEST(flops_are_active_elements_and_a_fused_one_is_two) {
    static const struct {
        const char *code;
        uint64_t flops;
    } rows[] = {
        {"fadd.s f0, f1, f2", 1},
        {"fnmadd.d f0, f0, f0, f0", 2},
        {"fsqrt.d f0, f1; fmin.d f0, f1, f2; fcvt.s.d f0, f1", 0},
        {FIVE "vfmacc.vf v6, f1, v2", 10},
        {FIVE "vfdiv.vv v6, v2, v4", 5},
        {FIVE "vfredosum.vs v6, v2, v4", 5},
        {"vmv.v.i v0, 5; " FIVE "vfmul.vv v6, v2, v4, v0.t", 2},
        {FIVE "vfmax.vv v6, v2, v4; vfsqrt.v v6, v2; vfsgnj.vv v6, v2, v4", 0},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        Run *run = run_code(rows[i].code, (uint64_t[]){ONE, TWO, THREE});
        ck_assert_int_eq(run->result->status, STATUS_HALTED);
        ck_assert_uint_eq(run->result->flops, rows[i].flops);
        run_free(run);
    }
}
