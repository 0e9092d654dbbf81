// Warnings about RISC-V's agnostic elements.
#include "tests/support/harness.h"

// A register has four elements of 32 bits.
#define TWO "vsetivli x0, 2, e32, m1, ta, ma; "
#define ALL "vsetivli x0, 4, e32, m1, ta, ma; "
#define KEEPING "vsetivli x0, 4, e32, m1, tu, mu; "
#define STORE "vse32.v v1, (a1)"

// `first` is line 2 and `then` line 3, which runs twice. v0 masks off element 1.
static Run *run_lines(const char *first, const char *then) {
    Buffer source = {0};
    buffer_printf(&source,
                  ".data; room: .zero 256; .text; _start: la a1, room; li s1, 2; " ALL
                  "vmv.v.i v0, 13; vid.v v2\n%s\n1: %s\n"
                  "addi s1, s1, -1; bnez s1, 1b; li a0, 0; li a7, 93; ecall\n",
                  first, then);
    Run *run = run_source(source.data, "textbook vlen=128", OWN_LENGTH);
    buffer_free(&source);
    return run;
}

static const struct {
    const char *first, *then, *message, *hint;
} uses[] = {
    {TWO "vadd.vi v1, v2, 1", ALL STORE,
     "this stores element 2 of v1, which depends on a tail element that the vadd.vi on line 2 left "
     "agnostic",
     "`tu`"},
    {"vadd.vi v1, v2, 1, v0.t", STORE,
     "element 1 of v1, which depends on a masked-off element that the vadd.vi on line 2", "`mu`"},
    {"vle32.v v1, (a1), v0.t", STORE, "masked-off element that the vle32.v", "`mu`"},
    {TWO "vmv.v.i v3, 1", ALL "vmul.vv v4, v3, v2; vmv1r.v v1, v4; " STORE, "the vmv.v.i", "`tu`"},
    {TWO "vmv.v.i v3, 1", ALL "vredsum.vs v4, v3, v2; vmv.x.s a0, v4", "this sets a0", "`tu`"},
    {TWO "vfadd.vv v3, v2, v2", ALL "vfredosum.vs v4, v3, v2; vfmv.f.s fa0, v4", "sets fa0",
     "`tu`"},
    {TWO "vmv.v.i v3, 1", "vslidedown.vi v1, v3, 1; " STORE, "stores element 1", "`tu`"},
    {TWO "vmv.v.i v3, 0", ALL "vluxei32.v v1, (a1), v3; " STORE, "address from element 2 of v3",
     "`tu`"},
    {"vredsum.vs v1, v2, v2", STORE, "element 1 of v1, which depends on a tail", "`tu`"},
    {"vcompress.vm v1, v2, v0", STORE, "element 3 of v1, which depends on a tail", "`tu`"},
    {"vsetivli x0, 2, e32, mf2, ta, ma; vid.v v1", ALL STORE, "the vid.v", "`tu`"},
    {"vsetivli x0, 5, e32, m2, ta, ma; vid.v v4", ALL "vsseg2e32.v v4, (a1)", "element 1 of v5",
     "`tu`"},
    {"vsetivli x0, 2, e32, m1, tu, mu; vmseq.vi v3, v2, 1", ALL "vcpop.m a0, v3", "the vmseq.vi",
     "even under `tu`"},
    {TWO "vmseq.vi v0, v2, 1", ALL STORE ", v0.t", "is masked by element 2 of v0", "a mask's"},
    {TWO "vmseq.vi v0, v2, 1", ALL "vmerge.vim v1, v2, 9, v0; " STORE, "the vmseq.vi", "a mask's"},
    {"vmseq.vi v3, v2, 1", "vsetivli x0, 9, e8, m1, ta, ma; vsm.v v3, (a1)", "byte 1", "a mask's"},
    // The same store stands on both lines.
    {STORE "; vmv.s.x v1, x0", STORE, "the vmv.s.x on line 2", "`tu`"},
    // What is kept stays agnostic.
    {TWO "vid.v v1", "vsetivli x0, 3, e32, m1, tu, mu; vmv.v.i v1, 3; " ALL STORE,
     "element 3 of v1, which depends on a tail element that the vid.v", "`tu`"},
    {"vmv.s.x v1, x0", KEEPING "vadd.vi v1, v2, 1, v0.t; " STORE, "the vmv.s.x", "`tu`"},
};

