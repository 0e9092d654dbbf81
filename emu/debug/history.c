#include "emu/debug/history.h"

const HistoryLimits usual_history_limits = {
    .checkpoints = 64, .bytes = 256 << 20, .least_effort = 4 << 20, .effort_per_byte = 8};

static Checkpoint checkpoint_of(const Cursor *cursor) {
    Checkpoint checkpoint = {.at.position = cursor->position};
    checkpoint.at.machine = machine_copy(cursor->machine, &checkpoint.bytes);
    return checkpoint;
}

void history_start(History *history, Machine *machine, HistoryLimits limits,
                   const volatile sig_atomic_t *interrupt) {
    machine_start(machine);
    Checkpoint first = checkpoint_of(&(Cursor){machine});
    *history =
        (History){.now = first.at, .bytes = first.bytes, .limits = limits, .interrupt = interrupt};
    first.at.machine = machine;
    array_push(&history->checkpoints, first);
}

static void drop_checkpoint(History *history, size_t index) {
    Checkpoint *dropped = &history->checkpoints.items[index];
    history->bytes -= dropped->bytes;
    machine_destroy(dropped->at.machine);
    memmove(dropped, dropped + 1, (--history->checkpoints.count - index) * sizeof *dropped);
}

// Drops the changes at `position` and later, and the checkpoints that may hold them.
static void forget_from(History *history, uint64_t position) {
    while (array_last(&history->checkpoints)->at.position > position)
        drop_checkpoint(history, history->checkpoints.count - 1);
    while (history->changes.count && array_last(&history->changes)->position >= position)
        free(history->changes.items[--history->changes.count].bits);
}

void history_free(History *history) {
    machine_destroy(history->now.machine);
    forget_from(history, 0);
    drop_checkpoint(history, 0);
    array_free(&history->checkpoints);
    array_free(&history->changes);
}

static size_t checkpoint_before(const History *history, uint64_t position) {
    size_t index = history->checkpoints.count - 1;
    while (history->checkpoints.items[index].at.position > position)
        index--;
    return index;
}

static double distance(uint64_t a, uint64_t b) {
    return (double)(a > b ? a - b : b - a);
}

// The one that leaves the smallest gap for its distance from the work. Gaps then grow with that
// distance, so going back costs about as much as the way is long.
static size_t least_missed(const History *history, uint64_t newest) {
    const Checkpoint *all = history->checkpoints.items;
    size_t count = history->checkpoints.count;
    size_t least = 0;
    double least_cost = 0;
    for (size_t i = 1; i < count; i++) {
        uint64_t position = all[i].at.position;
        double gap = distance(all[i + 1 < count ? i + 1 : i].at.position, all[i - 1].at.position);
        double from_newest = distance(position, newest);
        double from_now = distance(position, history->now.position);
        double cost = gap / (1 + (from_now < from_newest ? from_now : from_newest));
        if (position != newest && (!least || cost < least_cost)) {
            least = i;
            least_cost = cost;
        }
    }
    return least;
}

static void consider_checkpoint(History *history, const Cursor *cursor) {
    const HistoryLimits *limits = &history->limits;
    size_t index = checkpoint_before(history, cursor->position);
    const Checkpoint *previous = &history->checkpoints.items[index];
    uint64_t effort = machine_effort(cursor->machine) - machine_effort(previous->at.machine);
    if (effort < limits->least_effort || effort < previous->bytes * limits->effort_per_byte ||
        previous->at.position == cursor->position || machine_result(cursor->machine))
        return;
    Checkpoint added = checkpoint_of(cursor);
    array_push(&history->checkpoints, added);
    Checkpoint *place = &history->checkpoints.items[index + 1];
    memmove(place + 1, place, (history->checkpoints.count - index - 2) * sizeof *place);
    *place = added;
    history->bytes += added.bytes;
    while (history->checkpoints.count > 2 &&
           (history->checkpoints.count > limits->checkpoints || history->bytes > limits->bytes))
        drop_checkpoint(history, least_missed(history, cursor->position));
}

static const Change *next_change(const History *history, uint64_t position) {
    const Change *next = NULL;
    for (size_t i = history->changes.count;
         i && history->changes.items[i - 1].position >= position;)
        next = &history->changes.items[--i];
    return next;
}

