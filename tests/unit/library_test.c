// libchime, through its public header alone.
#include "emu/library/chime.h"
#include "tests/support/test.h"

#include <fenv.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define DAXPY SOURCE_ROOT "/programs/daxpy/fragment.s"
#define OK(call) ck_assert_msg((call) == CHIME_OK, "%s", chime_messages(chime))
#define FAILS(call, status, words)                                                                 \
    do {                                                                                           \
        ck_assert_int_eq(call, status);                                                            \
        ck_assert_msg(strstr(chime_messages(chime), words), "%s", chime_messages(chime));          \
    } while (0)

static const char doubling[] = ".data\nX: .double 1, 2, 3\n.text\n"
                               "go: LI VLR,3\nLV V1,X\nADDV V2,V1,V1\nSV V2,X\nPRINT V2\n";

static ChimeSession *session_with(const char *source) {
    ChimeSession *chime = chime_new();
    OK(chime_assemble(chime, "test.s", source));
    return chime;
}

TEST(a_packed_register_has_its_writers_elements) {
    ChimeSession *chime = chime_new();
    uint64_t bits = 0;
    OK(chime_assemble(chime, "bytes.s",
                      "_start: li a0, 600\n vsetvli a0, a0, e8, m2, ta, ma\n vid.v v8\n"));
    OK(chime_run(chime));
    OK(chime_register(chime, 0, "v8", 511, &bits));
    ck_assert_int_eq((int64_t)bits, -1);
    OK(chime_register(chime, 0, "v9", 3, &bits));
    ck_assert_uint_eq(bits, 3);
    OK(chime_register(chime, 0, "x10", 0, &bits));
    ck_assert_uint_eq(bits, 600);
    OK(chime_register(chime, 0, "vlenb", 0, &bits));
    ck_assert_uint_eq(bits, 512);
    FAILS(chime_register(chime, 0, "v8", 1024, &bits), CHIME_BAD_CALL, "its last is 1023");
    chime_free(chime);
}

TEST(gives_the_books_count) {
    ChimeSession *chime = chime_new();
    OK(chime_use_machine(chime, "textbook"));
    OK(chime_set_length(chime, 66));
    OK(chime_load(chime, DAXPY));
    ck_assert_int_eq(chime_count(chime, CHIME_CYCLES), -1);
    OK(chime_find(chime, "Rx", NULL, NULL));
    OK(chime_run(chime));
    ck_assert_int_eq(chime_count(chime, CHIME_CYCLES), 326);
    ck_assert_int_eq(chime_count(chime, CHIME_FLOPS), 132);
    ck_assert_int_eq(chime_count(chime, CHIME_VECTOR_INSTRUCTIONS), 10);
    ck_assert_int_eq(chime_count(chime, (ChimeCount)7), -1);
    ck_assert_str_eq(chime_messages(chime), "");
    chime_free(chime);
    chime_free(NULL);
}

static int64_t cycles_in(ChimeSession *chime, const char *source) {
    OK(chime_assemble(chime, "test.s", source));
    ck_assert_str_eq(chime_messages(chime), "");
    OK(chime_run(chime));
    return chime_count(chime, CHIME_CYCLES);
}

TEST(a_machine_line_counts_until_a_machine_is_named) {
    static const char plain[] = "ADDV V2,V0,V1\n";
    static const char listed[] = ".machine textbook, latency.add=3, mvl=32\nADDV V2,V0,V1\n";
    ChimeSession *chime = chime_new();
    int64_t usual = cycles_in(chime, plain);
    ck_assert_int_eq(cycles_in(chime, listed), 15 + 3 + 32);
    ck_assert_int_eq(cycles_in(chime, plain), usual);
    OK(chime_set(chime, "mvl", "16"));
    ck_assert_int_eq(cycles_in(chime, listed), 15 + 3 + 16);
    FAILS(chime_assemble(chime, "test.s", ".machine lane=2\nHALT"), CHIME_BAD_INPUT, "test.s:1");
    OK(chime_use_machine(chime, "pipeline"));
    ck_assert_int_eq(cycles_in(chime, listed), usual);
    chime_free(chime);
}

