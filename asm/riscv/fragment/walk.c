// Carries the registers' values along every path until they settle.
#include "asm/riscv/fragment/walker.h"

static bool is_same(Held a, Held b) {
    return memcmp(&a.of, &b.of, sizeof a.of) == 0 && a.is_exact == b.is_exact &&
           a.is_real == b.is_real && a.size == b.size;
}

static void write_span(Walker *w, RegisterSpan span, Held value) {
    value.offset = value.is_exact ? value.offset : 0;
    for (unsigned i = 0; i < span.count; i++) {
        Held *held = &w->now.held[span.first + i];
        *held = w->instruction->is_masked && register_is_v(span.first) &&
                        w->instruction->writes[0].bits > 1
                    ? joined(*held, value)
                    : value;
    }
}

static void flow_into(Walker *w, int32_t block, bool *has_changed) {
    if (block == NO_BLOCK)
        return;
    State *state = &w->states[block];
    if (!state->is_reached) {
        *state = w->now;
        has_changed[block] = true;
    }
    for (size_t i = 0; i < REGISTER_COUNT + w->slot_count; i++) {
        Held both = joined(state->held[i], w->now.held[i]);
        has_changed[block] |= !is_same(both, state->held[i]);
        state->held[i] = both;
    }
}

// Each keeps its own contents: a compiler copies a group for the sake of its first register.
static void move_whole_registers(Walker *w) {
    RegisterSpan from = w->instruction->reads[READ_A];
    RegisterSpan to = w->instruction->writes[0];
    memmove(&w->now.held[to.first], &w->now.held[from.first],
            (from.count < to.count ? from.count : to.count) * sizeof(Held));
}

static void walk_block(Walker *w, size_t block) {
    w->block = &w->flow->blocks.items[block];
    w->now = w->states[block];
    for (w->index = w->block->first; w->index < w->block->end; w->index++) {
        w->own = &w->flow->image->code.items[w->index];
        w->instruction = &w->flow->described[w->index];
        if (riscv_row(w->own)->shape == RV_WHOLE_MOVE) {
            move_whole_registers(w);
            continue;
        }
        Held result = riscv_follow(w);
        write_span(w, w->instruction->writes[0], result);
        // A fault-only-first load may shorten vl, but not because of what it loads.
        if (!w->instruction->access)
            write_span(w, w->instruction->writes[1], result);
    }
}

// A callee is walked for its own uses. Its caller goes on with all but the results as they were.
static void leave_block(Walker *w, bool *has_changed) {
    flow_into(w, w->block->next[0], has_changed);
    if (w->instruction->flow == FLOW_CALL)
        w->now.held[X_A0] = w->now.held[REGISTER_F0 + X_A0] = (Held){0};
    flow_into(w, w->block->next[1], has_changed);
}

// Keeps the sources, and forgets how they were used.
static void clear_uses(Uses *uses) {
    Uses cleared = {.count = uses->count, .has_too_many = uses->has_too_many};
    memcpy(cleared.sources, uses->sources, sizeof cleared.sources);
    cleared.accesses = uses->accesses;
    cleared.limits = uses->limits;
    cleared.accesses.count = cleared.limits.count = 0;
    *uses = cleared;
}

static bool is_argument(Register id) {
    return !register_is_v(id) && id % REGISTERS_PER_FILE >= X_A0 && id % REGISTERS_PER_FILE <= X_A7;
}

static void start_walk(Walker *w, bool *has_changed) {
    for (size_t i = 0; i < w->flow->blocks.count; i++)
        w->states[i].is_reached = false;
    w->uses->count = w->slot_count = 0;
    w->uses->has_too_many = w->must_restart = false;
    w->now = (State){.is_reached = true};
    riscv_source_for(w->uses, (Source){FROM_DATA, NO_SOURCE});
    w->now.held[X_SP] = exactly(riscv_source_for(w->uses, (Source){FROM_STACK, NO_SOURCE}), 0);
    for (Register id = 0; id != REGISTER_VM; id++) {
        unsigned count = is_argument(id) ? 1 : w->flow->unset[id].count;
        Sources source =
            count ? riscv_source_for(w->uses, (Source){FROM_REGISTER, NO_SOURCE, id}) : 0;
        for (unsigned i = 0; i < count; i++)
            w->now.held[id + i] = exactly(source, 0);
    }
    flow_into(w, 0, has_changed);
}

static void settle(Walker *w) {
    size_t count = w->flow->blocks.count;
    bool *has_changed = arena_allocate(w->flow->arena, count);
    do {
        start_walk(w, has_changed);
        while (memchr(has_changed, true, count))
            for (size_t i = 0; i < count; i++) {
                if (!has_changed[i])
                    continue;
                has_changed[i] = false;
                walk_block(w, i);
                leave_block(w, has_changed);
                clear_uses(w->uses);
            }
    } while (w->must_restart);
}

void riscv_find_uses(const Fragment *fragment, Uses *uses) {
    const Flow *flow = &fragment->flow;
    *uses = (Uses){0};
    if (!flow->blocks.count)
        return;
    Walker w = {fragment, flow, uses, allocate(flow->blocks.count, sizeof(State)),
                .wanders = arena_allocate(flow->arena, flow->image->code.count)};
    settle(&w);
    for (size_t i = 0; i < flow->blocks.count; i++)
        walk_block(&w, i);
    free(w.states);
}
