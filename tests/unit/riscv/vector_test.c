// RISC-V's vector instructions, but for those on reals.
#include "tests/support/harness.h"

// v8, v16 and v24 get two registers' worth of values each, and v0 a mask.
static const char prelude[] = ".data\n"
                              "out: .zero 32\n"
                              "first: .dword 0x80ff7f0102fe40c1, 0x7fffffff80000000\n"
                              ".dword 0x0123456789abcdef, 0xfedcba9876543210\n"
                              "second: .dword 0xff017f0381020003, 0x00000001ffffffff\n"
                              ".dword 0x0807060504030201, 0x0002000000010003\n"
                              ".text\n"
                              "_start:\n"
                              "la a1, first; vl2re8.v v8, (a1)\n"
                              "la a2, second; vl2re8.v v16, (a2)\n"
                              "li a0, 0x55; vsetvli t0, x0, e8, m2, tu, mu; vmv.v.x v24, a0\n"
                              "li a0, 0xb6; vmv.v.x v0, a0\n"
                              "la a3, out; li a0, -3\n";

static Run *run_on(const char *machine, int length, const char *type, const char *code) {
    Buffer source = {0};
    buffer_printf(&source,
                  "%sli t0, %d; vsetvli x0, t0, %s, tu, mu\n%s\n"
                  "vs1r.v v24, (a3); li a0, 0; li a7, 93; ecall\n",
                  prelude, length, type, code);
    Run *run = run_source(source.data, machine, OWN_LENGTH);
    buffer_free(&source);
    return run;
}

