// Walks back from the instruction that finished last. Each wait has its cause in an older
// instruction (cause.h), so the walk only ever moves backwards. Each term is the length that the
// rule itself gives, never a difference that would hide a wrong step.
// Where two rules tie, it follows the one that the schedule names.
#include "emu/analysis/critical_path.h"

#include "emu/analysis/cause.h"
#include "emu/analysis/convoys.h"

typedef enum { AT_SLOT, AT_START, AT_DONE } Stage;

// The walk has reached cycle 0 when `event` is NULL.
typedef struct {
    const Event *event;
    Stage stage;
} Position;

typedef struct {
    const Image *image;
    const Settings *settings;
    const Event *events;
    size_t count;
    CriticalPath *path;
} Walk;

static void add(Walk *walk, TermKind kind, int64_t cycles, const Event *event) {
    Term *last = walk->path->terms.count ? array_last(&walk->path->terms) : NULL;
    if (kind == TERM_ISSUE && last && last->kind == TERM_ISSUE &&
        last->instruction >= event->instruction)
        last->cycles += cycles;
    else if (cycles)
        array_push(&walk->path->terms, (Term){kind, cycles, (size_t)(event - walk->events),
                                              event->instruction, event->length, event->node});
}

static const Event *first_on_node(const Event *event) {
    return event - event->number;
}

static bool is_packed(const Walk *walk) {
    return isa_packs_elements(image_isa(walk->image));
}

static int64_t latency_of(const Event *event) {
    return event->schedule.first_result - event->schedule.start;
}

static int64_t groups_of(const Event *event) {
    return event->schedule.kind == SCHEDULED_VECTOR ? event->schedule.groups : 1;
}

// The `cycles` from an instruction's first group to its last, and one more for TERM_GROUPS.
static void add_groups(Walk *walk, TermKind kind, int64_t cycles, const Event *event) {
    bool counts_first = kind != TERM_LATER_GROUPS;
    if (event->schedule.reduces) {
        add(walk, TERM_REDUCTION, cycles + counts_first, event);
        return;
    }
    add(walk,
        walk->settings->banks ? TERM_BANK
        : is_packed(walk)     ? TERM_LATER_PART
                              : TERM_LATE_ELEMENTS,
        cycles - (groups_of(event) - 1), event);
    add(walk, kind, groups_of(event) - 1 + counts_first, event);
}

static void add_issues(Walk *walk, TermKind kind, const Event *event) {
    add_groups(walk, kind, event->schedule.last_issue - event->schedule.start, event);
}

// Terms are added backwards here, and turned round at the end.
static Position before_done(Walk *walk, const Event *event) {
    const Schedule *schedule = &event->schedule;
    if (schedule->kind != SCHEDULED_VECTOR) {
        add(walk, TERM_SCALAR, latency_of(event), event);
        return (Position){event, AT_START};
    }
    // The books count G - 1 later results and one cycle of write-back as G.
    bool whole = walk->settings->writeback == 1;
    add(walk, TERM_WRITEBACK, whole ? 0 : walk->settings->writeback, event);
    add_groups(walk, whole ? TERM_GROUPS : TERM_LATER_GROUPS,
               schedule->last_result - schedule->first_result, event);
    add(walk, TERM_LATENCY, latency_of(event), event);
    return (Position){event, AT_START};
}

static Position before_slot(Walk *walk, const Event *event) {
    const Settings *settings = walk->settings;
    const Event *previous = event;
    while (previous > first_on_node(event) && previous[-1].schedule.kind == SCHEDULED_FREE)
        previous--;
    if (previous-- == first_on_node(event))
        return (Position){0};
    const Schedule *older = &previous->schedule;
    bool scalar = older->kind == SCHEDULED_SCALAR;
    bool from_start = scalar || settings->order == ORDER_IN_ORDER || older->unit == UNIT_ARRAY;
    int64_t gap = later(settings->issue_cycles, scalar);
    const Instruction *code = walk->image->code.items;
    if (image_describe(walk->image, previous->instruction).unit_class == CLASS_BRANCH &&
        !code[previous->instruction].delayed)
        gap = later(gap, latency_of(previous));
    if ((from_start ? older->start : older->slot) + gap == event->schedule.slot) {
        add(walk, TERM_ISSUE, gap, event);
        return (Position){previous, from_start ? AT_START : AT_SLOT};
    }
    // It waited for a delayed branch, whose own slot was `previous`.
    if (previous > first_on_node(event) && code[previous[-1].instruction].delayed &&
        previous[-1].schedule.kind == SCHEDULED_SCALAR &&
        previous[-1].schedule.done == event->schedule.slot) {
        add(walk, TERM_ISSUE, latency_of(previous - 1), event);
        return (Position){previous - 1, AT_START};
    }
    // The slot waited for a place in the queue.
    while (previous > first_on_node(event) && (previous->schedule.kind != SCHEDULED_VECTOR ||
                                               previous->schedule.start != event->schedule.slot))
        previous--;
    return (Position){previous, AT_START};
}

