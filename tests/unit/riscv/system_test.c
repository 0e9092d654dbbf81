// What a RISC-V program finds around it: system calls, counters, HTIF and the built-in library.
#include "isa/image_file.h"
#include "tests/support/harness.h"

#define MACHINE "pipeline asm.dialect=riscv"
#define CALL(number) "li a7, " #number "\necall\n"
#define EXIT CALL(93)
// Prints a0 and a space.
#define SHOW CALL(1) "li a0, 32\n" CALL(11)
#define MAP(size) "li a0, 0\nli a1, " #size "\nli a3, 0x22\n" CALL(222)
#define MAIN(body) ".globl main\nmain: mv s11, ra\n" body "mv ra, s11\nret\n"
#define HOST ".data\n.balign 8\ntohost: .dword 0\nfromhost: .dword 0\n"

static const struct {
    const char *source, *output;
    int64_t exit_code;
} programs[] = {
    {"_start: li a0, 0x107\n" EXIT, "", 7},
    {"main: ld t0, 8(a1)\nadd a0, a0, t0\nret\n", "", 1},
    {"main: li a0, 3\n", "", 0},
    {"main: li a0, -12\n" SHOW "li a0, -1\n" CALL(34) CALL(36) "li a0, 5\n" CALL(35) CALL(10),
     "-12 0xffffffff429496729500000000000000000000000000000101"},
    {".data\nx: .double 2, 0.001, -1.5e7, 123.456, 1e-4, 100\ny: .float 0.1\n.text\n"
     "main: la s0, x\nla s1, y\n1: fld fa0, 0(s0)\n" CALL(3) "li a0, 32\n" CALL(
         11) "addi s0, s0, 8\nbne s0, s1, 1b\nflw fa0, 0(s0)\n" CALL(2) CALL(10),
     "2.0 0.001 -1.5E7 123.456 1.0E-4 100.0 0.1"},
    {"main: li a0, 5\n" CALL(9) "mv s0, a0\nli a0, 0\n" CALL(9) "sub a0, a0, s0\n" EXIT, "", 8},
    // Venus
    {".data\ns: .string \"is \"\n.text\nmain: li a0, 4\nla a1, s\necall\nli a0, 1\nli a1, 42\n"
     "ecall\nli a0, 17\nli a1, 6\necall\n",
     "is 42", 6},
    // No file, an empty input, and no such descriptor or address.
    {"_start: " CALL(56) SHOW "li a0, 0\n" CALL(63) SHOW "li a0, 3\n" CALL(64) SHOW
     "li a0, 1\nli a1, 8\nli a2, 1\n" CALL(64) SHOW,
     "-2 0 -9 -14 "},
    // A block that comes back is zero.
    {"_start: " MAP(5000) "mv s0, a0\nsd s0, 8(s0)\n" CALL(215)
         MAP(5000) "ld s1, 8(a0)\nsub a0, a0, s0\n" SHOW "mv a0, s1\n" SHOW MAP(0x7fffffff) SHOW,
     "0 0 -12 "},
    {"_start: li a0, 0\n" CALL(214) "mv s0, a0\naddi a0, s0, 64\necall\nsd s0, 8(s0)\n"
                                    "mv a0, s0\necall\naddi a0, s0, 64\necall\nld a0, 8(s0)\n" SHOW,
     "0 "},
    // One that must move keeps its bytes.
    {"_start: " MAP(4096) "li t0, 77\nsd t0, 8(a0)\nli a2, 100000\nli a3, 1\n" CALL(
         216) "ld a0, 8(a0)\n" EXIT,
     "", 77},
    // What was never mapped cannot move.
    {"_start: " MAP(8192) CALL(215) "li a0, 0x3f7fe000\nli a2, 100000\nli a3, 1\n" CALL(216) SHOW,
     "-14 "},
    {".data\nx: .word -5\n.text\n_start: la t0, x\nli t1, 3\namomax.w t1, t1, (t0)\namoadd.w zero, "
     "t1, (t0)\n"
     "mv a0, t1\n" SHOW "lw a0, (t0)\n" SHOW,
     "-5 -2 "},
    {"_start: rdinstret s0\nnop\nrdinstret a0\nsub a0, a0, s0\n" EXIT, "", 2},
    {HOST
     "block: .dword 64, 1, s, 2\ns: .ascii \"ok\"\n.text\n_start: la t0, tohost\nla t1, block\n"
     "sd t1, 0(t0)\n1: ld t1, 8(t0)\nbeqz t1, 1b\nli t1, 0x0101000000000021\nsd t1, 0(t0)\n"
     "2: ld t1, 0(t0)\nbnez t1, 2b\nli t1, 2001\nsd t1, 0(t0)\nebreak\n",
     "ok!", 1000},
    // In user mode an ecall's cause is 8.
    {HOST ".text\n_start: la t0, 2f\ncsrw mtvec, t0\nla t0, 1f\ncsrw mepc, t0\nmret\n1: ecall\n"
          ".balign 4\n2: csrr t0, mcause\nslli t0, t0, 1\nori t0, t0, 1\nsw t0, tohost, t1\n",
     "", 8},
    {".data\nf: .string \"%d %d %d %d %d %d %s %lx\\n\"\n.text\n" MAIN(
         "la a0, f\nli a1, -1\nli a2, 2\nli a3, 3\nli a4, 4\nli a5, 5\nli a6, 6\naddi a7, a0, 24\n"
         "addi sp, sp, -16\nsd a1, 0(sp)\ncall printf\naddi sp, sp, 16\n"),
     "-1 2 3 4 5 6 \n ffffffffffffffff\n", 32},
    {MAIN("li a0, 100\ncall malloc\nmv s0, a0\nsd a0, 0(a0)\ncall free\nli a0, 9\nli a1, 11\n"
          "call calloc\nld s1, 0(a0)\nsub a0, a0, s0\n" SHOW "mv a0, s1\n"),
     "0 "},
};

