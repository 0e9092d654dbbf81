// Choosing a trail, following it, and giving up on those that do not pay. trail.h tells the story.
#include "emu/machine/recall/trail.h"

#include "emu/machine/loop.h"
#include "emu/machine/recall/memo_store.h"

// Prices are in what a trail saves on an instruction.
enum {
    PRICE_OF_VISIT = 80, // leaving the loop that recalls, and going back to it
    WORTH_OF_CRUISING = 4,
    MOST_CREDIT = 32 * PRICE_OF_VISIT,
    FEWEST_MISSES = 2,
};

static bool has_shades(const Shadow *shadow, const Trail *trail) {
    for (const Shade *shade = trail->shades; shade < trail->shades + trail->shade_count; shade++)
        if (shadow->tags[shade->id] != shade->tag || shadow->origins[shade->id] != shade->origin)
            return false;
    return true;
}

bool trail_open(const Node *node, Trail *trail) {
    for (Leg *leg = trail->legs; leg < trail->legs + trail->leg_count; leg++) {
        if (leg->execute && leg->step->operation.handler != leg->operation.handler)
            return false;
        Access access = access_of(leg->step, leg->outcome);
        if (!access)
            continue;
        ByteRange safe;
        if (!shadow_window(&node->shadow, step_index(leg->step), leg->base, leg->shade.tag,
                           &safe) ||
            (access == ACCESS_STORE && ranges_meet(safe, node->watched)))
            return false;
        leg->window = range_overlap(safe, range_of(0, node->core.memory.size));
    }
    trail->opened = trail_era(node);
    return true;
}

static Trail *fitting_trail(const Node *node, const Junction *junction) {
    for (Trail *trail = junction->trails; trail; trail = trail->other)
        if (has_shades(&node->shadow, trail) &&
            (trail->opened == trail_era(node) || trail_open(node, trail)))
            return trail;
    return NULL;
}

// Whether `next`, which fits now that `trail` has ended, always will.
static bool leads_to(const Trail *trail, const Trail *next) {
    if (!trail->keeps_shades || trail->shade_count != next->shade_count)
        return false;
    for (size_t i = 0; i < trail->shade_count; i++)
        if (trail->shades[i].id != next->shades[i].id)
            return false;
    return true;
}

static Trail *find_sequel(const Node *node, Trail *trail, const Fact *root) {
    Trail *next = root->wait ? NULL : fitting_trail(node, junction_of(root));
    trail->sequel = next && leads_to(trail, next) ? next : NULL;
    return next;
}

// Finishes the instruction at which a trail stopped.
static Outcome leave_trail(Node *node, Trail *trail, const Leg *leg) {
    Outcome outcome = node->memo->stopped_by;
    Recall at = {leg->step, leg->last};
    trail->junction->misses++;
    if (outcome >= OUTCOME_HALTED)
        return leave_recall(node, at, leg->done, outcome);
    // The sanitizer may open a better window.
    if (access_of(leg->step, outcome) &&
        !range_holds(leg->window, range_of_effect(&node->core.effect)))
        trail->opened = ~trail_era(node);
    recall_step(node, &at, outcome, access_of(leg->step, outcome), core_scalar);
    return leave_recall(node, at, leg->done + 1, OUTCOME_NEXT);
}

// The trail to follow after one that has ended, or NULL.
ALWAYS_INLINE Trail *arrive(Node *node, Trail *trail) {
    trail->junction->misses = 0;
    node->next = trail->target;
    Fact *root = memo_finish_trip(node, trail->trip);
    if (UNLIKELY(!root))
        return NULL;
    node->memo->last = root;
    Trail *next = trail->sequel;
    return UNLIKELY(!next || next->opened != trail->opened) ? find_sequel(node, trail, root) : next;
}

// Follows one trail after another, and adds what they save to `credit`.
static Outcome travel(Node *node, uint64_t budget, const TrailSet *set, Trail *trail,
                      int64_t *credit) {
    uint64_t left = budget;
    uint64_t cruised = 0;
    bool has_just_cruised = false;
    Leg *stop = NULL;
    while (!stop && trail && trail->length <= left &&
           !(stop = trail->legs->run(node, trail->legs))) {
        left -= trail->length;
        trail = arrive(node, trail);
        if (!trail || trail->sequel != trail || left < trail->length)
            continue;
        // What ended a cruise is usually no more than a trip away.
        if (trail->wait || has_just_cruised) {
            trail->wait -= trail->wait > 0;
            has_just_cruised = false;
            continue;
        }
        Leg *cruised_to = NULL;
        uint64_t trips = cruise_along(node, trail, set, left / trail->length, &cruised_to);
        left -= trips * trail->length;
        cruised += trips * trail->length;
        has_just_cruised = trips;
        stop = cruised_to;
    }
    node->executed += budget - left;
    *credit += (int64_t)(budget - left + cruised * WORTH_OF_CRUISING);
    return stop ? leave_trail(node, trail, stop) : OUTCOME_NEXT;
}

// A node that remembers at once records again and again, and never rests.
Outcome trails_follow(Node *node, uint64_t budget, const TrailSet *set) {
    Fact *root = node->memo->last;
    Junction *junction = junction_of(root);
    bool is_eager = node->options->remembers_at_once;
    junction->credit = junction->credit > MOST_CREDIT ? MOST_CREDIT : junction->credit;
    junction->credit -= PRICE_OF_VISIT;
    if (junction->credit < -MOST_CREDIT && !is_eager) {
        junction->credit = 0;
        root->wait = doubled(MOST_CREDIT, junction->rests++);
        return OUTCOME_NEXT;
    }
    if (!junction->recordings ||
        junction->misses >= doubled(FEWEST_MISSES, is_eager ? 0 : junction->recordings)) {
        junction->recordings++;
        junction->misses = 0;
        return trail_record(node, budget, set, junction);
    }
    Trail *trail = fitting_trail(node, junction);
    junction->misses += !trail;
    return travel(node, budget, set, trail, &junction->credit);
}
