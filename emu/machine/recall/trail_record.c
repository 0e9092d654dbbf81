// Makes a trail (trail.h) from a trip as it runs.
#include "emu/machine/loop.h"
#include "emu/machine/recall/memo_store.h"

enum { MOST_LEGS = 400, MOST_TRAILS = 8 };

typedef struct {
    Node *node;
    const TrailSet *set;
    Recall at;
    uint32_t done;
    ARRAY(Leg) legs;
    ARRAY(Shade) first; // of each register that is used, as the trip began
    bool is_used[REGISTER_COUNT];
} Recorder;

static Shade shade_of(const Node *node, Register id) {
    return (Shade){node->shadow.origins[id], id, node->shadow.tags[id]};
}

static bool has_changed(const Node *node, Shade shade) {
    return node->shadow.origins[shade.id] != shade.origin ||
           node->shadow.tags[shade.id] != shade.tag;
}

// The trail will depend on this register's shade. Nothing reads the sink's.
static Shade use(Recorder *recorder, Register id) {
    Shade shade = shade_of(recorder->node, id);
    if (!recorder->is_used[id] && id != REGISTER_SINK)
        array_push(&recorder->first, shade);
    recorder->is_used[id] = true;
    return shade;
}

static Leg leg_here(const Recorder *recorder, LegRun *run) {
    return (Leg){.run = run,
                 .operation = recorder->at.step->operation,
                 .role = ROLE_WORK,
                 .done = recorder->done,
                 .step = recorder->at.step,
                 .last = recorder->at.last};
}

// Most registers keep their shade from trip to trip, and cost nothing.
static void record_change(Recorder *recorder, Shade before) {
    if (before.id == REGISTER_SINK || !has_changed(recorder->node, before))
        return;
    Leg leg = leg_here(recorder, leg_shade);
    leg.operation = (Operation){0};
    leg.shade = shade_of(recorder->node, before.id);
    array_push(&recorder->legs, leg);
}

static bool looks_at_values(const Shadow *shadow, const Check *check) {
    return check->pair_half || check->is_printf ||
           (check->wants_a && shadow->tags[check->a] != check->wants_a) ||
           (check->wants_b && shadow->tags[check->b] != check->wants_b);
}

// Does what sanitize_before does.
static bool record_check(Recorder *recorder) {
    Node *node = recorder->node;
    const Step *step = recorder->at.step;
    if (!step_is_checked(step))
        return true;
    const Check *check = &node->shadow.checks[step_index(step)];
    use(recorder, check->a);
    use(recorder, check->b);
    Shade written = use(recorder, check->written);
    bool is_kept = looks_at_values(&node->shadow, check);
    if (!sanitize_before(&node->shadow, &node->core, step_index(step)))
        return false;
    if (is_kept)
        array_push(&recorder->legs, leg_here(recorder, leg_sanitize));
    else
        record_change(recorder, written);
    return true;
}

// Does what recall_step does, and returns the fact that the instruction bore out, or NULL.
static const Fact *record_instruction(Recorder *recorder, Outcome outcome) {
    Node *node = recorder->node;
    Leg leg = leg_here(recorder, leg_execute);
    leg.role = ROLE_NONE;
    leg.outcome = (uint8_t)outcome;
    leg.execute = recorder->set->execute;
    leg.place = recorder->set->scalars(&node->core) + leg.operation.d;
    Access access = access_of(leg.step, outcome);
    Shade moved = use(recorder, access ? leg.operation.d : REGISTER_SINK);
    leg.base = use(recorder, access ? leg.operation.a : REGISTER_SINK).origin;
    recorder->at.borne_out = NULL;
    recall_step(node, &recorder->at, outcome, access, core_scalar);
    leg.fact = recorder->at.borne_out;
    leg.detail = leg.fact ? fact_detail(leg.fact) : 0;
    leg.shade = shade_of(node, moved.id);
    leg.check = leg.fact ? leg_check_for(&leg) : NULL;
    if (leg.fact || outcome == OUTCOME_NEXT)
        recorder->set->quicken(&node->core, &leg);
    array_push(&recorder->legs, leg);
    record_change(recorder, moved);
    recorder->done++;
    return leg.fact;
}

static void add_trail(Recorder *recorder, Junction *junction, const Fact *jump) {
    Node *node = recorder->node;
    MemoStore *store = node->memo->store;
    use(recorder, REGISTER_R0); // so that the list is never empty
    Trail trail = {.other = junction->trails,
                   .junction = junction,
                   .trip = jump->trip,
                   .target = fact_detail(jump),
                   .length = recorder->done,
                   .legs = recorder->legs.items,
                   .leg_count = recorder->legs.count,
                   .shade_count = recorder->first.count,
                   .keeps_shades = true};
    // An access that has no window must be looked at on every trip.
    if (store->bytes > store->most_bytes / 2 || !trail_open(node, &trail))
        return;
    array_each (shade, &recorder->first)
        trail.keeps_shades &= !has_changed(node, *shade);
    trail.legs = store_copy(store, trail.legs, trail.leg_count * sizeof(Leg));
    trail.shades = store_copy(store, recorder->first.items, trail.shade_count * sizeof(Shade));
    Trail *kept = junction->trails = store_copy(store, &trail, sizeof trail);
    // The newest is tried first, even after a trail that has led elsewhere before.
    for (size_t count = 1; kept->other; kept = kept->other) {
        kept->other->opened = ~trail.opened;
        if (++count > MOST_TRAILS) {
            kept->other = NULL;
            break;
        }
    }
}

static Outcome record_trip(Recorder *recorder, uint64_t budget, Junction *junction) {
    Node *node = recorder->node;
    while (recorder->done < budget && recorder->legs.count < MOST_LEGS && !node->is_stopping) {
        if (!record_check(recorder))
            return OUTCOME_FAULTED;
        Outcome outcome = recorder->set->execute(&node->core, &recorder->at.step->operation);
        if (outcome >= OUTCOME_HALTED)
            return outcome;
        const Fact *fact = record_instruction(recorder, outcome);
        if (fact && fact->trip)
            add_trail(recorder, junction, fact);
        if (fact ? fact->trip != NULL : outcome != OUTCOME_NEXT)
            break;
    }
    return OUTCOME_NEXT;
}

Outcome trail_record(Node *node, uint64_t budget, const TrailSet *set, Junction *junction) {
    Recorder recorder = {node, set, {&node->steps[node->next], node->memo->last}};
    Outcome outcome = record_trip(&recorder, budget, junction);
    array_free(&recorder.legs);
    array_free(&recorder.first);
    return leave_recall(node, recorder.at, recorder.done, outcome);
}