// What v24 then holds on QEMU, at VLEN 128.
static const struct {
    int length;
    const char *type, *code;
    uint64_t low, high;
} results[] = {
    {16, "e8, m1", "vadd.vv v24, v8, v16", 0x7f00fe04830040c4, 0x7fffff007fffffff},
    {5, "e16, m1", "vrsub.vi v24, v8, -7", 0x7efa80f8fcfbbf38, 0x555555555555fff9},
    {3, "e32, m1", "vmin.vx v24, v8, a0, v0.t", 0x80ff7f0155555555, 0x5555555580000000},
    {2, "e64, m1", "vsra.vi v24, v8, 31", 0xffffffff01fefe02, 0x00000000ffffffff},
    {13, "e8, m1", "vsll.vv v24, v8, v16", 0x00fe800804f84008, 0x555555fe00000000},
    {4, "e32, m1", "vmadd.vv v24, v8, v16", 0x2956ff5880029518, 0x2aaaaaac7fffffff},
    {4, "e32, m1", "vdiv.vv v24, v8, v16", 0x0000007f00000000, 0x7fffffff80000000},
    {16, "e8, m1", "vremu.vv v24, v8, v16", 0x8000000102004001, 0x7fffff0080000000},
    {2, "e64, m1", "vmulhsu.vv v24, v8, v16", 0x817dc17e83fc03fa, 0x00000000fffffffe},
    {8, "e16, m1", "vmulh.vv v24, v8, v16", 0x007e3f02fe840000, 0x0000ffff00000000},
    {0, "e8, m1", "vadd.vv v24, v8, v16", 0x5555555555555555, 0x5555555555555555},
    {12, "e8, m1", "csrwi vstart, 5; vxor.vv v24, v8, v16", 0x7ffe005555555555, 0x555555557fffffff},
    {8, "e8, mf2", "vwmaccsu.vv v24, v8, v16", 0x5657555155555498, 0xd5d5555494565558},
    {4, "e16, mf2", "vwsub.wx v24, v8, a0", 0x80ff7f0402fe40c4, 0x8000000280000003},
    {16, "e8, m1", "vmv1r.v v25, v8; vwmulu.vv v24, v25, v16", 0x010201fc00000243,
     0x7f8000ff3f010003},
    {8, "e16, m1", "vmv2r.v v24, v8; vnsra.wi v24, v24, 19", 0x0ffff000f01f005f,
     0xffdb0eca0024f135},
    {2, "e64, m1", "vsext.vf8 v24, v8", 0xffffffffffffffc1, 0x0000000000000040},
    {16, "e8, m1", "vadc.vvm v24, v8, v16, v0", 0x8000ff05830141c4, 0x80ff00017f0000ff},
    {2, "e64, m1", "vmadc.vxm v24, v8, a0, v0", 0x5555555555555557, 0x5555555555555555},
    {16, "e8, m1", "vmsbc.vvm v24, v8, v16, v0", 0x5555555555550fb8, 0x5555555555555555},
    {8, "e16, m1", "vmerge.vim v24, v8, -2, v0", 0x80fffffefffe40c1, 0xfffefffffffefffe},
    {27, "e8, m2", "vmslt.vv v24, v8, v16", 0x55555555508f78d5, 0x5555555555555555},
    {16, "e8, m1", "vmsgtu.vi v0, v8, 2, v0.t; vmv1r.v v24, v0", 0xb6b6b6b6b6b6b0a6,
     0xb6b6b6b6b6b6b6b6},
    {15, "e8, m1", "vsadd.vv v24, v8, v16; csrr a0, vxsat; vslide1down.vx v24, v24, a0",
     0xff80007f04830040, 0x5501ffff0080ffff},
    {4, "e32, m1", "vssubu.vv v24, v8, v16", 0x0000000000000000, 0x7ffffffe00000000},
    {2, "e64, m1", "vasub.vv v24, v8, v16", 0xc0fefffec0fe205f, 0x3ffffffec0000001},
    {4, "e32, m1", "vsmul.vv v24, v8, v8", 0x7e02fffb0011eb0f, 0x7ffffffe7fffffff},
    {16, "e8, m1", "csrwi vxrm, 0; vssra.vi v24, v8, 2", 0xe0002000010010f0, 0x20000000e0000000},
    {16, "e8, m1", "csrwi vxrm, 1; vssra.vi v24, v8, 2", 0xe0002000000010f0, 0x20000000e0000000},
    {16, "e8, m1", "csrwi vxrm, 2; vssra.vi v24, v8, 2", 0xe0ff1f0000ff10f0, 0x1fffffffe0000000},
    {16, "e8, m1", "csrwi vxrm, 3; vssra.vi v24, v8, 2", 0xe0ff1f0101ff10f1, 0x1fffffffe0000000},
    {16, "e8, m1", "vnclip.wi v24, v8, 7", 0x7f008000807f067f, 0xfe807f64027f809c},
    {32, "e8, m2", "vredmax.vs v24, v8, v16, v0.t", 0x555555555555557f, 0x5555555555555555},
    {7, "e16, m1", "vwredsum.vs v24, v8, v16", 0x555555558101c3c1, 0x5555555555555555},
    {0, "e8, m1", "vredsum.vs v24, v8, v16", 0x5555555555555555, 0x5555555555555555},
    {30, "e8, m2", "vmorn.mm v24, v8, v16", 0x555555557efffffd, 0x5555555555555555},
    {30, "e8, m2", "vcpop.m a0, v8, v0.t; vmv.s.x v24, a0", 0x5555555555555507, 0x5555555555555555},
    {9, "e8, m2", "vfirst.m a0, v8, v0.t; vmv.s.x v24, a0", 0x5555555555555507, 0x5555555555555555},
    {30, "e8, m2", "vmsif.m v24, v8, v0.t", 0x55555555414141f7, 0x5555555555555555},
    {16, "e8, m1", "viota.m v24, v8, v0.t", 0x0055000055000055, 0x0155010155010155},
    {7, "e16, m1", "vid.v v24, v0.t", 0x5555000200015555, 0x5555555500050004},
    {14, "e8, m1", "vslideup.vi v24, v8, 3, v0.t", 0x0155fe4055555555, 0x555500005580ff55},
    {8, "e8, mf2", "vslidedown.vi v24, v8, 5", 0x000000000080ff7f, 0x5555555555555555},
    {4, "e32, m1", "vslidedown.vx v24, v8, a0", 0x0000000000000000, 0x0000000000000000},
    {3, "e32, m1", "vslide1up.vx v24, v8, a0", 0x02fe40c1fffffffd, 0x5555555580ff7f01},
    {16, "e8, m1", "vrgather.vv v24, v8, v16", 0x0040000200fec102, 0xc1c1c14000000000},
    {4, "e32, m1", "vrgatherei16.vv v24, v8, v17", 0x0000000000000000, 0x0000000000000000},
    {16, "e8, m1", "vcompress.vm v24, v8, v0", 0xff0000807f01fe40, 0x5555555555557fff},
    {0, "e8, m1", "vmv.x.s a0, v8; vsetivli x0, 1, e64, m1, tu, mu; vmv.s.x v24, a0",
     0xffffffffffffffc1, 0x5555555555555555},
    {2, "e32, m1", "fmv.d.x fa0, a3; vfmv.v.f v24, fa0", 0x7fc000007fc00000, 0x5555555555555555},
    {3, "e32, m1", "addi a1, a1, 1; vle32.v v24, (a1), v0.t", 0x0080ff7f55555555,
     0x55555555ff800000},
    {6, "e16, m1", "addi a1, a1, 20; vlse16.v v24, (a1), a0", 0xff807fffabcd4567,
     0x55555555ff7f0000},
    {4, "e32, m1", "vluxei8.v v24, (a1), v17", 0x7f0102fe0102fe40, 0x80ff7f01ff7f0102},
    {5, "e8, mf2", "vlseg3e8.v v22, (a1)", 0x555555ff80007ffe, 0x5555555555555555},
    {17, "e8, m2", "vlm.v v24, (a1)", 0x5555555555fe40c1, 0x5555555555555555},
    {7, "e16, m1", "csrwi vstart, 3; vle16.v v24, (a1)", 0x80ff555555555555, 0x5555ffff80000000},
    {4, "e16, m1", "vsseg2e16.v v8, (a3), v0.t; vl1r.v v24, (a3)", 0x89ab02fe00000000,
     0x0000000045677f01},
    {8, "e16, m1", "vsoxei8.v v8, (a3), v17; vl1r.v v24, (a3)", 0xff0000ff01fec100,
     0x0000000000007fff},
    {3, "e32, m1", "vsse32.v v8, (a3), x0; vl1r.v v24, (a3)", 0x0000000080000000,
     0x0000000000000000},
    {3, "e32, m1", "li a1, 0; vmclr.m v0; vle32.v v24, (a1), v0.t", 0x5555555555555555,
     0x5555555555555555},
};

