// The commands that set, change and list breakpoints and watchpoints.
#include "emu/debug/commands.h"

#include "emu/render/table.h"
#include "isa/support/text.h"

#include <inttypes.h>

// Returns what comes before any `if`, and sets `*condition` to what follows it, or to NULL.
static const char *split_condition(Session *session, const char *text, const char **condition) {
    *condition = NULL;
    for (const char *at = strstr(text, "if"); at; at = strstr(at + 1, "if")) {
        if ((at > text && !strchr(" \t", at[-1])) || !strchr(" \t(", at[2]))
            continue;
        *condition = at + 2 + strspn(at + 2, " \t");
        while (at > text && strchr(" \t", at[-1]))
            at--;
        return arena_copy(&session->report.arena, text, (size_t)(at - text));
    }
    return text;
}

static Vocabulary lasting_vocabulary(Session *session) {
    Vocabulary vocabulary = vocabulary_here(session);
    vocabulary.arena = &session->arena;
    return vocabulary;
}

static bool set_condition(Session *session, Point *point, const char *text) {
    Vocabulary vocabulary = lasting_vocabulary(session);
    const Expr *condition = text ? parse_expression(&vocabulary, text) : NULL;
    if (text && !condition)
        return false;
    point->condition = condition;
    point->condition_text = text ? arena_string(&session->arena, text) : NULL;
    return true;
}

static const char *kind_of(const Point *point) {
    return point->kind != POINT_BREAK ? "watch" : point->is_temporary ? "tbreak" : "break";
}

// Returns its number.
static int32_t note_point(Session *session, const Point *point) {
    json_t *fact = add_fact(session, "listed_points");
    put_integer(fact, "number", point->number);
    put(fact, "kind", json_string(kind_of(point)));
    put(fact, "text", text_value(point->text));
    put(fact, "condition", point->condition ? text_value(point->condition_text) : json_null());
    put(fact, "enabled", json_boolean(!point->disabled));
    put_integer(fact, "ignore", point->ignored);
    if (point->kind == POINT_BREAK)
        place_fact(session, fact, point->instructions.items[0]);
    return point->number;
}

static bool add_breakpoint(Session *session, const char *arguments, bool is_temporary) {
    Debugger *debugger = &session->debugger;
    const char *condition = NULL;
    const char *place = split_condition(session, arguments, &condition);
    Point point = {.kind = POINT_BREAK, .is_temporary = is_temporary};
    if (!find_place(session, place, &point.instructions) ||
        !set_condition(session, &point, condition)) {
        array_free(&point.instructions);
        return false;
    }
    const char *text = instruction_text(session, point.instructions.items[0]);
    if (point.instructions.count > 1)
        text = formatted(&session->report, "%s (in %zu places)", text, point.instructions.count);
    point.text = arena_string(&session->arena, text);
    answer(session, "Breakpoint %d at %s",
           points_add(&debugger->points, debugger->image, point)->number, text);
    return true;
}

bool do_set_break(Session *session, const char *arguments) {
    return add_breakpoint(session, arguments, false);
}

bool do_set_break_once(Session *session, const char *arguments) {
    return add_breakpoint(session, arguments, true);
}

bool do_watch(Session *session, const char *arguments) {
    Debugger *debugger = &session->debugger;
    const char *condition = NULL;
    const char *rest = arguments;
    const char *flag = take_word(session, &rest);
    bool wants_location = strcmp(flag, "-l") == 0 || strcmp(flag, "-location") == 0;
    const char *text = split_condition(session, wants_location ? rest : arguments, &condition);
    Point point = {.kind = POINT_WATCH_VALUE, .thread = debugger->focus};
    Vocabulary vocabulary = lasting_vocabulary(session);
    Datum value;
    point.expression = parse_expression(&vocabulary, text);
    if (!point.expression || !set_condition(session, &point, condition) ||
        !evaluate_value(debugger_scope(debugger), point.expression, &value, &session->problem))
        return false;
    if (wants_location && !value.is_location)
        return refuse(session, "`watch %s` needs a register or memory", flag);
    if (!reads_state(point.expression))
        return refuse(session, "that never changes; the memory at an address is *ADDRESS");
    if (value.is_location && value.location.count > LIMIT_DUMP_VALUES)
        return refuse(session, "at most %d elements can be watched", LIMIT_DUMP_VALUES);
    if (value.is_location) {
        point.kind = POINT_WATCH_LOCATION;
        point.location = value.location;
        text = location_text(session, value.location);
    }
    if (machine_node_count(debugger->history.now.machine) > 1)
        text = formatted(&session->report, "%s of node %u", text, point.thread.node);
    point.text = arena_string(&session->arena, text);
    answer(session, "Watchpoint %d on %s",
           points_add(&debugger->points, debugger->image, point)->number, text);
    note_unknown_type(session, point.location);
    return true;
}

