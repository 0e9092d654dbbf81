#include "emu/systolic/array/sum_order.h"

SumOrder sum_order_begin(const Layer *layer, const Settings *settings) {
    SumOrder order = {
        .layer = layer,
        // Exact sums are the same in any order, and one long chain is the quickest.
        .dataflow = layer->fixed ? DATAFLOW_OS : settings->conv_dataflow,
        .rows = settings->conv_rows,
        .depth = 2,
        .left = layer_taps(layer),
    };
    if (order.dataflow == DATAFLOW_UNROLLED) {
        order.walk = walk_begin(layer, settings, SUMMED_AXES);
        for (int64_t leaves = walk_products(&order.walk); leaves > 1; leaves /= 2)
            order.depth++;
    }
    return order;
}

// A cycle's products are added in pairs, the pairs in pairs, and so on. The stack holds one
// finished subtree for each bit that is set in the number of pairs so far.
static Addend next_in_tree(SumOrder *order) {
    Walk *walk = &order->walk;
    while (order->place == walk_products(walk)) {
        walk_advance(walk);
        order->place = 0;
    }
    int64_t leaves = walk_products(walk);
    int64_t leaf = order->place++;
    Addend addend = {walk_tap(walk, walk_lane(walk, leaf))};
    if (leaves == 1)
        return addend;
    uint64_t pairs = (uint64_t)leaf / 2;
    addend.opens = leaf % 2 == 0;
    if (leaf == leaves - 1)
        addend.merges = __builtin_popcountll(pairs) + 1;
    else if (!addend.opens)
        addend.merges = __builtin_ctzll(~pairs);
    return addend;
}

Addend sum_order_next(SumOrder *order) {
    order->left--;
    if (order->dataflow == DATAFLOW_UNROLLED)
        return next_in_tree(order);
    int64_t number = order->place++;
    Addend addend = {numbered_tap(order->layer, number)};
    if (order->dataflow != DATAFLOW_OS) {
        int64_t row = number % order->rows;
        addend.opens = row == 0;
        addend.merges = row == order->rows - 1 || order->left == 0;
    }
    return addend;
}
