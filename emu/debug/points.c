#include "emu/debug/points.h"

enum { MARK_BREAK = 1, MARK_WATCH = 2 };

bool may_write(const Image *image, size_t index, Register id) {
    Description instruction = image_describe(image, index);

    // How far a group reaches is known only as it runs, and no description lists control registers.
    if (register_is_packed(image, id))
        return register_is_v(instruction.written);
    return instruction_writes(&instruction, id) ||
           (id == REGISTER_FLAG && image_isa(image)->control_count);
}

Point *points_add(Points *points, const Image *image, Point point) {
    point.number = ++points->last_number;
    if (point.kind == POINT_WATCH_VALUE)
        point.location.count = 1;
    Register id = point.location.id;
    // A whole packed register never has more elements than it now has bits.
    bool may_grow = point.location.is_whole && register_is_packed(image, id);
    if (point.kind != POINT_BREAK)
        point.values = allocate(
            point.location.count * (may_grow ? item_bits(point.location.type) : 1), sizeof(Number));
    for (uint32_t i = 0;
         point.kind == POINT_WATCH_LOCATION && id != IN_MEMORY && i < image->code.count; i++)
        if (may_write(image, i, id))
            array_push(&point.instructions, i);
    array_push(&points->all, point);
    return array_last(&points->all);
}

Point *points_find(Points *points, int64_t number) {
    array_each (point, &points->all)
        if (point->number == number)
            return point;
    return NULL;
}

void points_remove(Points *points, Point *point) {
    array_free(&point->instructions);
    free(point->values);
    memmove(point, point + 1, (size_t)(array_last(&points->all) - point) * sizeof *point);
    points->all.count--;
}

void points_free(Points *points) {
    while (points->all.count)
        points_remove(points, array_last(&points->all));
    array_free(&points->all);

    array_free(&points->alarms);
    free(points->marks);
    buffer_free(&points->problem);
}

void points_silence(Points *points) {
    points->alarms.count = 0;
    if (points->problem.length)
        buffer_truncate(&points->problem, 0);
}

Instructions points_prepare(Points *points, const Image *image) {
    free(points->marks);
    points->marks = allocate(image->code.count + 1, 1);
    Instructions traps = {0};
    points->watching = points->watches_every_tick = false;
    points_silence(points);
    array_each (point, &points->all) {
        if (point->disabled)
            continue;
        points->watching |= point->kind != POINT_BREAK;
        points->watches_every_tick |= point->kind == POINT_WATCH_VALUE;
        array_each (instruction, &point->instructions) {
            array_push(&traps, *instruction);
            points->marks[*instruction] |= point->kind == POINT_BREAK ? MARK_BREAK : MARK_WATCH;
        }
    }
    return traps;
}

static Location watched_now(const Point *point, Machine *machine) {
    return point->kind == POINT_WATCH_LOCATION
               ? location_fixed((Scope){machine, point->thread}, point->location)
               : point->location;
}

// An expression that cannot be evaluated just now keeps its value.
static Number watched_value(const Point *point, Machine *machine, Location now, uint64_t index) {
    Scope scope = {machine, point->thread};
    if (point->kind == POINT_WATCH_LOCATION)
        return location_read(scope, now, index);
    Number number = {0};
    return evaluate_number(scope, point->expression, &number, NULL) ? number : point->values[0];
}

void points_read_values(Points *points, Machine *machine) {
    array_each (point, &points->all) {
        if (point->disabled || !point->values)
            continue;
        point->seen = watched_now(point, machine);
        for (uint64_t i = 0; i < point->seen.count; i++)
            point->values[i] = watched_value(point, machine, point->seen, i);
    }
}

// A condition that cannot be evaluated holds, so that the user sees where.
static bool condition_holds(Points *points, const Point *point, Scope scope) {
    Number number = {0};
    Buffer problem = {0};
    if (!point->condition)
        return true;
    if (evaluate_number(scope, point->condition, &number, &problem))
        return number_as_real(number) != 0;
    buffer_free(&points->problem);
    points->problem = problem;
    return true;
}