void show_alarm(Session *session, Alarm alarm, bool is_ahead) {
    Report *report = &session->report;
    const Point *point = points_find(&session->debugger.points, alarm.number);
    answer(session, "Watchpoint %d: %s %s %s from %s to %s%s", alarm.number,
           alarm.by_user ? "your `set`" : place_text(session, alarm.instruction),
           is_ahead ? "is about to change" : "changed",
           point->kind == POINT_WATCH_VALUE
               ? point->text
               : location_text(session, location_element(point->location, alarm.index)),
           number_text(session, alarm.before, 0), number_text(session, alarm.after, 0),
           alarm.count > 1 ? formatted(report, ", and %" PRIu64 " more", alarm.count - 1) : "");
}

static bool refuse_point(Session *session, const char *word) {
    return refuse(session, "there is no point '%s'; `info breakpoints` lists their numbers", word);
}

static Point *named_point(Session *session, const char *word) {
    int64_t number = 0;
    Point *point =
        text_to_integer(word, &number) ? points_find(&session->debugger.points, number) : NULL;
    if (!point)
        refuse_point(session, word);
    return point;
}

bool do_condition(Session *session, const char *arguments) {
    Point *point = named_point(session, take_word(session, &arguments));
    return point && set_condition(session, point, *arguments ? arguments : NULL);
}

bool do_ignore(Session *session, const char *arguments) {
    Point *point = named_point(session, take_word(session, &arguments));
    int64_t count = 0;
    if (point && !*arguments)
        return refuse(session, "say how many times, as in `ignore %d 3`", point->number);
    if (!point || !read_integer(session, arguments, "the count", 0, INT32_MAX, &count))
        return false;
    point->ignored = count;
    if (count)
        answer(session, "Point %d will be passed %" PRId64 " time%s.", point->number, count,
               plural((uint64_t)count));
    else
        answer(session, "Point %d will stop the run next time.", point->number);
    return true;
}

static bool breaks_at_any(const Point *point, const Instructions *places) {
    array_each (own, &point->instructions)
        array_each (place, places)
            if (*own == *place)
                return point->kind == POINT_BREAK;
    return false;
}

bool do_clear(Session *session, const char *arguments) {
    Points *points = &session->debugger.points;
    size_t count = points->all.count;
    FREED_BY(instructions_free) Instructions places = {0};
    if (!find_place(session, arguments, &places))
        return false;
    for (size_t i = 0; i < points->all.count;) {
        Point *point = &points->all.items[i];
        if (breaks_at_any(point, &places)) {
            answer(session, "Deleted breakpoint %d", point->number);
            points_remove(points, point);
        } else {
            i++;
        }
    }
    return points->all.count < count || refuse(session, "there is no breakpoint at %s",
                                               instruction_text(session, places.items[0]));
}

// Applies `change`, unless it is NULL, to the points in a range. False if there are none.
static bool change_range(Points *points, const char *word,
                         void (*change)(Points *points, Point *point)) {
    int64_t low = 1;
    int64_t high = INT64_MAX;
    bool found = false;
    if (*word && !read_range(word, &low, &high))
        return false;
    for (size_t i = points->all.count; i--;) {
        Point *point = &points->all.items[i];
        if (point->number < low || point->number > high)
            continue;
        found = true;
        if (change)
            change(points, point);
    }
    return found;
}

// Applies `change` to the numbered points, or to all. Nothing changes if a number is wrong.
static bool change_points(Session *session, const char *arguments,
                          void (*change)(Points *points, Point *point)) {
    Points *points = &session->debugger.points;
    for (const char *rest = arguments; *rest;) {
        const char *word = take_word(session, &rest);
        if (!change_range(points, word, NULL))
            return refuse_point(session, word);
    }
    do
        change_range(points, take_word(session, &arguments), change);
    while (*arguments);
    return true;
}

static void disable(Points *points, Point *point) {
    (void)points;
    point->disabled = true;
}

static void enable(Points *points, Point *point) {
    (void)points;
    point->disabled = false;
}

bool do_delete_points(Session *session, const char *arguments) {
    return change_points(session, arguments, points_remove);
}

bool do_disable_points(Session *session, const char *arguments) {
    return change_points(session, arguments, disable);
}

bool do_enable_points(Session *session, const char *arguments) {
    return change_points(session, arguments, enable);
}

static void list_points(Session *session, bool with_breaks) {
    Report *report = &session->report;
    bool is_empty = true;
    Table table = {report, "rll"};
    array_each (point, &session->debugger.points.all) {
        if (point->kind == POINT_BREAK && !with_breaks)
            continue;
        is_empty = false;
        table_row(&table, whole(report, note_point(session, point)), kind_of(point),
                  formatted(report, "%s%s%s%s%s", point->text, point->condition ? "  if " : "",
                            point->condition ? point->condition_text : "",
                            point->ignored
                                ? formatted(report, "  (ignore %" PRId64 ")", point->ignored)
                                : "",
                            point->disabled ? "  (disabled)" : ""));
    }
    table_finish(&table);
    if (is_empty)
        answer(session, "There are no %swatchpoints.", with_breaks ? "breakpoints or " : "");
}

void show_points(Session *session) {
    list_points(session, true);
}

void show_watchpoints(Session *session) {
    list_points(session, false);
}
