// Strided and indexed accesses, whose quick path depends on the pages that the elements lie in.
#include "tests/support/harness.h"

enum { MVL = 64, TABLE_END = 4 << 20 };

static const struct {
    int64_t base, stride;
} spreads[] = {
    {0x10000, 16},           // one page
    {0x13f00, 16},           // two
    {0x20000, -1000},        // several, downwards
    {0x10000, 40000},        // with untouched pages between
    {TABLE_END - 0x100, 16}, // two tables
    {TABLE_END + 0x100, -8000},
};

// The first store finds no pages. The second and the loads find them all.
TEST_EACH(what_is_stored_is_loaded, 2 * COUNT_OF(spreads)) {
    int64_t base = spreads[_i / 2].base;
    int64_t stride = spreads[_i / 2].stride;
    char suffix = "LW"[_i % 2];
    Buffer source = {0};
    buffer_printf(&source,
                  "LI R1,%d\nLI R2,%d\nLI R3,-3\nCVI V1,R2\nCVI V2,R3\n"
                  "SVWS.%c (R1,R2),V1\nSVI.%c (R1+V1),V2\nLVWS.%c V3,(R1,R2)\n"
                  "SVWS.%c (R1,R2),V1\nLVI.%c V4,(R1+V1)\nHALT",
                  (int)base, (int)stride, suffix, suffix, suffix, suffix, suffix);
    Run *run = run_source(source.data, "pipeline", OWN_LENGTH);
    ck_assert_int_eq(run->result->status, STATUS_HALTED);
    for (uint32_t i = 0; i < MVL; i++) {
        int32_t stored = 0;
        ck_assert(
            machine_read(run->machine, 0, (uint64_t)(base + i * stride), &stored, sizeof stored));
        ck_assert_int_eq(stored, i * stride);
        ck_assert_int_eq((int64_t)machine_register(run->machine, 0, REGISTER_V0 + 3, i),
                         -3 * (int64_t)i);
        ck_assert_int_eq((int64_t)machine_register(run->machine, 0, REGISTER_V0 + 4, i),
                         i * stride);
    }
    run_free(run);
    buffer_free(&source);
}
