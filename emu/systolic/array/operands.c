#include "emu/systolic/array/operands.h"

#include "isa/element.h"

static int16_t to_fixed_point(int64_t sum, int64_t one) {
    int64_t raised = sum + one / 2;
    int64_t nearest = raised / one - (raised % one < 0);
    return (int16_t)(nearest < INT16_MIN ? INT16_MIN : lesser(nearest, INT16_MAX));
}

void store_output(const Layer *layer, Tensors tensors, int64_t map, int64_t index, Sum sum) {
    double bias = tensors.bias ? tensor_element(layer, tensors.bias, map) : 0;
    if (layer->fixed) {
        int64_t one = INT64_C(1) << layer->fraction_bits;
        int64_t total = sum.exact + (int64_t)bias * one;
        ((int16_t *)tensors.output)[index] =
            to_fixed_point(layer->relu && total < 0 ? 0 : total, one);
    } else {
        double total = sum.real + bias;
        ((double *)tensors.output)[index] =
            as_double(double_bits(layer->relu && total < 0 ? 0 : total));
    }
}
