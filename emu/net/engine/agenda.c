#include "emu/net/engine/agenda.h"

#include <stdbool.h>

static bool precedes(const Appointment *a, const Appointment *b) {
    return (a->due < b->due) | ((a->due == b->due) & (a->order < b->order));
}

void agenda_add(Agenda *agenda, int64_t due, uint64_t order, void *subject) {
    Appointment added = {due, order, subject};
    array_push(agenda, added);
    size_t hole = agenda->count - 1;
    for (; hole > 0 && precedes(&added, &agenda->items[(hole - 1) / 2]); hole = (hole - 1) / 2)
        agenda->items[hole] = agenda->items[(hole - 1) / 2];
    agenda->items[hole] = added;
}

void *agenda_take(Agenda *agenda) {
    Appointment *items = agenda->items;
    void *subject = items[0].subject;
    Appointment last = items[--agenda->count];
    size_t hole = 0;
    for (size_t child = 1; child < agenda->count; child = 2 * hole + 1) {
        child += precedes(&items[child + 1], &items[child]); // `last` is still past the end
        if (!precedes(&items[child], &last))
            break;
        items[hole] = items[child];
        hole = child;
    }
    items[hole] = last;
    return subject;
}
