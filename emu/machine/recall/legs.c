// The legs (trail.h) that serve any instruction set.
#include "emu/machine/recall/trail.h"

Leg *leg_execute(Node *node, Leg *leg) {
    return leg_finish(node, leg, leg->execute(&node->core, &leg->operation));
}

// Values decide only what is reported, so the shades are as recorded afterwards.
Leg *leg_sanitize(Node *node, Leg *leg) {
    if (!sanitize_all(&node->shadow, &node->core, step_index(leg->step)))
        return leg_stop(node, leg, OUTCOME_FAULTED);
    return leg_go_on(node, leg);
}

Leg *leg_shade(Node *node, Leg *leg) {
    node->shadow.tags[leg->shade.id] = leg->shade.tag;
    node->shadow.origins[leg->shade.id] = leg->shade.origin;
    return leg_go_on(node, leg);
}

ALWAYS_INLINE Leg *go_on_if(Node *node, Leg *leg, bool holds) {
    return UNLIKELY(!holds) ? leg_stop(node, leg, leg->outcome) : leg_go_on(node, leg);
}

ALWAYS_INLINE bool has_same_elements(Node *node, Leg *leg) {
    return vector_detail(&node->core.effect) == leg->detail &&
           (!leg->fact->pattern || memo_has_pattern(node, leg->fact));
}

// Whether an access was safe, and waited as the recorded one did. If so it is noted.
ALWAYS_INLINE bool admit_effect(Node *node, Leg *leg, Access access) {
    ByteRange range = range_of_effect(&node->core.effect);
    if (UNLIKELY(!range_holds(leg->window, range)) ||
        UNLIKELY(!order_holds(node, leg->fact, access, range)))
        return false;
    note_order(node, leg->fact, access, range);
    return true;
}

static Leg *check_nothing(Node *node, Leg *leg) {
    return leg_go_on(node, leg);
}

static Leg *check_elements(Node *node, Leg *leg) {
    return go_on_if(node, leg, has_same_elements(node, leg));
}

static Leg *check_vector_load(Node *node, Leg *leg) {
    return go_on_if(node, leg,
                    has_same_elements(node, leg) && admit_effect(node, leg, ACCESS_LOAD));
}

static Leg *check_vector_store(Node *node, Leg *leg) {
    return go_on_if(node, leg,
                    has_same_elements(node, leg) && admit_effect(node, leg, ACCESS_STORE));
}

static Leg *check_load(Node *node, Leg *leg) {
    return go_on_if(node, leg, admit_effect(node, leg, ACCESS_LOAD));
}

static Leg *check_store(Node *node, Leg *leg) {
    return go_on_if(node, leg, admit_effect(node, leg, ACCESS_STORE));
}

// An integer may be an address. Following it twice does no harm.
ALWAYS_INLINE Leg *check_integer(Node *node, Leg *leg, Access access, bool is_foreseen) {
    Register id = leg->operation.d;
    Origin before = node->shadow.origins[id];
    sanitize_moved_address(&node->shadow, id, node->core.effect.low, *leg->place,
                           access == ACCESS_LOAD);
    if (node->shadow.origins[id] == leg->shade.origin &&
        (is_foreseen || admit_effect(node, leg, access)))
        return leg_go_on(node, leg);
    // The register may be the access's own base, whose origin is still to be looked at.
    node->shadow.origins[id] = before;
    return leg_stop(node, leg, OUTCOME_ACCESSED);
}

static Leg *check_integer_load(Node *node, Leg *leg) {
    return check_integer(node, leg, ACCESS_LOAD, false);
}

static Leg *check_integer_store(Node *node, Leg *leg) {
    return check_integer(node, leg, ACCESS_STORE, false);
}

static Leg *check_foreseen_integer(Node *node, Leg *leg) {
    return check_integer(node, leg, leg->step->timed.access, true);
}

LegRun *leg_check_foreseen(const Leg *leg) {
    if (leg->outcome != OUTCOME_ACCESSED)
        return check_elements;
    return register_is_r(leg->operation.d) ? check_foreseen_integer : check_nothing;
}

static Leg *check_branch(Node *node, Leg *leg) {
    return go_on_if(node, leg, node->core.target == leg->detail);
}

static Leg *check_last_branch(Node *node, Leg *leg) {
    return UNLIKELY(node->core.target != leg->detail) ? leg_stop(node, leg, OUTCOME_BRANCHED)
                                                      : NULL;
}

static Leg *check_call(Node *node, Leg *leg) {
    if (node->core.target != leg->detail)
        return leg_stop(node, leg, OUTCOME_CALLED);
    sanitize_call(&node->shadow, &node->core, &leg->operation, step_index(leg->step));
    return leg->fact->trip ? NULL : leg_go_on(node, leg);
}

LegRun *leg_check_for(const Leg *leg) {
    switch (leg->outcome) {
    case OUTCOME_ACCESSED:
        if (register_is_r(leg->operation.d))
            return leg->step->timed.access == ACCESS_LOAD ? check_integer_load
                                                          : check_integer_store;
        return leg->step->timed.access == ACCESS_LOAD ? check_load : check_store;
    case OUTCOME_VECTOR: return check_elements;
    case OUTCOME_VECTOR_LOADED: return check_vector_load;
    case OUTCOME_VECTOR_STORED: return check_vector_store;
    case OUTCOME_BRANCHED: return leg->fact->trip ? check_last_branch : check_branch;
    case OUTCOME_CALLED: return check_call;
    default: return NULL;
    }
}
