// The states and facts that one node remembers, in bounded memory.
#pragma once

#include "emu/machine/recall/cruise.h"
#include "isa/support/arena.h"

enum { STATE_BUCKETS = 256, HINTS = 2048 };
#define NO_FACT_KEY UINT64_MAX

typedef struct State {
    Fact root;
    Junction junction;
    struct State *other; // in its bucket
    uint64_t hash;
    size_t clock_count, word_count;
    const Moment *spreads;
    const int64_t *words;
} State;

typedef struct MemoStore {
    TimingLayout layout;
    Arena arena;
    size_t bytes, most_bytes;
    State *buckets[STATE_BUCKETS];
    Fact *hints[HINTS]; // what memo_find found last, by a hash of what it was asked
    Fact no_fact;       // ends each list of alternatives, and matches nothing
    int64_t far;        // see snapshot_take; it grows until trips fit well inside it
    bool wants_farther;
    int64_t credit, effort;
    uint32_t first_wait; // see Fact.wait
    // Of the trip that is being learnt.
    int64_t reach;   // see timing_reach
    int64_t *totals; // when it began
    // Scratch.
    Snapshot snapshot;
    ARRAY(Growth) growths;
    ARRAY(const Fact *) path;
    Cruise cruise;
} MemoStore;

MemoStore *store_create(Node *node);
void store_destroy(MemoStore *store);
void store_forget(MemoStore *store);
// These last until store_forget.
void *store_allocate(MemoStore *store, size_t size);
void *store_copy(MemoStore *store, const void *bytes, size_t size);
// The root of the state in MemoStore.snapshot, which is added if it is new.
Fact *store_root(MemoStore *store, uint32_t index, const Clocks *clocks);

static inline bool store_is_full(const MemoStore *store) {
    return store->bytes > store->most_bytes;
}

static inline Junction *junction_of(const Fact *root) {
    return &root->state->junction;
}

static inline bool is_fact(const Fact *fact) {
    return fact->key != NO_FACT_KEY;
}

static inline bool has_sequel(const Fact *fact) {
    return is_fact(fact->next);
}
