// The network's and the coprocessor's instructions in RISC-V.
#include "tests/support/harness.h"

enum { NODES = 4, COUNT = 21, BLOCK = 8 * COUNT };

// Node p's element i is 10p + i. Each case leaves a vector in v16, whose elements `expected` gives.
static const struct {
    const char *code;
    int64_t at_node[NODES], per_element;
} exchanges[] = {
    {"addi t2, s0, 1\n andi t2, t2, 3\n vsend.v t2, v8\n addi t2, s0, 3\n andi t2, t2, 3\n"
     "vrecv.v v16, t2",
     {30, 0, 10, 20},
     1},
    {"li t2, 6 + 16\n vroute.vx v16, v8, t2", {20, 30, 0, 10}, 1},
    {"li t2, 2\n vmv.v.v v16, v8\n vbcast.v v16, t2", {20, 20, 20, 20}, 1},
    {"li t2, 1\n li t3, 8\n vmv.v.v v16, v8\n vmcast.v v16, t2, t3", {0, 10, 20, 10}, 1},
    {"vallreduce.v v16, v8", {60, 60, 60, 60}, 4},
    {"li t2, 3\n vreduce.v v16, v8, t2\n vbcast.v v16, t2", {60, 60, 60, 60}, 4},
    {".insn r CUSTOM_0, 2, 7, x16, x0, x8", {60, 60, 60, 60}, 4},
    {"la t2, all\n vallgather.v v8, (t2)\n li t3, 3 * COUNT * BYTES\n add t2, t2, t3\n"
     "vl8re8.v v16, (t2)",
     {30, 30, 30, 30},
     1},
};

TEST_EACH(every_exchange_works_at_every_width, COUNT_OF(exchanges) * 4) {
    unsigned size = 1U << _i % 4;
    Buffer source = {0};
    buffer_printf(&source,
                  ".equ COUNT, %d\n.equ BYTES, %u\n.data\nout: .zero %d\nall: .zero 4096\n.text\n"
                  "main: nodeid s0\n li t0, COUNT\n vsetvli zero, t0, e%u, m8, tu, mu\n"
                  "li t1, 10\n mul t1, t1, s0\n vid.v v8\n vadd.vx v8, v8, t1\n%s\n"
                  "la t2, out\n vse%u.v v16, (t2)\n barrier\n ret\n",
                  COUNT, size, BLOCK, size * 8, exchanges[_i / 4].code, size * 8);
    Run *run = run_source(source.data, "pipeline mvl=4 net.topology=ring:4", OWN_LENGTH);
    ck_assert_int_eq(run->result->status, STATUS_HALTED);
    uint64_t out = image_find_symbol(&run->image, "out")->address;
    for (uint32_t node = 0; node < NODES; node++)
        for (int64_t i = 0; i < COUNT; i++) {
            int64_t got = 0;
            machine_read(run->machine, node, out + (uint64_t)i * size, &got, size);
            ck_assert_int_eq(got,
                             exchanges[_i / 4].at_node[node] + i * exchanges[_i / 4].per_element);
        }
    run_free(run);
    buffer_free(&source);
}

TEST(scalars_and_active_messages) {
    Run *run = run_source(".data\nsum: .dword 0\nreal: .double 0\n.text\n"
                          "main: nodeid t0\n nodes t1\n add t2, t0, t1\n sendam zero, t2, count\n"
                          "fcvt.d.l fa0, t2\n fsend t0, fa0\n frecv fa1, t0\n fsd fa1, real, t3\n"
                          "barrier\n li a0, 0\n ret\n"
                          "count: la t0, sum\n ld t1, 0(t0)\n mul a0, a0, a1\n add t1, t1, a0\n"
                          "sd t1, 0(t0)\n retam\n",
                          "pipeline net.topology=ring:4", OWN_LENGTH);
    ck_assert_int_eq(run->result->status, STATUS_HALTED);
    ck_assert_int_eq(int64_at(run, "sum", 0), 5 * 1 + 6 * 2 + 7 * 3);
    ck_assert_double_eq(double_at(run, "real", 0), 4);
    run_free(run);
}

