// Cruising: many trips of a trail (trail.h) that leads back to itself, checked all at once.
//
// Most of a loop's integer work only counts: each value moves by the same step on every trip. From
// the next two trips follow the number for which the branches and lengths stay as they are, and
// where each access will go. If the accesses stay safe and wait for each other as they did, those
// trips need only the instructions that work on data. The counters, the clocks and the order of
// accesses are brought up to date when the cruise ends, which it can at any leg that is left.
//
// cruise.c lists the passes.
#pragma once

#include "emu/machine/recall/trail.h"

enum { STAGE_OPERANDS = 4 };

// How a leg uses the R registers, which is the same for every cruise of its trail.
typedef struct LegUse {
    bool counts;
    bool is_carried; // it counts, and the next trip reads its result
    uint8_t fed;     // a bit for each operand that a counting leg makes
    uint32_t writes; // the bit of the R register that it writes, if any
    uint32_t data;   // a bit for each R register that does not count, just before it
} LegUse;

// What is planned for one leg.
typedef struct Stage {
    const Leg *leg;
    LegUse use;
    struct Stage *next_work;       // the next that does not count
    Line operands[STAGE_OPERANDS]; // of the registers that operand_of names, if they count
    Line result;                   // of a leg that counts
    Line measures[2];              // see TrailSet.measure
    Access access;
    bool is_regular; // an access whose range is known for every trip, and needs no check
    ByteRange hull;  // of an access, over all the trips
    // If not NULL, the set's quicker way. That of an access takes its address from Leg.line.
    LegRun *run;
    uint64_t *place; // these two are for the set, and go into the Leg
    uint32_t bytes;
} Stage;

typedef struct Cruise {
    Node *node;
    Trail *trail;
    const TrailSet *set;
    uint64_t trips; // that can be made; each pass may lower it
    ARRAY(Stage) stages;
    Stage *first_work;
    ARRAY(Leg) legs;
    ARRAY(Stage *) accesses;
} Cruise;

#define each_work(stage, cruise)                                                                   \
    for (Stage * (stage) = (cruise)->first_work; (stage); (stage) = (stage)->next_work)

// Cruises if it can, and if that has been paying. `trail` fits, and is its own sequel. Returns the
// number of whole trips made, and sets `stop` as a LegRun would return it.
uint64_t cruise_along(Node *node, Trail *trail, const TrailSet *set, uint64_t most_trips,
                      Leg **stop);

// Whether a register counts, just before a leg.
static inline bool is_counter(const LegUse *use, Register id) {
    return register_is_r(id) && !(use->data >> id & 1);
}

static inline Register operand_of(const Operation *operation, size_t which) {
    return which == 0   ? operation->a
           : which == 1 ? operation->b
           : which == 2 ? operation->c
                        : operation->d;
}

// Lowers the trips to those in which a distance that starts as `room`, and shrinks by `step` on
// each, is not negative.
static inline void cruise_stay_within(Cruise *cruise, uint64_t room, uint64_t step) {
    uint64_t needed = 0;
    if (__builtin_mul_overflow(cruise->trips - 1, step, &needed) || needed > room)
        cruise->trips = room / step + 1;
}

// cruise_counters.c
// Lists the stages, with their lines. False if the trips are not all alike.
bool cruise_count(Cruise *cruise);
// Gives the counters their values after this many trips, and in the next one just before `stop`.
// That is NULL, or else an instruction that `has_run` or not.
void cruise_set_counters(const Cruise *cruise, uint64_t trips, const Leg *stop, bool has_run);

// cruise_accesses.c
// Fills in what is left of each access's stage. False unless all will wait as recorded.
bool cruise_foresee_accesses(Cruise *cruise);
// Notes the regular accesses of this many trips, and of the first `done` instructions of the next.
// The clocks must be those of that next trip.
void cruise_note_accesses(const Cruise *cruise, uint64_t trips, uint32_t done);
