// Finds a loop's counters (cruise.h), and for how many trips they run straight.
//
// A trip's counting instructions are a linear map of the R registers, as long as nothing overflows
// and each comparison comes out the same. If that map moves them by the same step twice, it always
// will.
#include "emu/machine/recall/memo_store.h"

// Within an aligned region of this size no number changes its sign, in 32 bits or in 64.
#define REGION (1ULL << 31)

static uint32_t bit_of(Register id) {
    return register_is_r(id) ? 1U << id : 0;
}

// Returns the registers that hold data after a trip that begins with `data`.
static uint32_t follow_data(Trail *trail, uint32_t data) {
    for (size_t i = 0; i < trail->leg_count; i++) {
        const Leg *leg = &trail->legs[i];
        LegUse *use = &trail->uses[i];
        bool writes = leg->execute && leg->step->timed.access != ACCESS_STORE;
        *use = (LegUse){.writes = writes ? bit_of(leg->operation.d) : 0, .data = data};
        use->counts = leg->role >= ROLE_FUNCTION && is_counter(use, leg->operation.a) &&
                      is_counter(use, leg->operation.b);
        data = use->counts ? data & ~use->writes : data | use->writes;
    }
    return data;
}

static void find_carried(Trail *trail) {
    LegUse *uses = trail->uses;
    uint32_t carried = 0;
    uint32_t written = 0;
    for (size_t i = 0; i < trail->leg_count; written |= uses[i++].writes)
        // A leg that works on data may read its destination too.
        for (size_t which = 0; which < (uses[i].counts ? 2 : STAGE_OPERANDS); which++)
            carried |= bit_of(operand_of(&trail->legs[i].operation, which)) & ~written;
    for (size_t i = trail->leg_count; i--; carried &= ~uses[i].writes)
        uses[i].is_carried = uses[i].counts && (carried & uses[i].writes);
}

static void find_fed(Trail *trail) {
    LegUse *uses = trail->uses;
    uint32_t counted = 0;
    for (size_t i = 0; i < trail->leg_count; i++)
        counted |= uses[i].counts ? uses[i].writes : 0;
    for (size_t i = 0; i < trail->leg_count; i++)
        for (size_t which = 0; which < STAGE_OPERANDS; which++)
            if (bit_of(operand_of(&trail->legs[i].operation, which)) & counted & ~uses[i].data)
                uses[i].fed |= (uint8_t)(1U << which);
}

// Sorts the legs into those that count and those that work on data.
static bool classify(MemoStore *store, Trail *trail) {
    if (!trail->uses)
        trail->uses = store_allocate(store, trail->leg_count * sizeof(LegUse));
    for (uint32_t data = 0, after = 0; (after = follow_data(trail, data)) != data;)
        data = after;
    for (size_t i = 0; i < trail->leg_count; i++)
        if (trail->legs[i].role == ROLE_NONE ||
            (trail->legs[i].role == ROLE_LENGTH && !trail->uses[i].counts))
            return false;
    find_carried(trail);
    find_fed(trail);
    return trail->is_classified = true;
}

static void list_stages(Cruise *cruise) {
    const Trail *trail = cruise->trail;
    while (cruise->stages.count < trail->leg_count)
        array_push(&cruise->stages, (Stage){0});
    cruise->stages.count = trail->leg_count;
    cruise->first_work = NULL;
    for (size_t i = trail->leg_count; i--;) {
        Stage *stage = &cruise->stages.items[i];
        const Leg *leg = stage->leg = &trail->legs[i];
        stage->use = trail->uses[i];
        if (stage->use.counts)
            continue;
        stage->access = leg->fact ? leg->step->timed.access : ACCESS_NONE;
        stage->is_regular = false;
        stage->run = NULL;
        stage->next_work = cruise->first_work;
        cruise->first_work = stage;
    }
}

// Trip 0 gives a line's first value, and trip 1 its step.
static void plot(Line *line, uint64_t value, int trip) {
    if (trip)
        line->step = value - line->first;
    else
        line->first = value;
}

