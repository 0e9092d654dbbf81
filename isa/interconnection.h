// Interconnection functions on node numbers, such as `cube0(shuffle)`. One fits an instruction's
// constant: 9 bits for each step, the first applied in the lowest, each a kind and then its K.
#pragma once

#include "isa/support/buffer.h"

#include <stdbool.h>
#include <stdint.h>

typedef uint64_t Interconnection;

bool interconnection_parse(const char *text, Interconnection *function, Buffer *problem);
// Moves past a power such as ^2 or ⁻¹, and gives it. Without one it gives 1.
int interconnection_take_power(const char **at);
bool interconnection_is_valid(Interconnection function);
void interconnection_print(Interconnection function, Buffer *out);
// Whether it is defined on this many nodes. The next two require that it is.
bool interconnection_fits(Interconnection function, uint32_t nodes, Buffer *problem);
uint32_t interconnection_apply(Interconnection function, uint32_t nodes, uint32_t node);
uint32_t interconnection_invert(Interconnection function, uint32_t nodes, uint32_t node);
