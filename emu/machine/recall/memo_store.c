#include "emu/machine/recall/memo_store.h"

enum { BYTES_FOR_ALL_NODES = 8 << 20, FEWEST_BYTES = 32 << 10, FIRST_FAR = 256 * ONE_CYCLE };
// Recording a trail costs about what following it this often saves.
enum { FIRST_WAIT = 32 };

static TimingLayout layout_of(Node *node) {
    bool named[REGISTER_COUNT] = {[REGISTER_R0] = true, [REGISTER_VLR] = true};
    for (size_t i = 0; i < node->core.image->code.count; i++) {
        const TimedInstruction *timed = &node->steps[i].timed;
        named[timed->written] = true;
        for (size_t source = 0; source < COUNT_OF(timed->sources); source++)
            named[timed->sources[source] % REGISTER_COUNT] = true;
    }
    TimingLayout layout = timing_layout(&node->timing, named);
    array_push(&layout.totals, (int64_t *)&node->generated);
    array_push(&layout.totals, (int64_t *)&node->vector_instructions);
    return layout;
}

MemoStore *store_create(Node *node) {
    MemoStore *store = allocate(1, sizeof *store);
    store->layout = layout_of(node);
    store->totals = allocate(store->layout.totals.count, sizeof *store->totals);
    store->most_bytes = (size_t)later(BYTES_FOR_ALL_NODES / node->core.node_count, FEWEST_BYTES);
    store->no_fact.key = NO_FACT_KEY;
    store->far = FIRST_FAR;
    store->first_wait = node->options->remembers_at_once ? 0 : FIRST_WAIT;
    return store;
}

void store_forget(MemoStore *store) {
    arena_free(&store->arena);
    store->arena = (Arena){0};
    store->bytes = 0;
    memset((void *)store->buckets, 0, sizeof store->buckets);
    memset((void *)store->hints, 0, sizeof store->hints);
}

void store_destroy(MemoStore *store) {
    arena_free(&store->arena);
    timing_layout_free(&store->layout);
    array_free(&store->snapshot);
    array_free(&store->growths);
    free((void *)store->path.items);
    array_free(&store->cruise.stages);
    array_free(&store->cruise.legs);
    free((void *)store->cruise.accesses.items);
    free(store->totals);
    free(store);
}

void *store_allocate(MemoStore *store, size_t size) {
    store->bytes += size;
    return arena_allocate(&store->arena, size);
}

void *store_copy(MemoStore *store, const void *bytes, size_t size) {
    return memcpy(store_allocate(store, size), bytes, size);
}

static uint64_t hash_of(const Snapshot *snapshot, uint32_t index) {
    uint64_t hash = index;
    for (size_t i = 0; i < snapshot->count; i++)
        hash = (hash ^ hash >> 32 ^ (uint64_t)snapshot->items[i]) * 0x9e3779b97f4a7c15U;
    return hash >> 32;
}

Fact *store_root(MemoStore *store, uint32_t index, const Clocks *clocks) {
    const Snapshot *snapshot = &store->snapshot;
    size_t size = snapshot->count * sizeof(int64_t);
    uint64_t hash = hash_of(snapshot, index);
    State **bucket = &store->buckets[hash % STATE_BUCKETS];
    for (State *state = *bucket; state; state = state->other)
        if (state->hash == hash && state->root.key == index &&
            state->word_count == snapshot->count &&
            memcmp(state->words, snapshot->items, size) == 0)
            return &state->root;
    State *state = store_allocate(store, sizeof *state);
    *state = (State){
        .root = {.key = index, .next = &store->no_fact, .state = state, .wait = store->first_wait},
        .other = *bucket,
        .hash = hash,
        .clock_count = clocks->count,
        .word_count = snapshot->count,
        .spreads = store_copy(store, clocks->spread, clocks->count * sizeof(Moment)),
        .words = store_copy(store, snapshot->items, size)};
    *bucket = state;
    return &state->root;
}
