#include "emu/machine/trace.h"

static bool keep_event(void *context, const Event *event) {
    Trace *trace = context;
    if (trace->scope != TRACE_EVERYTHING && event->node)
        return false;
    if (trace->scope != TRACE_EVERYTHING && event->schedule.kind != SCHEDULED_VECTOR)
        return true;
    if (trace->scope == TRACE_FIRST_STRIP && event->schedule.strip > 1)
        return false;
    trace->truncated = trace->events.count == LIMIT_TRACE_EVENTS;
    if (trace->truncated)
        return false;
    array_push(&trace->events, *event);
    array_last(&trace->events)->effect = NULL;
    return true;
}

void trace_listen(Trace *trace, RunOptions *options) {
    options->listener = keep_event;
    options->listener_context = trace;
}

static int by_node(const void *left, const void *right) {
    const Event *a = left;
    const Event *b = right;
    return a->node != b->node ? ORDER_OF(a->node, b->node) : ORDER_OF(a->number, b->number);
}

void trace_sort_by_node(Trace *trace) {
    array_sort(&trace->events, by_node);
}

Convoy trace_convoy(const Trace *trace, size_t first) {
    const Event *events = trace->events.items;
    Convoy convoy = {.first = first, .start = INT64_MAX};
    for (size_t i = first;
         i < trace->events.count && events[i].schedule.convoy == events[first].schedule.convoy;
         i++, convoy.count++) {
        const Schedule *member = &events[i].schedule;
        if (member->start < convoy.start)
            convoy.start = member->start;
        if (member->first_result > convoy.first_result)
            convoy.first_result = member->first_result;
        if (member->last_result > convoy.last_result)
            convoy.last_result = member->last_result;
    }
    return convoy;
}

void trace_free(Trace *trace) {
    array_free(&trace->events);
}
