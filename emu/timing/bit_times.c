#include "emu/timing/bit_times.h"

#include "emu/timing/moment.h"

void bit_times_ask(const BitTimes *times, Pieces pieces, int64_t *cycles) {
    size_t at = 0;
    for (size_t i = 0; i < pieces.count && at < times->count; i++) {
        Piece piece = pieces.items[i];
        while (at < times->count && times->items[at].end <= piece.from)
            at++;
        for (size_t next = at; next < times->count; next++) {
            cycles[piece.group] = later(cycles[piece.group], times->items[next].cycle);
            if (times->items[next].end >= piece.to)
                break;
        }
    }
}

// Old stretches on their way into a list that has room for all.
typedef struct {
    const TimedBits *old;
    size_t left;
    TimedBits *made;
    size_t count;
    int64_t bit, past;
} Merge;

ALWAYS_INLINE void merge_until(Merge *merge, int64_t limit, int64_t least) {
    while (merge->bit < limit) {
        TimedBits next = {limit, least};
        if (merge->left) {
            next.cycle = later(least, merge->old->cycle);
            if (merge->old->end <= limit) {
                next.end = merge->old++->end;
                merge->left--;
            }
        }
        next.cycle = next.cycle > merge->past ? next.cycle : 0;
        merge->count -= merge->count && merge->made[merge->count - 1].cycle == next.cycle;
        merge->made[merge->count++] = next;
        merge->bit = next.end;
    }
}

void bit_times_raise(BitTimes *times, Pieces pieces, const int64_t *cycles, int64_t past,
                     BitTimes *spare) {
    size_t most = times->count + 2 * pieces.count;
    if (!most)
        return;
    if (spare->capacity < most) {
        spare->capacity = 2 * most;
        spare->items = reallocate(spare->items, spare->capacity, sizeof(TimedBits));
    }
    Merge merge = {times->items, times->count, spare->items, .past = past};
    for (size_t i = 0; i < pieces.count; i++) {
        Piece piece = pieces.items[i];
        if (i + 1 < pieces.count && pieces.items[i + 1].from < piece.to)
            piece.to = pieces.items[i + 1].from;
        merge_until(&merge, piece.from, 0);
        merge_until(&merge, piece.to, cycles[piece.group]);
    }
    if (times->count)
        merge_until(&merge, array_last(times)->end, 0);
    BitTimes made = *spare;
    made.count = merge.count - (merge.count && !merge.made[merge.count - 1].cycle);
    *spare = (BitTimes){times->items, 0, times->capacity};
    *times = made;
}