TEST_EACH(results_are_as_on_qemu, COUNT_OF(results)) {
    Run *run = run_on("textbook vlen=128", results[_i].length, results[_i].type, results[_i].code);
    ck_assert_int_eq(run->result->diagnostics.errors, 0);
    ck_assert_uint_eq((uint64_t)int64_at(run, "out", 0), results[_i].low);
    ck_assert_uint_eq((uint64_t)int64_at(run, "out", 1), results[_i].high);
    run_free(run);
}

static const struct {
    const char *type, *code, *message;
} faults[] = {
    {"e64, mf2", "vadd.vv v1, v2, v3", "vtype is illegal"},
    {"e64, m1", "vwadd.vv v2, v4, v5", "v2's elements would have 128 bits"},
    {"e16, m1", "vzext.vf4 v2, v4", "v4's elements would have 4 bits"},
    {"e16, m1", "vfadd.vv v1, v2, v3", "v1 would hold 16-bit reals"},
    {"e16, m1", "vfmv.v.f v1, fa0", "fa0 would be a 16-bit real"},
    {"e8, m2", "vle64.v v16, (a1)", "v16 would begin a group of 16 registers"},
    {"e8, m4", "vlseg3e8.v v4, (a1)", "v4 would begin a group of 12 registers"},
    {"e8, m4", "vadd.vv v4, v8, v2", "v2 cannot begin a group of 4 registers"},
    {"e8, m1", "vmv2r.v v3, v4", "v3 cannot begin a group of 2 registers"},
    {"e8, m1", "vlseg3e8.v v30, (a1)", "the 3 fields from v30 would run past v31"},
    {"e8, m1", "vadd.vv v0, v2, v3, v0.t", "v0 is the mask"},
    {"e8, m1", "vmsbf.m v0, v2, v0.t", "v0 is the mask"},
    {"e8, m1", "vslideup.vi v2, v2, 1", "which this instruction never allows"},
    {"e8, m1", "vluxseg2ei8.v v2, (a1), v3", "which this instruction never allows"},
    {"e8, m1", "vnsrl.wi v3, v2, 1", "v3 overlaps the wider source v2"},
    {"e8, m2", "vmseq.vi v3, v2, 1", "v3 overlaps the wider source v2"},
    {"e8, m1", "vwadd.vv v2, v2, v4", "v2 overlaps the narrower source v2"},
    {"e8, mf2", "vwadd.vv v2, v2, v4", "only if the source fills a register"},
    {"e8, m1", "csrwi vstart, 1; vredsum.vs v1, v2, v3", "vstart is 1"},
    {"e8, m1", "csrwi vstart, 2; vcompress.vm v1, v2, v3", "vstart is 2"},
    {"e8, m1", "csrwi vstart, 3; vcpop.m a0, v2", "vstart is 3"},
    {"e8, m1", "vle8ff.v v1, (x0)", "load of element 0 at address 0x0"},
    {"e8, m1", "vle8.v v1, (x0), v0.t", "load of element 1 at address 0x1"},
    {"e32, m1", "li a1, (1 << 30) - 10; vle32.v v1, (a1)", "load of element 2"},
    {"e32, m1", "li a0, 1 << 62; vsse32.v v8, (a3), a0", "store of element 1"},
    {"e32, m1", "vid.v v1; vsll.vi v1, v1, 30; vsuxei32.v v8, (a3), v1", "store of element 1"},
    {"e8, m1", "la a1, _start; vse8.v v8, (a1)", "would change the program's code"},
};

