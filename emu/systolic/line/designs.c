// The designs in H. T. Kung's "Why Systolic Architectures?" (1982).
//
// A design is a row of the table, which only says which way each stream moves and when it sets
// out. No cell knows a schedule: it multiplies whatever has reached it.
#include "emu/config/conv_settings.h"
#include "emu/systolic/line/cells.h"
#include "isa/support/allocate.h"

#include <string.h>

static const Datum EMPTY = {0};

// Opposed streams close by two cells a beat, so without gaps an item would miss every other one.
// In w2, y_i enters beside its last input and overtakes the earlier ones, so it adds in reverse.
static const LineDesign designs[DESIGN_COUNT] = {
    [DESIGN_B1] = {"b1", FLOW_BROADCAST, FLOW_STAYS, FLOW_RIGHT, .first_weight_on_left = true},
    [DESIGN_B2] = {"b2", FLOW_BROADCAST, FLOW_RING, FLOW_STAYS},
    [DESIGN_F] = {"f", FLOW_RIGHT, FLOW_STAYS, FLOW_FAN_IN, .waits_for_x = true},
    [DESIGN_R1] = {"r1", FLOW_RIGHT, FLOW_LEFT, FLOW_STAYS, .gaps = 1, .waits_for_x = true},
    [DESIGN_R2] = {"r2", FLOW_RIGHT, FLOW_RIGHT_SLOWLY, FLOW_STAYS},
    [DESIGN_W1] = {"w1", FLOW_RIGHT, FLOW_STAYS, FLOW_LEFT, .gaps = 1, .waits_for_x = true},
    [DESIGN_W2] = {"w2", FLOW_RIGHT_SLOWLY, FLOW_STAYS, FLOW_RIGHT, .waits_for_x = true},
};

const LineDesign *line_design(int design) {
    return &designs[design];
}

// The place, from 1, of the item that enters now from a stream that starts on beat `first`; 0 if
// none does.
static uint32_t due(const LineArray *array, uint32_t first) {
    uint32_t gaps = array->design->gaps, since = array->beat - first;
    return array->beat < first || since & gaps ? 0 : (since >> gaps) + 1;
}

static Datum input(const LineArray *array, uint32_t place) {
    if (place == 0 || place > array->input_count)
        return EMPTY;
    return (Datum){.value = array->inputs[place - 1], .index = place};
}

// A stream of weights repeats, once for each k results.
static Datum weight(const LineArray *array, uint32_t place) {
    if (place == 0)
        return EMPTY;
    uint32_t offset = (place - 1) % array->cells;
    if (place - offset > array->result_count)
        return EMPTY;
    return (Datum){.value = array->weights[offset], .index = offset + 1};
}

static Datum new_sum(const LineArray *array, uint32_t place) {
    return place <= array->result_count ? (Datum){.index = place} : EMPTY;
}

static void move_right_slowly(const LineArray *array, Datum *row, Datum entering) {
    for (uint32_t cell = 0; cell < array->cells; cell++) {
        Datum delayed = array->delay[cell];
        array->delay[cell] = row[cell];
        row[cell] = entering;
        entering = delayed;
    }
}

ALWAYS_INLINE void move(LineArray *array, Flow flow, Datum *row, Datum entering) {
    uint32_t last = array->cells - 1;
    switch (flow) {
    case FLOW_STAYS: break;
    case FLOW_FAN_IN: array->adder = entering; break;
    case FLOW_RIGHT_SLOWLY: move_right_slowly(array, row, entering); break;
    case FLOW_BROADCAST:
        for (uint32_t cell = 0; cell <= last; cell++)
            row[cell] = entering;
        break;
    case FLOW_LEFT:
        memmove(row, row + 1, last * sizeof *row);
        row[last] = entering;
        break;
    case FLOW_RING:
    case FLOW_RIGHT:
        entering = flow == FLOW_RING ? row[last] : entering;
        memmove(row + 1, row, last * sizeof *row);
        row[0] = entering;
    }
}

static void announce(const LineArray *array, uint32_t cell, const Datum *sum) {
    Product product = {array->beat, cell + 1, sum->index, array->w[cell].index,
                       array->x[cell].index};
    array->observer(array->context, &product);
}

ALWAYS_INLINE void add_product(LineArray *array, uint32_t cell, Datum *sum) {
    sum->value += array->w[cell].value * array->x[cell].value;
    if (++sum->terms == array->cells) {
        array->results[sum->index - 1] = sum->value;
        array->finished++;
    }
}

static void multiply_and_add(LineArray *array) {
    for (uint32_t cell = 0; cell < array->cells; cell++) {
        Datum *sum = &array->y[cell];
        if (!sum->index || !array->x[cell].index || !array->w[cell].index)
            continue;
        add_product(array, cell, sum);
        if (UNLIKELY(array->observer))
            announce(array, cell, sum);
    }
}

// Where y stays, a finished sum leaves its cell, and w1 meeting x_i there begins y_i.
static void renew_sums(LineArray *array) {
    for (uint32_t cell = 0; cell < array->cells; cell++) {
        if (array->w[cell].index == 1)
            array->y[cell] = new_sum(array, array->x[cell].index);
        else if (array->y[cell].terms == array->cells)
            array->y[cell] = EMPTY;
    }
}

// The adder takes w1's product first, as the definition does. That is the last cell's.
static void fan_in(LineArray *array) {
    for (uint32_t cell = array->cells; cell-- > 0;)
        add_product(array, cell, &array->adder);
    for (uint32_t cell = 0; array->observer && cell < array->cells; cell++)
        announce(array, cell, &array->adder);
}

// Of w and y, one stays and the other moves.
bool line_step(LineArray *array) {
    if (array->finished == array->result_count)
        return false;
    const LineDesign *design = array->design;
    array->beat++;
    move(array, design->x, array->x, input(array, due(array, 1)));
    uint32_t place = due(array, design->waits_for_x ? array->cells : 1);
    if (design->y == FLOW_STAYS) {
        move(array, design->w, array->w, weight(array, place));
        renew_sums(array);
    } else {
        move(array, design->y, array->y, new_sum(array, place));
    }
    if (design->y != FLOW_FAN_IN)
        multiply_and_add(array);
    else if (array->adder.index)
        fan_in(array);
    return true;
}
