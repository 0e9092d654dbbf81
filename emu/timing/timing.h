// When it happens. Instructions arrive in program order, already executed, and each is given its
// cycles in one step from a few remembered times. docs/timing.md states the rules, and scalar.h,
// vector.h, banks.c and packed.c apply them.
#pragma once

#include "emu/config/settings.h"
#include "emu/timing/moment.h"
#include "emu/timing/range_times.h"
#include "isa/effect.h"
#include "isa/image.h"
#include "isa/support/holder.h"
#include "isa/support/limits.h"

// Timing.ready[id] is when a register is complete, and ready[FOR_VECTORS + id] when a vector
// instruction may start on it, which with chaining is sooner.
enum { FOR_VECTORS = REGISTER_COUNT, MOST_VECTOR_SOURCES = 4 };

// An instruction decoded once, for timing on one machine. Unused places hold a register that has no
// effect there, so that the common rules need no tests.
typedef struct {
    uint8_t kind;                          // ScheduleKind
    uint8_t unit;                          // of a scalar instruction, 0 or UNIT_ARITH
    uint8_t sources[4];                    // places in Timing.ready
    Register vectors[MOST_VECTOR_SOURCES]; // the V and VM sources
    uint8_t vector_count;
    Register written;
    uint8_t also_ready;    // a second place in Timing.ready that the result goes to
    Register overwritten;  // `written` if that is a V register or VM
    uint8_t access;        // Access
    uint8_t unit_class;    // UnitClass
    Register length, mask; // where it finds them, or R0
    bool reduces : 1, obeys_mask : 1;
    bool skips : 1;      // its masked-off elements
    bool holds_slot : 1; // a branch that is not resolved by the next slot
    bool is_delayed;
    int32_t latency; // a delay, without a reason for a vector instruction
    uint32_t index;  // in the image
} TimedInstruction;

// What one access asked about older ones, and what it left for later ones.
typedef struct {
    bool is_given; // the answer is filled in beforehand, and the access is already on record
    bool has_asked;
    Moment asked, answer, floor, started, done;
} OrderNotes;

// Times are plain moments unless they say otherwise. snapshot.c lists all that a rule remembers.
typedef struct {
    Moment slot;
    Moment latest_start, vectors_done, scalars_done;
    Moment earliest_result; // of a vector instruction, or 0
    Moment barrier;         // no member of the current convoy starts earlier
    uint64_t strip, convoy;
    bool strip_pending, scalars_folded;
    uint32_t full_units; // a bit for each unit that the convoy has no more room on
    // Settings, as delays.
    int64_t scalar_gap, vector_gap, to_done, to_pipeline_free;

    Moment ready[2 * REGISTER_COUNT];
    Moment touched[REGISTER_COUNT]; // when a vector's first group was last read or written
    Moment free_at[LIMIT_PIPELINES][UNIT_COUNT];
    int64_t busy_cycles[UNIT_COUNT];
    int64_t waited[WAIT_COUNT]; // as delays
    RangeTimes stores_done, accesses_started;
    OrderNotes *notes; // NULL unless they are wanted
    // The latest reduction that was worked out, since a loop repeats it.
    struct {
        uint32_t length;
        int64_t lead, cycles;
        int64_t *times; // scratch, for twice MVL
    } reduction;

    uint8_t pipelines[UNIT_COUNT], used_in_convoy[UNIT_COUNT];
    Moment *queues[UNIT_COUNT]; // the starts of as many instructions as fit, those that leave last
    uint16_t queue_depths[UNIT_COUNT];
    // Of a delayed branch whose slot is still to come.
    struct {
        bool is_open, goes_back;
        Moment resolves;
    } delay_slot;
    Moment next_scalar; // when an unpipelined scalar unit is free, with its reason
    uint64_t function_switches, dependence_stalls;
    struct Rare *rare;         // NULL unless the machine has one of those rules
    struct Banks *banks;       // NULL without bank conflicts
    struct Itemised *itemised; // NULL unless the machine needs it
    struct Packed *packed;     // NULL unless the instruction set needs it
    int64_t bank_slip;
    int64_t layers_done; // the cycle when the last layer is
    const Settings *settings;
} Timing;

// Where a run's cycles went. The waits and `drain` add up to `cycles`: each cycle in which no
// instruction started is charged to whatever held up the next one to start.
typedef struct {
    int64_t cycles;
    int64_t waited[WAIT_COUNT];
    int64_t drain;       // after the last start
    int64_t bank_slip;   // cycles by which banks stretched loads and stores
    int64_t result_span; // from the first vector result to the last, both included
    uint64_t strips, convoys;
    uint64_t function_switches, dependence_stalls; // of the multifunction pipeline
    struct {
        unsigned pipelines;
        int64_t busy_cycles;
    } units[UNIT_COUNT];
} TimingSummary;

// A program with no vector instruction is timed whatever scalar_cost says.
bool timing_folds_scalars(const Image *image, const Settings *settings);
bool timing_skips_elements(const Description *instruction, const Settings *settings);
TimedInstruction timing_decode(const Image *image, uint32_t index, const Description *instruction,
                               const Settings *settings, bool scalars_folded);
// The setting for a class of vector instruction.
int64_t latency_of_class(const Settings *settings, UnitClass unit_class);
// Sets up a zeroed Timing, which the settings must outlast.
void timing_start(Timing *timing, const Image *image, const Settings *settings,
                  bool scalars_folded);
// The cycle that the run has reached.
int64_t timing_now(const Timing *timing);
TimingSummary timing_summary(const Timing *timing);
void timing_hold(Timing *timing, Holder *holder);

// The cycles of a vector instruction's first and last groups, going in and coming out.
typedef struct {
    Moment start; // with its reason
    Moment last_issue, first_result, last_result;
} GroupTimes;

static inline Moment timing_work_done(const Timing *timing) {
    return later(timing->vectors_done, timing->scalars_done);
}

// A taken branch to an earlier instruction ends the strip.
static inline void timing_branched_back(Timing *timing) {
    timing->strip_pending = true;
    timing->full_units = UINT32_MAX;
}

// Whether a vector instruction, rather than a scalar, was the register's latest writer.
static inline bool written_by_vector(const Timing *timing, Register id) {
    return reason_of(timing->ready[id]) == WAIT_DEPENDENCE;
}