// Runs only the counting of one trip. False if it does not go as recorded.
ALWAYS_INLINE bool rehearse(Cruise *cruise, uint64_t *scalars, int trip) {
    Core *core = &cruise->node->core;
    array_each (stage, &cruise->stages) {
        const Leg *leg = stage->leg;
        const Operation *operation = &leg->operation;
        plot(&stage->operands[0], scalars[operation->a], trip);
        plot(&stage->operands[1], scalars[operation->b], trip);
        if (UNLIKELY(stage->use.fed >> 2)) {
            plot(&stage->operands[2], scalars[operation->c], trip);
            plot(&stage->operands[3], scalars[operation->d], trip);
        }
        if (leg->role == ROLE_ACCESS || (stage->use.counts && leg->role >= ROLE_COMPARISON)) {
            uint64_t measures[2] = {0};
            if (!cruise->set->measure(core, leg, measures))
                return false;
            plot(&stage->measures[0], measures[0], trip);
            plot(&stage->measures[1], measures[1], trip);
        }
        if (!stage->use.counts)
            continue;
        if (leg->execute(core, operation) != leg->outcome)
            return false;
        plot(&stage->result, scalars[operation->d], trip);
    }
    return true;
}

static void stay_in_region(Cruise *cruise, Line line) {
    if ((int64_t)line.step < 0)
        cruise_stay_within(cruise, line.first % REGION, -line.step);
    else
        cruise_stay_within(cruise, REGION - 1 - line.first % REGION, line.step);
}

static void keep_order(Cruise *cruise, Line a, Line b) {
    stay_in_region(cruise, a);
    stay_in_region(cruise, b);
    if (a.first / REGION != b.first / REGION || a.step == b.step)
        return;
    uint64_t gap = a.first > b.first ? a.first - b.first : b.first - a.first;
    uint64_t closing = a.first > b.first ? b.step - a.step : a.step - b.step;
    if (!gap)
        cruise->trips = 1;
    else if ((int64_t)closing > 0)
        cruise_stay_within(cruise, gap - 1, closing);
}

static bool is_linear(const Stage *stage) {
    bool a_varies = stage->operands[0].step;
    bool b_varies = stage->operands[1].step;
    switch (stage->leg->role) {
    case ROLE_FUNCTION: return !a_varies && !b_varies;
    case ROLE_SHIFT: return !b_varies;
    case ROLE_PRODUCT: return !a_varies || !b_varies;
    default: return true;
    }
}

// The first leg that seems to count and does not, or NULL. `before` has the registers as they are
// before the first trip.
static Leg *find_impostor(const Cruise *cruise, const uint64_t *before) {
    for (size_t i = 0; i < cruise->stages.count; i++) {
        const Stage *stage = &cruise->stages.items[i];
        Leg *leg = &cruise->trail->legs[i];
        if (stage->use.counts && (!is_linear(stage) || (stage->use.is_carried &&
                                                        stage->result.first - stage->result.step !=
                                                            before[leg->operation.d])))
            return leg;
    }
    return NULL;
}

static void bound_trips(Cruise *cruise) {
    array_each (stage, &cruise->stages) {
        if (!stage->use.counts)
            continue;
        if (stage->use.writes)
            stay_in_region(cruise, stage->result);
        if (stage->leg->role >= ROLE_COMPARISON)
            keep_order(cruise, stage->measures[0], stage->measures[1]);
    }
}

bool cruise_count(Cruise *cruise) {
    Trail *trail = cruise->trail;
    if (!trail->is_classified && !classify(cruise->node->memo->store, trail))
        return false;
    uint64_t *scalars = cruise->set->scalars(&cruise->node->core);
    list_stages(cruise);
    uint64_t before[REGISTERS_PER_FILE];
    memcpy(before, scalars, sizeof before);
    bool repeats = rehearse(cruise, scalars, 0) && rehearse(cruise, scalars, 1);
    memcpy(scalars, before, sizeof before);
    if (!repeats)
        return false;
    Leg *impostor = find_impostor(cruise, before);
    if (!impostor) {
        bound_trips(cruise);
        return true;
    }
    impostor->role = impostor->role == ROLE_LENGTH ? ROLE_NONE : ROLE_WORK;
    trail->is_classified = false;
    return cruise_count(cruise);
}

// Each register gets what the latest leg to write it made.
void cruise_set_counters(const Cruise *cruise, uint64_t trips, const Leg *stop, bool has_run) {
    uint64_t *scalars = cruise->set->scalars(&cruise->node->core);
    uint32_t done = stop ? stop->done + has_run : 0;
    uint32_t settled = 0;
    for (uint64_t ago = stop ? 0 : 1; ago <= 1 && ago <= trips; ago++)
        for (size_t i = cruise->stages.count; i--;) {
            const Stage *stage = &cruise->stages.items[i];
            const Leg *leg = stage->leg;
            if ((leg->done >= done) != ago)
                continue;
            if (stage->use.counts && (stage->use.writes & ~settled))
                scalars[leg->operation.d] = line_at(stage->result, trips - ago);
            settled |= stage->use.writes;
        }
}