TEST(memory_goes_in_and_out_and_resets) {
    ChimeSession *chime = session_with(doubling);
    uint64_t address = 0;
    uint64_t size = 0;
    double x[3] = {10, 20, 0.25};
    OK(chime_find(chime, "X", &address, &size));
    ck_assert_uint_eq(size, sizeof x);
    OK(chime_write(chime, 0, address, x, sizeof x));
    ck_assert_str_eq(chime_output(chime, NULL), "");
    OK(chime_run(chime));
    OK(chime_read(chime, 0, address, x, sizeof x));
    ck_assert_double_eq(x[2], 0.5);
    size_t printed = 0;
    ck_assert_str_eq(chime_output(chime, &printed), "20 40 0.5\n");
    ck_assert_uint_eq(printed, 10);
    ck_assert_int_eq(chime_count(chime, CHIME_INSTRUCTIONS), 5);

    FAILS(chime_run(chime), CHIME_BAD_CALL, "chime_reset");
    OK(chime_reset(chime));
    OK(chime_run(chime));
    ck_assert_str_eq(chime_output(chime, NULL), "2 4 6\n");
    chime_free(chime);
}

TEST(reads_registers) {
    ChimeSession *chime = session_with(doubling);
    uint64_t bits = 0;
    OK(chime_run(chime));
    OK(chime_register(chime, 0, "vlr", 0, &bits));
    ck_assert_uint_eq(bits, 3);
    OK(chime_register(chime, 0, "V2", 1, &bits));
    ck_assert_uint_eq(bits, 0x4010000000000000);
    OK(chime_register(chime, 0, "VM", 63, &bits));
    ck_assert_uint_eq(bits, 1);
    FAILS(chime_register(chime, 0, "V2", 64, &bits), CHIME_BAD_CALL, "no element 64");
    FAILS(chime_register(chime, 0, "R1", 1, &bits), CHIME_BAD_CALL, "no element 1");
    FAILS(chime_register(chime, 0, "R32", 0, &bits), CHIME_BAD_CALL, "no register 'R32'");
    FAILS(chime_register(chime, 1, "R1", 0, &bits), CHIME_BAD_CALL, "no node 1");
    chime_free(chime);
}

TEST(a_dialect_has_its_own_register_names) {
    ChimeSession *chime = chime_new();
    uint64_t address = 0;
    uint64_t bits = 0;
    int32_t word = 21;
    OK(chime_use_machine(chime, "nyu"));
    OK(chime_assemble(chime, "Code.asm",
                      "LS SR1 SR0 0\nADD SR0 SR1 SR1\nADD SR2 SR0 SR0\nMTCL SR2\nHALT\n"));
    OK(chime_find(chime, "SDMEM", &address, NULL));
    OK(chime_write(chime, 0, address, &word, sizeof word));
    OK(chime_run(chime));
    OK(chime_register(chime, 0, "SR0", 0, &bits));
    ck_assert_uint_eq(bits, 42);
    // As MFCL gives it, though it is above MVL.
    OK(chime_register(chime, 0, "VLR", 0, &bits));
    ck_assert_uint_eq(bits, 84);
    chime_free(chime);
}

