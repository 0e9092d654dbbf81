// What plan.c decides about one innermost loop, and findings.c puts into words.
#pragma once

#include "asm/loops/analysis/program.h"
#include "isa/support/limits.h"

enum { MOST_EARLY_LOADS = 64, MOST_NODES = LIMIT_LOOP_STATEMENTS + MOST_EARLY_LOADS };

// A directed graph of a loop's statements, small enough to keep as a matrix of bits.
typedef struct {
    uint64_t rows[MOST_NODES][(MOST_NODES + 63) / 64];
} StatementGraph;

static inline bool graph_leads(const StatementGraph *graph, size_t from, size_t to) {
    return graph->rows[from][to / 64] >> to % 64 & 1;
}

// In a closed graph: whether two nodes are one, or lie on one cycle.
static inline bool graph_ties(const StatementGraph *graph, size_t a, size_t b) {
    return a == b || (graph_leads(graph, a, b) && graph_leads(graph, b, a));
}

typedef struct {
    Program *program;
    Loop *loop;
    Actions nodes; // each knows its place here as `node`
    ARRAY(Dependence *) dependences;
    // Both are closed. A cycle in `order` cannot be vectorized; one in `groups` must share a loop.
    StatementGraph order, groups;
    // For each node, the first that is to blame for its group being scalar; or NULL.
    const Action *culprits[MOST_NODES];
} Planner;

// A part of the action that no vector instruction computes, or NULL.
const Term *obstacle_in(const Action *action);
void explain_plan(const Planner *planner);
