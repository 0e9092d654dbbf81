// Seeded random C loops over one fixed set of variables, free of undefined behaviour.
#pragma once

#include "isa/element.h"
#include "isa/support/random.h"

typedef struct {
    const char *name, *shape;
    ElementType type;
    int elements;
    bool is_reduced; // so the order of its operations is free
} LoopVariable;

extern const LoopVariable loop_variables[];
extern const size_t loop_variable_count;

// A line for each variable.
void add_loop_declarations(Buffer *out);
void add_random_loop(Random *random, Buffer *out);
// Every variable's first value, one after another, each padded to 8 bytes.
void add_random_loop_data(Random *random, Buffer *out);
size_t loop_variable_bytes(const LoopVariable *variable);
