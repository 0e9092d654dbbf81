// Things that fall due at a known cycle, as a binary heap.
#pragma once

#include "isa/support/array.h"

#include <stdint.h>

#define NEVER INT64_MAX

typedef struct {
    int64_t due;
    uint64_t order; // among those due together, so that the order of adding does not matter
    void *subject;
} Appointment;

typedef ARRAY(Appointment) Agenda;

void agenda_add(Agenda *agenda, int64_t due, uint64_t order, void *subject);
// Removes the earliest, which must exist, and returns its subject.
void *agenda_take(Agenda *agenda);

static inline int64_t agenda_next(const Agenda *agenda) {
    return agenda->count ? agenda->items[0].due : NEVER;
}