TEST(a_refused_call_keeps_the_program) {
    ChimeSession *chime = session_with(doubling);
    char bytes[8] = {0};
    FAILS(chime_set(chime, "lane", "2"), CHIME_BAD_CALL, "lanes");
    FAILS(chime_set(chime, "mvl", "0"), CHIME_BAD_CALL, "mvl");
    FAILS(chime_use_machine(chime, "cray9"), CHIME_BAD_CALL, "cray1");
    FAILS(chime_use_machine(chime, DAXPY), CHIME_BAD_INPUT, "fragment.s");
    FAILS(chime_set_length(chime, -2), CHIME_BAD_CALL, "not -2");
    FAILS(chime_set_length(chime, 1LL << 31), CHIME_BAD_CALL, "not 2147483648");
    FAILS(chime_find(chime, "go", NULL, NULL), CHIME_BAD_CALL, "no data label 'go'");
    FAILS(chime_read(chime, 0, UINT64_MAX - 3, bytes, 8), CHIME_BAD_CALL, "memory_bytes");
    FAILS(chime_write(chime, 0, (1 << 30) - 4, bytes, 8), CHIME_BAD_CALL, "memory_bytes");
    FAILS(chime_write(chime, 1, 0, bytes, 8), CHIME_BAD_CALL, "no node 1");
    FAILS(chime_save(chime, DAXPY "/image"), CHIME_BAD_CALL, "cannot write");
    OK(chime_run(chime));
    ck_assert_str_eq(chime_output(chime, NULL), "2 4 6\n");
    chime_free(chime);
}

TEST_EACH(a_change_or_a_failed_load_discards_the_program, 8) {
    ChimeSession *chime = session_with(doubling);
    OK(chime_run(chime));
    switch (_i) {
    case 0: OK(chime_set(chime, "lanes", "2")); break;
    case 1: OK(chime_use_machine(chime, SOURCE_ROOT "/programs/machines/mit.yaml")); break;
    case 2: OK(chime_define(chime, "K", "1")); break;
    case 3: OK(chime_set_length(chime, -1)); break;
    case 4: OK(chime_set_limit(chime, 0)); break;
    case 5: FAILS(chime_load(chime, "absent.s"), CHIME_BAD_INPUT, "absent.s: error"); break;
    case 6: FAILS(chime_load(chime, SOURCE_ROOT), CHIME_BAD_INPUT, "error"); break;
    default: FAILS(chime_assemble(chime, "t.s", "NOP\nADDX V1"), CHIME_BAD_INPUT, "t.s:2:1: error");
    }
    uint64_t word = 0;
    FAILS(chime_run(chime), CHIME_BAD_CALL, "no program");
    FAILS(chime_reset(chime), CHIME_BAD_CALL, "no program");
    FAILS(chime_save(chime, "unused.img"), CHIME_BAD_CALL, "no program");
    FAILS(chime_find(chime, "X", NULL, NULL), CHIME_BAD_CALL, "no program");
    FAILS(chime_read(chime, 0, 0, &word, 8), CHIME_BAD_CALL, "no program");
    FAILS(chime_register(chime, 0, "R1", 0, &word), CHIME_BAD_CALL, "no program");
    ck_assert_int_eq(chime_count(chime, CHIME_NODES), -1);
    ck_assert_str_eq(chime_output(chime, NULL), "");
    chime_free(chime);
}

TEST(the_latest_define_wins) {
    ChimeSession *chime = chime_new();
    OK(chime_define(chime, "K", "1+"));
    FAILS(chime_assemble(chime, "t.s", ".equ K,1\nPRINT K"), CHIME_BAD_INPUT, "error");
    OK(chime_define(chime, "K", "6*7"));
    OK(chime_assemble(chime, "t.s", ".equ K,1\nPRINT K"));
    OK(chime_run(chime));
    ck_assert_str_eq(chime_output(chime, NULL), "42\n");
    chime_free(chime);
}

TEST(says_why_a_run_stopped) {
    ChimeSession *chime = session_with("LI R1,7\nDIV R2,R1,R0");
    uint64_t bits = 0;
    FAILS(chime_run(chime), CHIME_FAULT, "test.s:2");
    OK(chime_register(chime, 0, "R1", 0, &bits));
    ck_assert_uint_eq(bits, 7);

    OK(chime_set_limit(chime, 1000));
    OK(chime_assemble(chime, "loop.s", "again: J again"));
    FAILS(chime_run(chime), CHIME_LIMIT, "loop.s:1");

    OK(chime_set(chime, "net.topology", "ring:4"));
    OK(chime_assemble(chime, "wait.s", "RECV R1,R0"));
    ck_assert_int_eq(chime_count(chime, CHIME_NODES), 4);
    FAILS(chime_run(chime), CHIME_DEADLOCK, "wait.s:1");

    OK(chime_set(chime, "net.topology", "rink:4"));
    FAILS(chime_assemble(chime, "t.s", "NOP"), CHIME_BAD_INPUT, "rink");
    chime_free(chime);
}

