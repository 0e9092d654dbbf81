// A machine only runs forwards, so the past is searched in stretches, each earlier and longer than
// the last.
#include "emu/debug/history.h"

enum { FIRST_STRETCH = 64, GROWTH = 4, HITS_KEPT = 1 << 16 };

typedef ARRAY(Hit) Hits;

// Returns the position from which `hits` is complete: only the latest are kept.
static uint64_t scan(History *history, const Search *search, uint64_t from, uint64_t until,
                     Hits *hits) {
    Cursor cursor = history_cursor(history, from);
    if (search->begin)
        search->begin(search->context, &cursor);
    history_set_traps(history, search->traps, true);
    while (cursor.position < until && !history_is_interrupted(history)) {
        Hit hit = {cursor.position,
                   machine_thread(cursor.machine, machine_running(cursor.machine))->next};
        if (!search->probe(search->context, &cursor, until, &hit))
            continue;
        array_push(hits, hit);
        if (hits->count == 2 * (size_t)HITS_KEPT) {
            hits->count = HITS_KEPT;
            memcpy(hits->items, hits->items + HITS_KEPT, HITS_KEPT * sizeof hit);
            from = hits->items[0].position;
        }
    }
    history_set_traps(history, search->traps, false);
    machine_destroy(cursor.machine);
    return from;
}

SearchOutcome history_search(History *history, const Search *search, Hit *found) {
    SearchOutcome outcome = SEARCH_EXHAUSTED;
    Hits hits = {0};
    uint64_t length = FIRST_STRETCH;
    for (uint64_t until = history->now.position; until && outcome == SEARCH_EXHAUSTED;) {
        uint64_t from = scan(history, search, until > length ? until - length : 0, until, &hits);
        length = (until - from) * (hits.count < HITS_KEPT / GROWTH ? GROWTH : 1);
        until = from;
        if (history_is_interrupted(history))
            outcome = SEARCH_INTERRUPTED;
        while (hits.count && outcome == SEARCH_EXHAUSTED) {
            *found = hits.items[--hits.count];
            if (search->accept(search->context, *found))
                outcome = SEARCH_FOUND;
        }
    }
    array_free(&hits);
    return outcome;
}
