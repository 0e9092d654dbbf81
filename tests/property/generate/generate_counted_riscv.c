#include "tests/property/generate/generate_riscv.h"

// a1 and a2 move through the data, a3 stays, and t0 is the vector length.
static const char *const statements[] = {"vle64.v v8, (a1)",
                                         "vle64.v v12, (a2)",
                                         "vle64.v v12, (a3)",
                                         "vse64.v v8, (a2)",
                                         "vse64.v v12, (a1)",
                                         "vse64.v v8, (a3)",
                                         "vle32.v v16, (a1)",
                                         "vse32.v v16, (a2)",
                                         "vl2re64.v v8, (a1)",
                                         "vs2r.v v12, (a2)",
                                         "vle64ff.v v8, (a1)",
                                         "vlse64.v v8, (a1), s1",
                                         "vsse64.v v12, (a2), s1",
                                         "vle64.v v12, (a2), v0.t",
                                         "vse64.v v8, (a1), v0.t",
                                         "vadd.vv v8, v8, v12",
                                         "vadd.vx v12, v12, a0",
                                         "vmacc.vx v8, s2, v12",
                                         "vfmacc.vf v12, fa0, v8",
                                         "vmslt.vx v0, v8, a1",
                                         "vid.v v8",
                                         "vredsum.vs v20, v8, v20",
                                         "vmv.x.s s3, v8",
                                         "vslidedown.vx v12, v8, s4",
                                         "ld s3, 8(a1)",
                                         "lw s5, -3(a2)",
                                         "sd a0, 16(a2)",
                                         "sb s2, 0(a3)",
                                         "fld fa0, 0(a1)",
                                         "fsd fa1, 0(a2)",
                                         "fadd.d fa1, fa1, fa0",
                                         "fcvt.d.l fa0, s2",
                                         "fmv.d.x fa1, a0",
                                         "fmv.x.d s5, fa1",
                                         "add s6, s6, s3",
                                         "addiw s2, s2, 2047",
                                         "addw s2, s2, s7",
                                         "add s2, s2, s7",
                                         "slli s4, a0, 2",
                                         "slliw s5, s2, 9",
                                         "mul s5, a0, s1",
                                         "mul s5, a0, a0",
                                         "andi s4, a0, 7",
                                         "srli s4, s1, 2",
                                         "sltu s4, s2, s7",
                                         "slti s4, a0, 40",
                                         "blt s2, zero, 1f\naddi s6, s6, 1\n1:",
                                         "bltu a1, a2, 1f\naddi s6, s6, 3\n1:",
                                         "j 1f\nebreak\n1:",
                                         "csrr s4, vl",
                                         "amoadd.d s3, a0, (a3)",
                                         "vsetvli zero, t0, e64, m2, tu, mu",
                                         "vsetivli zero, 1, e64, m1, tu, mu"};

static void add_loop(Random *random, Buffer *out) {
    static const char *const lengths[] = {"a0", "a0", "zero", "s8"};
    Buffer configure = {0};
    buffer_printf(&configure, "vsetvli t0, %s, e64, m%d, t%c, mu\n", PICK(random, lengths),
                  1 << random_between(random, 0, 2), one_in(random, 4) ? 'a' : 'u');
    bool is_hoisted = one_in(random, 3);
    bool falls = one_in(random, 4);
    buffer_printf(out, "la a1, X + %d\nla a2, X + %d\nla a3, X + %d\nli a0, %d\n%s2:\n%s",
                  12288 + 8 * (int)random_between(random, 0, 600),
                  (falls ? 24576 : 12288) + 4 * (int)random_between(random, 0, 40),
                  12288 + 8 * (int)random_between(random, 0, 900),
                  (int)random_between(random, 1, 900), is_hoisted ? configure.data : "",
                  is_hoisted ? "" : configure.data);
    for (int64_t count = random_between(random, 1, 6); count; count--)
        buffer_printf(out, "%s\n",
                      statements[random_between(random, 0,
                                                one_in(random, 2) ? 9 : COUNT_OF(statements) - 1)]);
    buffer_printf(out,
                  "slli t1, t0, 3\nadd a1, a1, t1\n%s a2, a2, t1\nsub a0, a0, t0\nbgtz a0, 2b\n",
                  falls ? "sub" : "add");
    buffer_free(&configure);
}

Buffer random_counted_riscv(Random *random) {
    Buffer out = {0};
    buffer_printf(
        &out,
        ".data\nX: .fill 4096, 8, 3\n.text\n_start: li s1, %d\nli s7, 30000000\nli s8, %d\n"
        "vsetvli t0, zero, e8, m1, tu, mu\nvmv.v.i v0, 13\n",
        8 * (int)random_between(random, -2, 3), (int)random_between(random, 1, 9));
    for (int64_t loops = random_between(random, 1, 3); loops; loops--)
        add_loop(random, &out);
    return out;
}