TEST(an_image_runs_on_the_machine_it_was_made_for) {
    char path[] = "/tmp/chime-library-XXXXXX";
    close(mkstemp(path));
    ChimeSession *chime = chime_new();
    OK(chime_use_machine(chime, "textbook"));
    OK(chime_set_length(chime, 66));
    OK(chime_load(chime, DAXPY));
    OK(chime_save(chime, path));
    FAILS(chime_load(chime, path), CHIME_BAD_CALL, "is an image");
    OK(chime_set_length(chime, -1));
    OK(chime_load(chime, path));
    OK(chime_run(chime));
    ck_assert_int_eq(chime_count(chime, CHIME_CYCLES), 326);
    OK(chime_set(chime, "mvl", "32"));
    FAILS(chime_load(chime, path), CHIME_BAD_INPUT, "mvl 64");
    ck_assert_int_eq(truncate(path, 40), 0);
    FAILS(chime_load(chime, path), CHIME_BAD_INPUT, path);
    remove(path);
    chime_free(chime);
}

TEST(an_image_keeps_its_dialects_timing) {
    char path[] = "/tmp/chime-library-XXXXXX";
    close(mkstemp(path));
    ChimeSession *chime = chime_new();
    OK(chime_set(chime, "banks", "64"));
    OK(chime_set(chime, "asm.dialect", "nyu"));
    OK(chime_assemble(chime, "Code.asm", "MFCL SR1\nLVWS VR1 SR0 SR1\nHALT\n"));
    OK(chime_save(chime, path));
    OK(chime_run(chime));
    int64_t from_source = chime_count(chime, CHIME_CYCLES);
    OK(chime_use_machine(chime, "pipeline"));
    OK(chime_set(chime, "banks", "64"));
    OK(chime_load(chime, path));
    OK(chime_run(chime));
    ck_assert_int_eq(chime_count(chime, CHIME_CYCLES), from_source);
    remove(path);
    chime_free(chime);
}

TEST(the_callers_rounding_mode_is_ignored_and_kept) {
    fesetround(FE_UPWARD);
    ChimeSession *chime = session_with("L.D F1,#1\nL.D F2,#3\nDIV.D F0,F1,F2");
    uint64_t bits = 0;
    OK(chime_run(chime));
    OK(chime_register(chime, 0, "F0", 0, &bits));
    int mode = fegetround();
    fesetround(FE_TONEAREST);
    ck_assert_int_eq(mode, FE_UPWARD);
    ck_assert_uint_eq(bits, 0x3fd5555555555555);
    chime_free(chime);
}

static void *count_cycles(void *total) {
    ChimeSession *chime = chime_new();
    for (int i = 0; i < 50; i++)
        if (!chime_use_machine(chime, "textbook") && !chime_load(chime, DAXPY) && !chime_run(chime))
            *(int64_t *)total += chime_count(chime, CHIME_CYCLES);
    chime_free(chime);
    return NULL;
}

TEST(sessions_run_side_by_side) {
    pthread_t threads[4];
    int64_t totals[4] = {0};
    for (int i = 0; i < 4; i++)
        ck_assert_int_eq(pthread_create(&threads[i], NULL, count_cycles, &totals[i]), 0);
    for (int i = 0; i < 4; i++) {
        pthread_join(threads[i], NULL);
        ck_assert_int_eq(totals[i], 50 * 256);
    }
}
