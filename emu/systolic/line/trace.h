// One convolution on one design, with every product kept for the reports.
#pragma once

#include "emu/systolic/line/cells.h"
#include "isa/support/array.h"

// 1 <= weights <= inputs.
typedef struct {
    const double *x, *w;
    uint32_t inputs, weights;
} LineProblem;

typedef struct {
    int design;
    LineProblem problem;
    uint32_t beats, results;
    double *y;
    uint32_t *done;          // the beat that finishes each y
    ARRAY(Product) products; // by beat, then by cell
} LineTrace;

// The problem's numbers must outlive the trace.
LineTrace line_trace(int design, LineProblem problem);
// The share of all the cells' beats in which they multiply.
double line_utilization(const LineTrace *trace);
bool line_finishes_in_order(const LineTrace *trace);
void line_trace_free(LineTrace *trace);
