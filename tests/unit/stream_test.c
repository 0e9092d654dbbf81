// Memory-to-memory instructions.
#include "tests/support/harness.h"

static const struct {
    const char *source, *machine;
    int64_t n, cycles;
} times[] = {
    {"ADDM Rd,Ra,Rb,Rn", "memory", 5000, 12 + 6 + 12 + 5000},
    {"ADDM Rd,Ra,Rb,Rn", "memory lanes=8 banks=2", 5000, 12 + 6 + 12 + 625},
    {"ADDM Rd,Ra,Rb,Rn", "memory", 0, 0},
    // The second waits for its source; for a switch; for the unit; for nothing but its slot.
    {"ADDM Rd,Ra,Rb,Rn\nMULM Re,Rd,Rb,Rn", "pipeline", 100, 130 + 131},
    {"ADDM Rd,Ra,Rb,Rn\nMULM Re,Ra,Rb,Rn", "memory", 100, 130 + 4 + 131},
    {"ADDM Rd,Ra,Rb,Rn\nSUBM Re,Ra,Rb,Rn", "memory", 100, 100 + 130},
    {"ADDM Rd,Ra,Rb,Rn\nMULM Re,Ra,Rb,Rn", "pipeline", 100, 1 + 131},
    {"ADDM Rd,Ra,Rb,Rn\nLV V1,Rd", "pipeline", 100, 130 + 76},
    {"SV Ra,V1\nADDM Rd,Ra,Rb,Rn", "pipeline", 100, 76 + 130},
};

TEST_EACH(cycles_follow_the_rules, COUNT_OF(times)) {
    ck_assert_int_eq(cycles_of(times[_i].source, times[_i].machine, times[_i].n), times[_i].cycles);
}

static const struct {
    const char *setup, *message;
} faults[] = {
    {"LA R1,X+8", "partly overlaps"},
    {"LA R2,X+4", "misaligned"},
    {"LI R1,(1<<30)-16", "store of element 2"},
    {"LI R3,-1", "out of range"},
};

TEST_EACH(a_fault_writes_nothing, COUNT_OF(faults)) {
    Buffer source = {0};
    buffer_printf(
        &source,
        ".data\nX: .double 1, 2, 3, 4\n.text\nLA R1,X\nLA R2,X\nLI R3,3\n%s\nADDM R1,R2,R2,R3",
        faults[_i].setup);
    Run *run = run_source(source.data, "memory", OWN_LENGTH);
    ck_assert_int_eq(run->result->status, STATUS_FAULT);
    ck_assert_ptr_nonnull(
        strstr(run->result->diagnostics.list.items[0].message, faults[_i].message));
    ck_assert_double_eq(double_at(run, "X", 1), 2);
    run_free(run);
    buffer_free(&source);
}
