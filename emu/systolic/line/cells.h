// A row of cells, stepped one beat at a time, for whoever wants to watch its registers.
//
// In a beat the registers first take their neighbours' contents. Then each cell that holds an x,
// a w and a y adds w * x to that y. Between beats the registers show the result of both steps.
#pragma once

#include "emu/systolic/line/line.h"

#include <stdbool.h>

typedef struct {
    double value;
    uint32_t index; // the subscript, from 1; 0 in an empty register
    uint32_t terms; // of a y: how many products it has taken
} Datum;

// How a stream crosses the row. Cell 1 is on the left.
typedef enum {
    FLOW_STAYS,
    FLOW_BROADCAST,
    FLOW_RIGHT,
    FLOW_RIGHT_SLOWLY, // through a delay register after each cell
    FLOW_LEFT,
    FLOW_RING,   // to the right, and from the last cell back to the first
    FLOW_FAN_IN, // through one adder outside the cells
} Flow;

typedef struct {
    const char *name;
    Flow x, w, y;
    uint32_t gaps;             // 1 if the streams bring an item only every other beat
    bool waits_for_x;          // the other stream sets out only on beat k
    bool first_weight_on_left; // where the weights stay: w1 is in cell 1, not in the last cell
} LineDesign;

typedef struct {
    const LineDesign *design;
    const double *inputs, *weights;
    double *results;
    uint32_t input_count, cells, result_count;
    ProductObserver observer; // may be set between beats
    void *context;

    uint32_t beat, finished;
    Datum *x, *w, *y, *delay; // one of each for every cell
    Datum adder;              // the y of a fan-in
} LineArray;

// `design` is one of conv_settings.h.
const LineDesign *line_design(int design);

// An array before its first beat. The arguments are line_convolve's, and must outlive it.
LineArray line_start(int design, const double *x, uint32_t inputs, const double *w,
                     uint32_t weights, double *y);
// Runs one beat. Returns false, and does nothing, once every result is out.
bool line_step(LineArray *array);
void line_free(LineArray *array);