TEST_EACH(a_fault_names_its_cause_and_stores_nothing, COUNT_OF(faults)) {
    Run *run = run_on("textbook vlen=128", 4, faults[_i].type, faults[_i].code);
    const Diagnostics *diagnostics = &run->result->diagnostics;
    ck_assert_int_eq(diagnostics->errors, 1);
    const char *message = diagnostics->list.items[diagnostics->list.count - 1].message;
    ck_assert_msg(strstr(message, faults[_i].message), "%s", message);
    ck_assert_int_eq(int64_at(run, "out", 0), 0);
    run_free(run);
}

static const struct {
    const char *machine;
    int length;
    const char *type, *code;
    int64_t a0;
} scalars[] = {
    {"textbook vlen=128", 4, "e32, m1", "li a1, (1 << 30) - 10; vle32ff.v v1, (a1); csrr a0, vl",
     2},
    // An element that lies across two pages.
    {"textbook vlen=128", 2, "e64, m1", "li a1, 0x100000 - 3; vsse64.v v8, (a1), x0; ld a0, (a1)",
     INT64_MAX - INT32_MAX},
    // Registers whose size is no power of two, or less than a SIMD block.
    {"textbook vlen=192", 192, "e8, m8",
     "vid.v v8; vadd.vi v8, v8, 1; vmsgtu.vi v1, v8, 15; vcpop.m a0, v1", 177},
    {"textbook vlen=192", 12, "e32, m2",
     "vid.v v2; vmv.v.i v4, 7; li a1, 0x100000; vsseg2e32.v v2, (a1); ld a0, 88(a1)",
     (7LL << 32) + 11},
    {"textbook vlen=64", 1, "e64, m1", "vmv.v.i v31, 9; vmv.v.i v30, 1; vmv.x.s a0, v31", 9},
};

TEST_EACH(edges_of_memory_and_registers, COUNT_OF(scalars)) {
    Buffer code = {0};
    buffer_printf(&code, "%s; sd a0, 24(a3)", scalars[_i].code);
    Run *run = run_on(scalars[_i].machine, scalars[_i].length, scalars[_i].type, code.data);
    ck_assert_int_eq(run->result->diagnostics.errors, 0);
    ck_assert_int_eq(int64_at(run, "out", 3), scalars[_i].a0);
    run_free(run);
    buffer_free(&code);
}