static void expect_ending(const RunResult *result, int row) {
    ck_assert_msg(!result->diagnostics.list.count, "%s", result->diagnostics.list.items[0].message);
    ck_assert_str_eq(buffer_text(result->output), programs[row].output);
    ck_assert_int_eq(result->exit_code, programs[row].exit_code);
}

TEST_EACH(a_program_prints_and_exits_and_so_does_its_file, COUNT_OF(programs)) {
    Run *run = run_source(programs[_i].source, MACHINE, OWN_LENGTH);
    expect_ending(run->result, _i);
    Buffer file = {0};
    Image image = {0};
    Diagnostics diagnostics = {0};
    image_save(&run->image, &file);
    ck_assert_msg(image_load("saved", file.data, file.length, &image, &diagnostics), "%s",
                  diagnostics.list.items[0].message);
    Machine *machine = machine_create(&image, &run->settings, &(RunOptions){0});
    const RunResult *result = machine_run(machine);
    expect_ending(result, _i);
    ck_assert_int_eq(result->timing.cycles, run->result->timing.cycles);
    ck_assert_uint_eq(image_place(&image, image.entry).line,
                      image_place(&run->image, image.entry).line);
    machine_destroy(machine);
    image_free(&image);
    buffer_free(&file);
    run_free(run);
}

#define WORK                                                                                       \
    "_start: li s0, 3000\nvsetvli t0, zero, e64, m1, ta, ma\n"                                     \
    "1: vmul.vv v1, v2, v3\naddi s0, s0, -1\nbnez s0, 1b\n"

TEST(the_clock_reads_the_cycles_of_all_that_came_before) {
    long long cycles = cycles_of(WORK, MACHINE, OWN_LENGTH);
    const char *const readers[] = {WORK "rdcycle a0\n" CALL(1), WORK "rdtime a0\n" CALL(1)};
    for (size_t i = 0; i < COUNT_OF(readers); i++) {
        Run *run = run_source(readers[i], MACHINE " clock_mhz=250", OWN_LENGTH);
        ck_assert_int_eq(strtoll(run->result->output->data, NULL, 10), i ? 4 * cycles : cycles);
        run_free(run);
    }
}

static const struct {
    const char *source, *says;
    RunStatus status;
} stops[] = {
    {"main: call abort\n", "called abort", STATUS_FAULT},
    {"main: " CALL(5), "keyboard", STATUS_FAULT},
    {"main: la t0, main\nsw zero, 0(t0)\n", "change the program's code", STATUS_FAULT},
    {"_start: li a0, 2\nli a1, 0x100000\nli a2, 0x2000000\n" CALL(64), "printed more",
     STATUS_LIMIT},
    {"_start: " CALL(700), "no system call 700", STATUS_HALTED},
};

TEST_EACH(trouble_is_named, COUNT_OF(stops)) {
    Run *run = run_source(stops[_i].source, MACHINE, OWN_LENGTH);
    ck_assert_int_eq(run->result->status, stops[_i].status);
    ck_assert_ptr_nonnull(strstr(run->result->diagnostics.list.items[0].message, stops[_i].says));
    ck_assert_uint_eq(run->result->output->length, 0);
    run_free(run);
}

// Each of these loops costs the host far more than its cycles say.
static const char *const laborious[] = {
    "_start: li a7, 222\n1: li a0, 0x1000000\nli a1, 0x10000000\nli a3, 0x30\necall\nj 1b\n",
    "_start: li a7, 214\n1: li a0, 0x10000000\necall\nli a0, 0x100000\necall\nj 1b\n"};

TEST_EACH(a_slow_call_is_followed_by_a_look_at_the_limit, COUNT_OF(laborious)) {
    Settings settings = machine_named(MACHINE);
    Image image = {0};
    Diagnostics diagnostics = {0};
    ck_assert(experiment_assemble(&(Experiment){"s.s", laborious[_i]}, &settings, OWN_LENGTH,
                                  &image, &diagnostics));
    Machine *machine = machine_create(&image, &settings, &(RunOptions){.max_elements = 10000});
    const RunResult *result = machine_run(machine);
    ck_assert_int_eq(result->status, STATUS_LIMIT);
    ck_assert_uint_lt(result->instructions, 10);
    machine_destroy(machine);
    image_free(&image);
    diagnostics_free(&diagnostics);
}
