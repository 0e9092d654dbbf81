#include "emu/systolic/line/cells.h"
#include "isa/support/allocate.h"

#include <stdlib.h>

// In a ring the weights queue behind w1, which the first beat turns into cell 1.
static void load_weights(LineArray *array) {
    const LineDesign *design = array->design;
    if (design->w != FLOW_STAYS && design->w != FLOW_RING)
        return;
    for (uint32_t cell = 0; cell < array->cells; cell++) {
        uint32_t index = design->first_weight_on_left ? cell + 1 : array->cells - cell;
        array->w[cell] = (Datum){.value = array->weights[index - 1], .index = index};
    }
}

LineArray line_start(int design, const double *x, uint32_t inputs, const double *w,
                     uint32_t weights, double *y) {
    size_t cells = weights;
    Datum *registers = allocate(4 * cells, sizeof *registers);
    LineArray array = {
        .design = line_design(design),
        .inputs = x,
        .weights = w,
        .results = y,
        .input_count = inputs,
        .cells = weights,
        .result_count = inputs - weights + 1,
        .x = registers,
        .w = registers + cells,
        .y = registers + 2 * cells,
        .delay = registers + 3 * cells,
    };
    load_weights(&array);
    return array;
}

void line_free(LineArray *array) {
    free(array->x);
    *array = (LineArray){0};
}

uint32_t line_convolve(int design, const double *x, uint32_t inputs, const double *w,
                       uint32_t weights, double *y, ProductObserver observer, void *context) {
    LineArray array = line_start(design, x, inputs, w, weights, y);
    array.observer = observer;
    array.context = context;
    uint32_t beats = 0;
    while (line_step(&array))
        beats++;
    line_free(&array);
    return beats;
}
