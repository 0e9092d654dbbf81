// Which instructions of a trace took their operands from one that was still running.
#pragma once

#include "emu/machine/trace.h"

typedef struct {
    size_t producer, consumer; // events
    Register through;
} Chain;

typedef ARRAY(Chain) Chains;

// Among the first `count` events of a trace of vector instructions, by rising consumer.
Chains find_chains(const Image *image, const Trace *trace, size_t count);
