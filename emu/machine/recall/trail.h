// Trails: hot trips (memo.h), each translated once into a straight list of legs.
//
// A trail is recorded from a trip as it runs, and holds for every trip that begins in the same
// state, with the same types and origins in the registers that it uses. So the budget and the
// sanitizer's view of the registers are checked once, and each leg only does its instruction and
// checks that it came out as recorded. One that did not leaves the trail with all else exact, and
// the node goes on recalling from there.
//
// Each leg ends by calling the next, which compiles to a jump of its own. A trail is short enough
// for the stack where it does not.
#pragma once

#include "emu/machine/recall/memo.h"

typedef struct Leg Leg;
// Does this leg and those after it. Returns NULL at the trip's end, or else as leg_stop.
typedef Leg *LegRun(Node *node, Leg *leg);

// What the sanitizer knows of one register.
typedef struct {
    Origin origin;
    Register id;
    Tag tag;
} Shade;

// What an instruction is to a cruise (cruise.h). From ROLE_FUNCTION on, it reads only registers a
// and b and its constant, cannot fault, and writes only an R register.
typedef enum {
    ROLE_NONE,   // it rules one out
    ROLE_WORK,   // it uses no R register but those that its Operation names
    ROLE_ACCESS, // the same, and its range follows from a and b and the length
    ROLE_FUNCTION,
    ROLE_SHIFT, // left
    ROLE_PRODUCT,
    ROLE_SUM,        // or a difference
    ROLE_COMPARISON, // or a branch
    ROLE_LENGTH,     // sets the vector length
} Role;

// A value on trip t of a cruise is first + t * step.
typedef struct {
    uint64_t first, step;
} Line;

static inline uint64_t line_at(Line line, uint64_t trip) {
    return line.first + trip * line.step;
}

struct Leg {
    LegRun *run;
    Operation operation;
    uint8_t outcome; // as recorded, like the rest
    uint32_t detail; // as in fact_key
    uint32_t done;   // instructions of the trip before this one
    const Fact *fact;
    ByteRange window;  // of an access: in memory, and safe
    Shade shade;       // of an access's register; or what leg_shade sets
    Origin base;       // of an access
    Executor *execute; // NULL unless the leg is an instruction
    LegRun *check;     // all that follows `execute`, once it has had that outcome
    const Step *step;
    Fact *last;      // the fact before
    uint64_t *place; // the register that a scalar access moves; or as a cruise chooses
    uint8_t role;    // Role
    // For a quick access: its size, in a cruise its next address, and the page that it used last.
    uint32_t bytes;
    Line line;
    struct {
        uint8_t *bytes;
        uint64_t address;
        uint64_t starts; // a range may begin at so many of its bytes, which at first is none
    } page;
};

struct Cruise;

// What an instruction set brings to its trails. The last three are for cruises, and may be NULL.
typedef struct {
    Executor *execute;
    // Gives an instruction's leg its role, and a quicker `run` or `execute`.
    void (*quicken)(const Core *core, Leg *leg);
    // The scalar registers, by Register.
    uint64_t *(*scalars)(Core *core);
    // Before an instruction: an access's first and last byte, or the two values that it compares.
    // False if it would change the vector length.
    bool (*measure)(const Core *core, const Leg *leg, uint64_t values[2]);
    // Chooses quicker legs; and afterwards leaves the core as the usual ones would have.
    void (*streamline)(struct Cruise *cruise);
    void (*settle)(const struct Cruise *cruise);
} TrailSet;

typedef struct Trail {
    struct Trail *other;  // from the same state
    struct Trail *sequel; // one that is known to fit once this has ended, or NULL
    Junction *junction;
    Trip *trip;
    uint64_t opened; // the trail_era in which trail_open last passed it
    uint32_t length, target;
    Leg *legs;
    size_t leg_count, shade_count;
    const Shade *shades; // that it begins with
    bool keeps_shades;   // and ends with
    // For cruises.
    struct LegUse *uses; // for each leg; NULL until a cruise has been planned
    bool is_classified;  // they are up to date
    uint32_t wait, rests;
    int64_t credit;
} Trail;

// Whether a node that recalls stands at the start of a trip, and should call trails_follow.
static inline bool trails_are_due(const Node *node) {
    const Fact *last = node->memo->last;
    return last->state && last->key == node->next && !last->wait;
}

// How long to wait after giving up for the `times`th time.
static inline uint32_t doubled(uint32_t amount, uint32_t times) {
    return amount << (times < 20 ? times : 20);
}

// As a Loop, but it may run nothing.
Outcome trails_follow(Node *node, uint64_t budget, const TrailSet *set);
// The same, for one trip, whose trail is added to the junction if it can have one.
Outcome trail_record(Node *node, uint64_t budget, const TrailSet *set, Junction *junction);

// This changes with the memory's types, and whenever a trap may have been set.
static inline uint64_t trail_era(const Node *node) {
    return node->shadow.memory.stamp + node->memo->beginnings;
}

// Copies the sanitizer's windows into the legs. False if one is shut, a store's meets watched
// memory, or an instruction is trapped.
bool trail_open(const Node *node, Trail *trail);

// legs.c: the legs that serve any set.
LegRun leg_execute, leg_sanitize, leg_shade;
// Gives Leg.check, for a leg with a fact.
LegRun *leg_check_for(const Leg *leg);
// The same for an access that is known to be safe, and to wait as recorded.
LegRun *leg_check_foreseen(const Leg *leg);

ALWAYS_INLINE Leg *leg_go_on(Node *node, Leg *leg) {
    return leg[1].run(node, leg + 1);
}

// Leaves the trail at an instruction that has been executed, and nothing more.
ALWAYS_INLINE Leg *leg_stop(Node *node, Leg *leg, Outcome outcome) {
    node->memo->stopped_by = outcome;
    return leg;
}

// After executing the leg's instruction.
ALWAYS_INLINE Leg *leg_finish(Node *node, Leg *leg, Outcome outcome) {
    if (UNLIKELY(outcome != leg->outcome))
        return leg_stop(node, leg, outcome);
    return outcome == OUTCOME_NEXT ? leg_go_on(node, leg) : leg->check(node, leg);
}
