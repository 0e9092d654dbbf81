// When it happens. Instructions arrive in program order, already executed, and each is given its
// cycles in one step from a few remembered times. docs/timing.md states the rules.
#pragma once

#include "emu/config/settings.h"
#include "emu/timing/range_times.h"
#include "emu/timing/schedule.h"
#include "isa/effect.h"
#include "isa/support/limits.h"

// An instruction decoded once, for timing on one machine.
typedef struct {
    uint8_t kind; // ScheduleKind
    uint8_t unit;
    Register scalars[3]; // sources that must be complete; R0 when unused
    Register vectors[3]; // sources that can chain, VM included
    uint8_t vector_count;
    Register written;
    bool also_sets_length;
    bool loads, stores;
    int32_t latency;
    int32_t branch_delay; // cycles by which a branch holds up the next slot
} TimedInstruction;

typedef struct {
    int64_t done, first_result; // of the latest writer
    uint64_t writer_convoy;     // 0 when that was a scalar
    int64_t touched;            // when element 0 was last read or written
    int64_t readers_done;
    uint64_t reader_convoy;
} RegisterTimes;

typedef struct {
    unsigned pipelines, used_in_convoy;
    uint64_t convoy;
    int64_t busy_cycles;
    int64_t *queue; // the starts of the queue_depth instructions that leave the queue last
    int64_t free_at[LIMIT_PIPELINES];
} Unit;

typedef struct {
    int64_t slot;
    int64_t latest_start, latest_done;
    int64_t scalar_gap; // from a timed scalar's start to the next slot
    int64_t barrier;    // no member of the current convoy starts earlier
    uint8_t barrier_wait;
    bool strip_pending, scalars_folded;
    uint64_t strip, convoy;
    int64_t previous_first_result;
    RegisterTimes registers[REGISTER_COUNT];
    Unit units[UNIT_COUNT];
    RangeTimes stores_done, accesses_started;
    struct Banks *banks; // NULL without bank conflicts
    int64_t waited[WAIT_COUNT];
    int64_t bank_slip;
    Settings settings;
} Timing;

// Where a run's cycles went. The waits and `drain` add up to `cycles`: each cycle in which no
// instruction started is charged to whatever held up the next one to start.
typedef struct {
    int64_t cycles;
    int64_t waited[WAIT_COUNT];
    int64_t drain;     // after the last start
    int64_t bank_slip; // cycles by which banks stretched loads and stores
    uint64_t strips, convoys;
    struct {
        unsigned pipelines;
        int64_t busy_cycles;
    } units[UNIT_COUNT];
} TimingSummary;

TimedInstruction timing_decode(const Instruction *instruction, const Settings *settings,
                               bool scalars_folded);
// Sets up a zeroed Timing.
void timing_start(Timing *timing, const Settings *settings, bool scalars_folded);
TimingSummary timing_summary(const Timing *timing);
void timing_free(Timing *timing);

void timing_vector(Timing *timing, const TimedInstruction *instruction, const Effect *effect);
// The same, and also says what was decided.
void timing_vector_traced(Timing *timing, const TimedInstruction *instruction, const Effect *effect,
                          Schedule *schedule);

// A taken branch to an earlier instruction ends the strip.
static inline void timing_branched_back(Timing *timing) {
    timing->strip_pending = true;
}