bool at_instruction(const History *history, const Cursor *cursor) {
    if (machine_result(cursor->machine) || history_change_at(history, cursor->position))
        return false;
    const Node *node = machine_thread(cursor->machine, machine_running(cursor->machine));
    return !node->in_transfer && node->next < node->core.image->code.count &&
           !node->steps[node->next].generated;
}

void points_check_breaks(Points *points, const History *history, const Cursor *cursor) {
    Scope scope = {cursor->machine, machine_running(cursor->machine)};
    uint32_t next = machine_thread(scope.machine, scope.thread)->next;
    if (!(points->marks[next] & MARK_BREAK) || !at_instruction(history, cursor))
        return;
    array_each (point, &points->all)
        array_each (instruction, &point->instructions)
            if (*instruction == next && point->kind == POINT_BREAK && !point->disabled &&
                condition_holds(points, point, scope))
                array_push(&points->alarms, (Alarm){point->number, scope.thread});
}

static bool watches_memory(const Point *point) {
    return point->kind == POINT_WATCH_LOCATION && point->location.id == IN_MEMORY;
}

static bool watches_node(const Point *point, uint32_t node) {
    return point->kind != POINT_BREAK && !point->disabled && point->thread.node == node;
}

static ByteRange watched_bytes(const Points *points, uint32_t node) {
    ByteRange bytes = NOWHERE;
    array_each (point, &points->all)
        if (watches_node(point, node) && watches_memory(point))
            bytes = range_hull(bytes, location_bytes(point->location));
    return bytes;
}

// Brings the point's values up to date, and notes in `alarm` how they differed.
static void compare_values(Point *point, Machine *machine, ByteRange stored, Alarm *alarm) {
    Location location = watched_now(point, machine);
    // Packed elements may have become more. What the new ones held is not known.
    uint64_t known = point->seen.count;
    point->seen = location;
    uint64_t from = 0;
    uint64_t to = location.count;
    if (watches_memory(point)) {
        unsigned size = item_size(location.type);
        if (!ranges_meet(stored, location_bytes(location)))
            return;
        from = stored.low > location.first ? (stored.low - location.first) / size : 0;
        uint64_t reached = (stored.high - location.first) / size + 1;
        to = reached < to ? reached : to;
    }
    for (uint64_t i = from; i < to; i++) {
        Number value = watched_value(point, machine, location, i);
        if (i >= known)
            point->values[i] = (Number){value.type};
        if (value.bits != point->values[i].bits && !alarm->count++) {
            alarm->index = i;
            alarm->before = point->values[i];
            alarm->after = value;
        }
        point->values[i] = value;
    }
}

void points_advance(Points *points, History *history, Cursor *cursor, uint64_t until) {
    Machine *machine = cursor->machine;
    const Change *change = points->watching ? history_change_at(history, cursor->position) : NULL;
    Alarm quiet = {.thread = change ? change->at.thread : machine_running(machine),
                   .by_user = change};
    quiet.instruction = machine_thread(machine, quiet.thread)->next;
    bool is_marked = points->marks[quiet.instruction] & MARK_WATCH;
    bool looks_after_tick = change || is_marked || points->watches_every_tick;
    Stores stores = history_watch(history, cursor, looks_after_tick ? cursor->position + 1 : until,
                                  watched_bytes(points, quiet.thread.node));
    if (!range_is_empty(stores.bytes))
        quiet.instruction = stores.instruction;
    else if (!looks_after_tick)
        return;
    array_each (point, &points->all) {
        if (!watches_node(point, quiet.thread.node))
            continue;
        Alarm alarm = quiet;
        alarm.number = point->number;
        compare_values(point, machine, change ? EVERYWHERE : stores.bytes, &alarm);
        if (alarm.count && condition_holds(points, point, (Scope){machine, point->thread}))
            array_push(&points->alarms, alarm);
    }
}
