// Counts one function alone (RunOptions.function): all its calls, with whatever they call.
//
// The node has two tallies, and goes over to the other between two turns whenever it enters or
// leaves the function. So the function is timed as if its calls came one straight after another,
// and the loops know nothing of it: the next place to cross is a trap, as a debugger's would be.
#pragma once

#include "emu/machine/node.h"

typedef struct {
    uint64_t instructions, vector_instructions, flops;
    Offloaded offloaded;
} Counts;

typedef struct Focus {
    uint32_t entry, exit; // instructions; the second is where the open call returns to
    uint64_t stack;       // as that call found it
    uint64_t calls;
    Counts left_out; // up to the latest entry
    Counts at_exit;  // the function's, up to its latest return
    Timing other_timing;
    struct Memo *other_memo; // a Memo points into one Timing's arrays, so each has its own
} Focus;

// Sets `entry`, or reports why the function cannot be counted.
bool focus_find(const Image *image, const char *name, uint32_t *entry, Diagnostics *diagnostics);
void focus_start(Node *node, uint32_t entry);
// Whether the next instruction enters or leaves the function. focus_cross must then come first.
bool focus_is_due(const Node *node);
void focus_cross(Node *node);
// As node_run, but it stops where the node may have to cross.
Outcome focus_run(Node *node, Step *steps, uint64_t budget);
// At the end of the run: leaves the node with the function's Timing.
void focus_finish(Node *node);

// The node's own, or with a focus its function's.
Counts node_counts(const Node *node);