TEST(a_handler_keeps_clear_of_the_programs_stack_and_heap) {
    Run *run = run_source(
        ".data\nout: .zero 24\n.text\n"
        "main: addi sp, sp, -16\n sd ra, 8(sp)\n li gp, 7\n li t0, 5\n sd t0, (sp)\n"
        "li a0, 64\n call malloc\n mv s0, a0\n li t0, 6\n sd t0, (s0)\n sendam zero, zero, h\n "
        "barrier\n"
        "ld t0, (sp)\n sd t0, out, t1\n ld t0, (s0)\n sd t0, out + 8, t1\n ld ra, 8(sp)\n ret\n"
        "h: sd gp, out + 16, t1\n li a0, 100000\n call malloc\n li t0, 100\n"
        "1: addi sp, sp, -8\n sd zero, (sp)\n addi t0, t0, -1\n bnez t0, 1b\n retam\n",
        "pipeline", OWN_LENGTH);
    ck_assert_int_eq(run->result->status, STATUS_HALTED);
    for (size_t i = 0; i < 3; i++)
        ck_assert_int_eq(int64_at(run, "out", i), 5 + (int64_t)i);
    run_free(run);
}

TEST(many_nodes_with_long_registers_are_refused) {
    Run *run = run_source("main: nodeid a0\n ret\n",
                          "pipeline asm.dialect=riscv mvl=65536 net.topology=ring:9", OWN_LENGTH);
    ck_assert_int_eq(run->result->status, STATUS_LIMIT);
    ck_assert_ptr_nonnull(strstr(run->result->diagnostics.list.items[0].message, "524288"));
    run_free(run);
}

TEST(the_coprocessor_convolves_a_group_and_a_layer) {
    Run *run = run_source(
        ".data\nx: .double 1, 2, 3, 4, 5, 6\nw: .double 1, 10, 0, 0, 0, 0\ny: .zero 48\n"
        "z: .zero 48\nlayer: .dword x, w, 0, z, 1, 1, 6, 1, 1, 2, 1, 0\n.text\n"
        "main: vsetivli zero, 6, e64, m4, ta, ma\n la t0, x\n vle64.v v4, (t0)\n la t0, w\n"
        "vle64.v v8, (t0)\n li t1, 2\n vfconv.vv v12, v4, v8, t1\n vsetivli zero, 5, e64, m4, ta, "
        "ma\n"
        "la t0, y\n vse64.v v12, (t0)\n la t0, layer\n conv2d t0\n convwait\n ret\n",
        "pipeline mvl=2", OWN_LENGTH);
    ck_assert_int_eq(run->result->status, STATUS_HALTED);
    for (size_t i = 0; i < 5; i++) {
        ck_assert_double_eq(double_at(run, "y", i), 21 + 11 * (double)i);
        ck_assert_double_eq(double_at(run, "z", i), 21 + 11 * (double)i);
    }
    run_free(run);
}

static const char *const refusals[][2] = {
    {"vallreduce.v v2, v4", "no vsetvli has run"},
    {"vsetivli zero, 4, e16, m1, ta, ma\n vfallreduce.v v2, v4", "16-bit reals"},
    {"vsetivli zero, 4, e64, m2, ta, ma\n vsend.v zero, v3", "multiple of 2"},
    {"vsetivli zero, 4, e32, m1, ta, ma\n li t0, 2\n vfconv.vv v1, v2, v3, t0", "on doubles"},
    {"vsetivli zero, 4, e32, m1, ta, ma\n vroute.vx v1, v2, zero", "not the code of"},
};

TEST_EACH(a_fault_says_why, COUNT_OF(refusals)) {
    Buffer source = {0};
    buffer_printf(&source, "main: %s\n ret\n", refusals[_i][0]);
    Run *run = run_source(source.data, "pipeline asm.dialect=riscv", OWN_LENGTH);
    ck_assert_int_eq(run->result->status, STATUS_FAULT);
    const char *message = array_last(&run->result->diagnostics.list)->message;
    ck_assert_msg(strstr(message, refusals[_i][1]), "%s", message);
    run_free(run);
    buffer_free(&source);
}

TEST(the_example_sums_over_its_nodes) {
    Run *run = run_file("programs/riscv/nodes.s", "pipeline net.topology=hypercube:2", OWN_LENGTH);
    ck_assert_int_eq(int64_at(run, "total", 0), 127 * 128 * 255 / 6);
    run_free(run);
}
