// Plans a cruise, makes it, and gives up on those that do not pay. cruise.h tells the story.
#include "emu/machine/recall/cruise.h"

#include "emu/machine/recall/memo_store.h"

// Prices are in what a cruise saves on an instruction that counts.
enum {
    PRICE_OF_LEG = 40, // to plan
    WORTH_OF_REGULAR_ACCESS = 8,
    WORTH_OF_QUICK_LEG = 4,
    PLANS_SAVED_UP = 16,
    PLANS_ON_TRUST = 4,
    FIRST_REST = 128,     // trips
    MOST_TRIPS = 1 << 20, // so that no product with a step or a shift overflows
};

static Leg *leg_feed(Node *node, Leg *leg) {
    *leg->place = leg->line.first;
    leg->line.first += leg->line.step;
    return leg_go_on(node, leg);
}

static Leg *leg_arrive(Node *node, Leg *leg) {
    (void)node, (void)leg;
    return NULL;
}

// Its other members are left over from before.
static Leg *add_leg(Cruise *cruise, LegRun *run) {
    __typeof__(cruise->legs) *legs = &cruise->legs;
    legs->items = array_make_room(legs->items, legs->count, &legs->capacity, sizeof(Leg));
    legs->items[legs->count].run = run;
    return &legs->items[legs->count++];
}

// The counters are not kept up, so a leg is given those that it reads.
static void add_feeds(Cruise *cruise, const Stage *stage) {
    unsigned fed = stage->use.fed & ~(stage->run && stage->access ? 1U : 0);
    for (; fed; fed &= fed - 1) {
        size_t which = (size_t)__builtin_ctz(fed);
        Leg *feed = add_leg(cruise, leg_feed);
        feed->place =
            cruise->set->scalars(&cruise->node->core) + operand_of(&stage->leg->operation, which);
        feed->line = stage->operands[which];
    }
}

static void list_legs(Cruise *cruise) {
    cruise->legs.count = 0;
    each_work (stage, cruise) {
        add_feeds(cruise, stage);
        Leg *leg = add_leg(cruise, NULL);
        *leg = *stage->leg;
        leg->run = stage->run ? stage->run : leg->run;
        leg->line = stage->measures[0];
        leg->place = stage->run ? stage->place : leg->place;
        leg->bytes = stage->bytes;
        if (stage->is_regular)
            leg->check = leg_check_foreseen(leg);
    }
    add_leg(cruise, leg_arrive);
}

static bool plan(Cruise *cruise) {
    if (!cruise_count(cruise) || cruise->trips < 2 || !cruise_foresee_accesses(cruise) ||
        cruise->trips < 2)
        return false;
    cruise->set->streamline(cruise);
    list_legs(cruise);
    return true;
}

static bool needs_clocks(const Cruise *cruise) {
    for (size_t i = 0; i < cruise->accesses.count; i++)
        if (!cruise->accesses.items[i]->is_regular)
            return true;
    return false;
}

static uint64_t make_trips(const Cruise *cruise, Leg **stop) {
    Node *node = cruise->node;
    Leg *first = cruise->legs.items;
    Leg *stopped = NULL;
    Trip *trip = cruise->trail->trip;
    uint64_t left = cruise->trips;
    if (needs_clocks(cruise)) {
        for (; left && !(stopped = first->run(node, first)); left--)
            memo_repeat_trip(node->memo, trip, 1);
    } else {
        while (left && !(stopped = first->run(node, first)))
            left--;
        if (left < cruise->trips)
            memo_repeat_trip(node->memo, trip, cruise->trips - left);
    }
    *stop = stopped;
    return cruise->trips - left;
}

static uint64_t sail(Cruise *cruise, Leg **stop) {
    uint64_t trips = make_trips(cruise, stop);
    if (cruise->set->settle)
        cruise->set->settle(cruise);
    cruise_set_counters(cruise, trips, *stop, cruise->node->memo->stopped_by < OUTCOME_HALTED);
    cruise_note_accesses(cruise, trips, *stop ? (*stop)->done : 0);
    return trips;
}

static int64_t worth_of_trip(const Cruise *cruise) {
    int64_t worth = (int64_t)cruise->stages.count;
    each_work (stage, cruise)
        worth +=
            stage->is_regular * WORTH_OF_REGULAR_ACCESS + (stage->run ? WORTH_OF_QUICK_LEG : 0) - 1;
    return worth;
}

static void settle_account(const Cruise *cruise, uint64_t trips) {
    Trail *trail = cruise->trail;
    int64_t price = (int64_t)trail->leg_count * PRICE_OF_LEG;
    trail->credit += (trips ? (int64_t)trips * worth_of_trip(cruise) : 0) - price;
    if (trail->credit > PLANS_SAVED_UP * price)
        trail->credit = PLANS_SAVED_UP * price;
    if (trail->credit < -PLANS_ON_TRUST * price && !cruise->node->options->remembers_at_once) {
        trail->credit = 0;
        trail->wait = doubled(FIRST_REST, trail->rests++);
    }
}

uint64_t cruise_along(Node *node, Trail *trail, const TrailSet *set, uint64_t most_trips,
                      Leg **stop) {
    Cruise *cruise = &node->memo->store->cruise;
    cruise->node = node;
    cruise->trail = trail;
    cruise->set = set;
    cruise->trips = most_trips < MOST_TRIPS ? most_trips : MOST_TRIPS;
    bool is_possible = set->streamline && trail->trip->is_steady;
    uint64_t trips = is_possible && plan(cruise) ? sail(cruise, stop) : 0;
    node->memo->trips_cruised += trips;
    settle_account(cruise, trips);
    return trips;
}
