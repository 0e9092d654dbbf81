#include "emu/systolic/line/trace.h"

static void keep_product(void *context, const Product *product) {
    LineTrace *trace = context;
    array_push(&trace->products, *product);
    trace->done[product->y - 1] = product->beat;
}

LineTrace line_trace(int design, LineProblem problem) {
    LineTrace trace = {design, problem, .results = problem.inputs - problem.weights + 1};
    trace.y = allocate(trace.results, sizeof *trace.y);
    trace.done = allocate(trace.results, sizeof *trace.done);
    trace.beats = line_convolve(design, problem.x, problem.inputs, problem.w, problem.weights,
                                trace.y, keep_product, &trace);
    return trace;
}

double line_utilization(const LineTrace *trace) {
    return (double)trace->products.count / ((double)trace->beats * trace->problem.weights);
}

bool line_finishes_in_order(const LineTrace *trace) {
    for (uint32_t i = 1; i < trace->results; i++)
        if (trace->done[i] < trace->done[i - 1])
            return false;
    return true;
}

void line_trace_free(LineTrace *trace) {
    free(trace->y);
    free(trace->done);
    array_free(&trace->products);
}
