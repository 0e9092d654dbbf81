// Timing with memory banks. A busy bank delays single groups, and chained instructions slip with
// them, so here every group's cycle is tracked. An instruction that issues a group in each cycle
// needs no record, since the rules for first groups in vector.h then hold for all its groups.
#pragma once

#include "emu/timing/timing.h"

enum { TRACKED_VECTORS = REGISTER_VM - REGISTER_V0 + 1 };

// The bank is busy from `begin` until just before `end`.
typedef struct {
    int64_t begin, end;
} Span;

// In rising order, with room for an access between any two. An older instruction has first claim
// on a bank, and one on another pipeline may use the gaps that it leaves.
typedef ARRAY(Span) Bank;

typedef struct Banks {
    Bank *banks;
    size_t count, ports, groups; // `banks` has `count` for each port
    int64_t busy, hit_busy;
    uint64_t *open_rows; // each is a row plus 1, or 0 while closed; NULL without rows
    bool is_itemised;
    unsigned word_bytes;
    unsigned word_bits; // its logarithm, on a machine that is not itemised
    // When each bank is free. With one memory pipeline, accesses come in order and this is enough.
    int64_t *free_at, all_free_at;
    // For each register and group: when it was last written, and last read or written.
    int64_t *written, *touched;
    // The greatest of each register's times, each less its group's number. An instruction that
    // starts no earlier cannot catch up with them.
    int64_t written_pace[TRACKED_VECTORS], touched_pace[TRACKED_VECTORS];
    int64_t *issues; // scratch: each group's cycle
} Banks;

typedef struct {
    int64_t first, last;
} GroupIssues;

typedef struct {
    int64_t cycle;
    bool hits; // the open row
} BankAccess;

// Call once the timing knows its pipelines, and whether it is itemised.
Banks *banks_create(const Timing *timing, unsigned word_bytes);
void banks_hold(Banks *banks, Holder *holder);
// Issues all `count` groups of an instruction that the other rules allow to start at `earliest`.
GroupIssues banks_issue_groups(Timing *timing, const TimedInstruction *instruction,
                               const Effect *effect, int64_t earliest, size_t count);
// Gives one element its bank, no sooner than `earliest`, on a machine that is itemised.
BankAccess banks_access(Timing *timing, const TimedInstruction *instruction, size_t pipeline,
                        uint64_t address, int64_t earliest);
// Whether two accesses by one instruction, of the same length, use the same banks in turn.
bool banks_are_same(const Banks *banks, const Effect *one, const Effect *other);
// Drops the spans that no later access can meet.
void banks_forget_past(Timing *timing);
// The latency of a group whose accesses have been made.
static inline int64_t latency_after_banks(const Timing *timing, const TimedInstruction *instruction,
                                          bool all_hit) {
    int64_t latency = cycle_of(instruction->latency);
    int64_t hit_latency = timing->settings->bank_row_hit + timing->settings->transfer;
    return all_hit && hit_latency < latency ? hit_latency : latency;
}

// When the latest instruction that slipped wrote this group of a register, or 0.
int64_t banks_written_at(const Banks *banks, Register id, size_t group);