// After a wait on memory, the path takes the latest access that fits its time, at any address.
static const Event *previous_access(const Event *event) {
    int64_t start = event->schedule.start;
    for (const Event *older = event; older > first_on_node(event);) {
        const Schedule *then = &(--older)->schedule;
        if (older->accesses && then->kind == SCHEDULED_VECTOR && then->start <= start)
            return older;
    }
    return NULL;
}

static Position before_free_unit(Walk *walk, const Event *event, const Event *holder) {
    bool vector = holder->schedule.kind == SCHEDULED_VECTOR;
    add(walk, TERM_DEAD_TIME, vector ? walk->settings->dead_time : 0, event);
    if (vector && walk->settings->unit_held_until == HELD_UNTIL_DONE)
        return (Position){holder, AT_DONE};
    add_issues(walk, vector ? TERM_GROUPS : TERM_ISSUE, holder);
    return (Position){holder, AT_START};
}

// Banks are claimed element by element, so this wait counts from the previous access: from its last
// group if that came first, else from its start.
static Position before_free_bank(Walk *walk, const Event *event, const Event *previous) {
    int64_t start = event->schedule.start;
    if (previous && previous->schedule.last_issue < start) {
        add(walk, TERM_BANK, start - previous->schedule.last_issue - 1, event);
        add_issues(walk, TERM_GROUPS, previous);
    } else {
        add(walk, TERM_BANK, start - (previous ? previous->schedule.start : 0), event);
    }
    return (Position){previous, AT_START};
}

// The path follows a message back to its sender. A wait that no one message explains stays on
// this node.
static Position before_arrival(Walk *walk, const Event *event) {
    const Schedule *now = &event->schedule;
    size_t low = 0;
    for (size_t high = walk->count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (walk->events[middle].node < event->sender)
            low = middle + 1;
        else
            high = middle;
    }
    const Event *send =
        event->sender_event == NO_EVENT ? NULL : &walk->events[low + event->sender_event];
    add(walk, TERM_NETWORK, now->start - (send ? send->schedule.done : now->slot), event);
    return send ? (Position){send, AT_DONE} : (Position){event, AT_SLOT};
}

static Position before_part(Walk *walk, const Event *event, const Event *cause) {
    const Schedule *now = &event->schedule;
    const Schedule *then = &cause->schedule;
    bool overwrites = now->wait == WAIT_OVERWRITE;
    if (!overwrites && now->wait != WAIT_CHAIN && then->done == now->start)
        return (Position){cause, AT_DONE};
    Description older = describe_event(walk->image, walk->settings, cause);
    int64_t cycle = overwrites ? now->first_result : now->start;
    bool is_result = instruction_writes(&older, now->wait_register) && is_writing_at(then, cycle);
    add(walk, TERM_HEAD_START, now->start - cycle, event);
    add(walk, is_result && then->reduces ? TERM_REDUCTION : TERM_LATER_PART,
        cycle - (is_result ? then->first_result : then->start), cause);
    add(walk, TERM_LATENCY, is_result ? latency_of(cause) : 0, cause);
    return (Position){cause, AT_START};
}