const Change *history_change_at(const History *history, uint64_t position) {
    const Change *next = next_change(history, position);
    return next && next->position == position ? next : NULL;
}

void history_advance(History *history, Cursor *cursor, uint64_t until, const Hearing *hearing) {
    const Change *next = next_change(history, cursor->position);
    if (next && next->position == cursor->position) {
        location_write((Scope){cursor->machine, next->at.thread}, next->location, next->bits);
        cursor->position++;
        return;
    }
    if (next && next->position < until)
        until = next->position;
    uint64_t effort = machine_effort(cursor->machine);
    cursor->position += machine_advance(cursor->machine, until - cursor->position, hearing);
    // A look at the checkpoints after every short advance would cost more than the advance.
    uint64_t grain = history->limits.least_effort / 8 + 1;
    if (machine_effort(cursor->machine) - effort + effort % grain >= grain)
        consider_checkpoint(history, cursor);
}

static void note_store(void *context, uint32_t node, uint32_t instruction, uint64_t address,
                       uint64_t size) {
    (void)node;
    Stores *stores = context;
    *stores = (Stores){range_hull(stores->bytes, range_of(address, size)), instruction};
}

Stores history_watch(History *history, Cursor *cursor, uint64_t until, ByteRange watched) {
    Stores stores = {NOWHERE};
    history_advance(history, cursor, until, &(Hearing){NULL, note_store, &stores, watched});
    return stores;
}

static void run_to(History *history, Cursor *cursor, uint64_t position) {
    while (cursor->position < position)
        history_advance(history, cursor, position, NULL);
}

static const Cursor *nearest_start(const History *history, uint64_t position) {
    const Cursor *start = &history->checkpoints.items[checkpoint_before(history, position)].at;
    const Cursor *now = &history->now;
    return now->position <= position && now->position >= start->position ? now : start;
}

Cursor history_cursor(History *history, uint64_t position) {
    const Cursor *start = nearest_start(history, position);
    Cursor cursor = {machine_copy(start->machine, NULL), start->position};
    run_to(history, &cursor, position);
    return cursor;
}

void history_seek(History *history, uint64_t position) {
    const Cursor *start = nearest_start(history, position);
    if (start != &history->now) {
        machine_destroy(history->now.machine);
        history->now = (Cursor){machine_copy(start->machine, NULL), start->position};
    }
    run_to(history, &history->now, position);
}

bool history_change(History *history, Thread thread, Location location, const uint64_t *bits,
                    int64_t cycle) {
    Cursor changed = history_cursor(history, history->now.position);
    if (!location_write((Scope){changed.machine, thread}, location, bits)) {
        machine_destroy(changed.machine);
        return false;
    }
    forget_from(history, changed.position);
    uint64_t *kept = allocate(location.count, sizeof *bits);
    memcpy(kept, bits, location.count * sizeof *bits);
    array_push(&history->changes, (Change){changed.position++, history_milestone(history, thread),
                                           cycle, location, kept});
    machine_destroy(history->now.machine);
    history->now = changed;
    return true;
}

Milestone history_milestone(const History *history, Thread thread) {
    const Machine *machine = history->now.machine;
    const Node *node = machine_thread(machine, thread);
    return (Milestone){thread, node->executed,
                       !machine_result(machine) && same_thread(machine_running(machine), thread),
                       node->in_transfer};
}

bool history_reach(History *history, Milestone milestone) {
    Cursor *now = &history->now;
    uint64_t from = now->position;
    while (!machine_result(now->machine) && !history_is_interrupted(history)) {
        const Node *node = machine_thread(now->machine, milestone.thread);
        bool is_running = same_thread(machine_running(now->machine), milestone.thread);
        uint64_t left =
            node && node->executed < milestone.executed ? milestone.executed - node->executed : 0;
        if (node && !left && (is_running || !milestone.is_running) &&
            (!node->in_transfer || milestone.in_transfer))
            return true;
        history_advance(history, now, is_running ? now->position + left + !left : END_OF_RUN, NULL);
    }
    history_seek(history, from);
    return false;
}

void history_restart(History *history) {
    history_seek(history, 0);
    if (history->changes.count)
        forget_from(history, history->changes.items[0].position);
}

void history_set_traps(History *history, const Instructions *traps, bool are_set) {
    array_each (instruction, traps)
        machine_set_trap(history->now.machine, *instruction, are_set);
}