TEST_EACH(a_use_gets_one_warning, COUNT_OF(uses)) {
    Run *run = run_lines(uses[_i].first, uses[_i].then);
    const Diagnostics *diagnostics = &run->result->diagnostics;
    ck_assert_int_eq(diagnostics->list.count, 1);
    const Diagnostic *warning = diagnostics->list.items;
    ck_assert_int_eq(warning->severity, SEVERITY_WARNING);
    ck_assert_int_eq(warning->line, 3);
    ck_assert_msg(strstr(warning->message, uses[_i].message), "%s", warning->message);
    ck_assert_msg(strstr(warning->hint, uses[_i].hint), "%s", warning->hint);
    run_free(run);
}

static const struct {
    const char *first, *then;
} idioms[] = {
    {"vsetivli x0, 2, e32, m1, tu, ma; vid.v v1", ALL STORE},
    {KEEPING "vid.v v1, v0.t", STORE},
    {"vid.v v1, v0.t", "vadd.vi v1, v1, 1; " STORE ", v0.t"},
    {"vid.v v3, v0.t", "vmerge.vvm v1, v2, v3, v0; " STORE},
    {"vid.v v3, v0.t", "vredsum.vs v1, v3, v2, v0.t; vmv.x.s a0, v1"},
    {"vid.v v3, v0.t", ALL "vcompress.vm v1, v3, v0; vsetivli x0, 3, e32, m1, ta, ma; " STORE},
    {"vsll.vi v3, v2, 2, v0.t", "vluxei32.v v1, (a1), v3, v0.t; " STORE ", v0.t"},
    {"vmseq.vi v3, v2, 0, v0.t", "vmand.mm v0, v0, v3; " STORE ", v0.t"},
    {TWO "vid.v v1", ALL "vxor.vv v1, v1, v1; " STORE},
    {TWO "vid.v v1", ALL "vand.vi v1, v1, 0; " STORE},
    {TWO "vid.v v1", ALL "vadd.vv v3, v1, v1; " TWO "vse32.v v3, (a1)"},
    {TWO "vid.v v1; vid.v v3", ALL "vslideup.vi v1, v3, 2; " STORE},
    {TWO "vid.v v3", ALL "vrgather.vi v1, v3, 1; " STORE},
    {TWO "vid.v v1", "vs1r.v v1, (a1); vl1r.v v1, (a1); " STORE},
    {"vsetivli x0, 0, e32, m1, ta, ma; vid.v v1; vmclr.m v1", ALL STORE},
    {"vmseq.vi v3, v2, 1", "vmv.x.s a0, v3; vsm.v v3, (a1)"},
    {"vmseq.vi v3, v2, 1", "vsetivli x0, 8, e8, m1, ta, ma; vsm.v v3, (a1)"},
    {"vmseq.vi v3, v2, 1", "vsetivli x0, 1, e8, m1, ta, ma; vse8.v v3, (a1)"},
    // Spills of less than a register.
    {"vmseq.vi v3, v2, 1; addi sp, sp, -16", "vsetvli t0, x0, e8, m1, ta, ma; vsm.v v3, (sp)"},
    {"vmv.s.x v1, x0; addi sp, sp, -16", "vsetvli t0, x0, e32, mf2, ta, ma; vse32.v v1, (sp)"},
    // The even elements of three.
    {"vsetivli x0, 3, e32, m1, ta, ma; vid.v v4", "vsetivli x0, 2, e32, mf2, ta, ma; "
                                                  "vnsrl.wi v1, v4, 0; " STORE},
};

TEST_EACH(correct_code_gets_none, COUNT_OF(idioms)) {
    Run *run = run_lines(idioms[_i].first, idioms[_i].then);
    const Diagnostics *diagnostics = &run->result->diagnostics;
    ck_assert_msg(!diagnostics->list.count, "%s", diagnostics->list.items->message);
    run_free(run);
}

// All ones would saturate the sum, and be an invalid source for the conversion.
TEST(agnostic_elements_stay_undisturbed_and_raise_no_flag) {
    Run *run = run_lines("vmv.v.i v1, 0; " TWO "vmv.v.i v1, 0",
                         ALL "vsaddu.vi v3, v1, 1; vfcvt.x.f.v v4, v1; vs1r.v v3, (a1); "
                             "csrr a0, vxsat; csrr a2, fflags; or a0, a0, a2; sd a0, 16(a1)");
    ck_assert_int_eq(int64_at(run, "room", 1), (1LL << 32) + 1);
    ck_assert_int_eq(int64_at(run, "room", 2), 0);
    run_free(run);
}