static Position before_start(Walk *walk, const Event *event) {
    const Schedule *now = &event->schedule;
    if (now->wait == WAIT_ISSUE || now->wait == WAIT_QUEUE)
        return (Position){now->kind == SCHEDULED_FREE ? NULL : event, AT_SLOT};
    if (now->wait == WAIT_HANDLERS || now->wait == WAIT_ELEMENT) {
        add(walk, now->wait == WAIT_HANDLERS ? TERM_HANDLERS : TERM_LATE_ELEMENTS,
            now->start - now->slot, event);
        return (Position){event, AT_SLOT};
    }
    if (now->wait == WAIT_NETWORK)
        return before_arrival(walk, event);
    if (now->wait == WAIT_TLOOP) {
        add(walk, TERM_TLOOP, (int64_t)now->strip * walk->settings->tloop, event);
        return (Position){0};
    }
    const Event *cause = now->wait == WAIT_BANK
                             ? previous_access(event)
                             : find_cause(walk->image, walk->settings, first_on_node(event), event);
    add(walk, TERM_TLOOP, now->wait == WAIT_STRIP ? walk->settings->tloop : 0, event);
    add(walk, TERM_SWITCH, now->wait == WAIT_SWITCH ? walk->settings->switch_time : 0, event);
    if (now->wait == WAIT_BANK)
        return before_free_bank(walk, event, cause);
    if (!cause)
        return (Position){0};
    if (waits_for_part(walk->image, now))
        return before_part(walk, event, cause);
    switch ((Wait)now->wait) {
    case WAIT_COPROCESSOR:
        add(walk, TERM_COPROCESSOR, now->start - cause->schedule.start, cause);
        return (Position){cause, AT_START};
    case WAIT_UNIT: return before_free_unit(walk, event, cause);
    case WAIT_MEMORY_ORDER:
        return (Position){cause, cause->schedule.start == now->start ? AT_START : AT_DONE};
    case WAIT_OVERWRITE:
        add(walk, TERM_HEAD_START, -latency_of(event), event);
        add(walk, TERM_LATENCY, cause->schedule.start == now->first_result ? 0 : latency_of(cause),
            cause);
        return (Position){cause, AT_START};
    case WAIT_CHAIN:
    case WAIT_SUMMED:
        add(walk, TERM_LATENCY, latency_of(cause), cause);
        return (Position){cause, AT_START};
    default: return (Position){cause, AT_DONE};
    }
}

static bool same_terms(const CriticalPath *path, const Round *a, const Round *b) {
    for (size_t i = 0; a->count == b->count && i < a->count; i++) {
        const Term *left = &path->terms.items[a->first + i];
        const Term *right = &path->terms.items[b->first + i];
        if (left->kind != right->kind || left->cycles != right->cycles ||
            left->instruction != right->instruction || left->node != right->node)
            return false;
    }
    return a->count == b->count;
}

// A round ends where the path goes back in the program.
static void group_rounds(CriticalPath *path) {
    const Term *terms = path->terms.items;
    Round round = {.times = 1};
    for (size_t i = 0; i < path->terms.count; i++) {
        round.count++;
        round.cycles += terms[i].cycles;
        if (i + 1 < path->terms.count && (terms[i + 1].event == terms[i].event ||
                                          terms[i + 1].instruction > terms[i].instruction))
            continue;
        if (path->rounds.count && same_terms(path, array_last(&path->rounds), &round))
            array_last(&path->rounds)->times++;
        else
            array_push(&path->rounds, round);
        round = (Round){.first = i + 1, .times = 1};
    }
}

void find_critical_path(const Image *image, const Settings *settings, const Trace *trace,
                        int64_t cycles, CriticalPath *path) {
    *path = (CriticalPath){0};
    Walk walk = {image, settings, trace->events.items, trace->events.count, path};
    Position at = {NULL, AT_DONE};
    array_each (event, &trace->events)
        if (takes_time(event) && (!at.event || event->schedule.done >= at.event->schedule.done))
            at.event = event;
    // Handlers and layers may outlast every main program.
    if (at.event)
        add(&walk, TERM_OUTLASTING, later(cycles - at.event->schedule.done, 0), at.event);
    while (at.event)
        at = at.stage == AT_DONE    ? before_done(&walk, at.event)
             : at.stage == AT_START ? before_start(&walk, at.event)
                                    : before_slot(&walk, at.event);
    for (size_t low = 0, high = path->terms.count; low + 1 < high; low++) {
        Term term = path->terms.items[low];
        path->terms.items[low] = path->terms.items[--high];
        path->terms.items[high] = term;
    }
    group_rounds(path);
}

void critical_path_free(CriticalPath *path) {
    array_free(&path->terms);
    array_free(&path->rounds);
}
