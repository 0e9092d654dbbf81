// The dependence test. The unknowns are the iteration counts of the loops around both references.
// Each subscript gives an equation, which Euclid's algorithm solves in whole numbers, leaving fewer
// unknowns: this is the GCD test, for any number of subscripts at once. The loops' bounds, and the
// order that is being asked about, are then inequalities, which Fourier-Motzkin elimination tests.
#include "asm/loops/analysis/program.h"

enum {
    MOST_UNKNOWNS = 2 * DEEPEST_NEST,
    MOST_ROWS = MOST_DIMENSIONS + DEEPEST_NEST + 2 * MOST_UNKNOWNS,
    MOST_INEQUALITIES = 64,
};

// Products of two such numbers, and sums of two products, fit.
static const int64_t LARGEST = INT32_MAX;

// Column 0 is the constant.
typedef struct {
    int64_t at[1 + MOST_UNKNOWNS];
} Row;

// First the distance in each common loop, then the bounds (row >= 0), then the equations (row = 0).
typedef struct {
    Reference *ends[2];
    Row rows[MOST_ROWS];
    int count, columns, first_bound, first_equation;
    bool is_too_large; // so nothing is known
} System;

static int64_t floor_divided(int64_t a, int64_t b) {
    return a / b - (a % b < 0);
}

int64_t common_divisor_of(int64_t a, int64_t b) {
    return b ? common_divisor_of(b, a % b) : llabs(a);
}

static Row *add_row(System *system) {
    Row *row = &system->rows[system->count++];
    memset(row, 0, sizeof *row);
    return row;
}

// The unknowns of the loops around one reference start at `column`.
static void add_affine(System *system, Row *row, const Affine *affine, const Loop *loop, int column,
                       int sign) {
    row->at[0] += sign * affine->constant;
    system->is_too_large |= llabs(row->at[0]) > LARGEST;
    for (; loop; loop = loop->outer)
        row->at[column + loop->depth] += sign * affine->per[loop->depth];
}

static void add_bounds(System *system, const Loop *loop, int column, bool uses_length) {
    for (; loop; loop = loop->outer) {
        add_row(system)->at[column + loop->depth] = 1;
        if (loop->follows_length && !uses_length)
            continue;
        Row *row = add_row(system);
        add_affine(system, row, &loop->span, loop->outer, column, 1);
        row->at[column + loop->depth] = -loop->stride;
    }
}

// A change of unknowns, which keeps every whole solution.
static void add_column(System *system, int to, int from, int64_t factor) {
    for (int r = 0; r < system->count && !system->is_too_large; r++) {
        system->rows[r].at[to] += factor * system->rows[r].at[from];
        system->is_too_large = llabs(system->rows[r].at[to]) > LARGEST;
    }
}

// Makes a row 0 for good. False if no whole numbers do.
static bool solve(System *system, const Row *row) {
    int pivot = 0;
    for (int c = 1; c < system->columns; c++) {
        int other = c;
        while (pivot && row->at[other] && !system->is_too_large) {
            add_column(system, pivot, other, -(row->at[pivot] / row->at[other]));
            int smaller = pivot;
            pivot = other;
            other = smaller;
        }
        pivot = pivot || !row->at[c] ? pivot : c;
    }
    if (system->is_too_large)
        return true;
    if (!pivot || row->at[0] % row->at[pivot])
        return !row->at[0];
    add_column(system, 0, pivot, -(row->at[0] / row->at[pivot]));
    for (int r = 0; r < system->count; r++)
        system->rows[r].at[pivot] = 0;
    return true;
}

// Divides an inequality by its coefficients' GCD, rounding as whole unknowns allow. Returns the
// GCD.
static int64_t tighten(Row *row, int columns) {
    int64_t divisor = 0;
    for (int c = 1; c < columns && divisor != 1; c++)
        divisor = common_divisor_of(row->at[c], divisor);
    for (int c = 0; c < columns && divisor > 1; c++)
        row->at[c] = floor_divided(row->at[c], divisor);
    return divisor;
}

typedef enum { KEPT, CONTRADICTS, TOO_HARD } Keeping;

static Keeping keep(Row *rows, int *count, int columns) {
    Row *row = &rows[*count];
    if (!tighten(row, columns))
        return row->at[0] < 0 ? CONTRADICTS : KEPT;
    for (int c = 0; c < columns; c++)
        if (llabs(row->at[c]) > LARGEST)
            return TOO_HARD;
    return ++*count == MOST_INEQUALITIES ? TOO_HARD : KEPT;
}

// Whether inequalities may hold together. The last unknown goes by pairing its two kinds of bound.
static bool may_hold(const Row *rows, int count, int columns) {
    if (columns == 1 || !count)
        return true;
    int last = columns - 1;
    Row rest[MOST_INEQUALITIES];
    int kept = 0;
    Keeping keeping = KEPT;
    for (const Row *low = rows; low < rows + count && !keeping; low++) {
        if (!low->at[last]) {
            rest[kept] = *low;
            keeping = keep(rest, &kept, last);
        }
        for (const Row *high = rows; low->at[last] > 0 && high < rows + count && !keeping; high++) {
            if (high->at[last] >= 0)
                continue;
            for (int c = 0; c < last; c++)
                rest[kept].at[c] = low->at[c] * -high->at[last] + high->at[c] * low->at[last];
            keeping = keep(rest, &kept, last);
        }
    }
    return keeping ? keeping == TOO_HARD : may_hold(rest, kept, last);
}

static bool is_constant_row(const System *system, const Row *row) {
    for (int c = 1; c < system->columns; c++)
        if (row->at[c])
            return false;
    return !system->is_too_large;
}

// Within the bounds, and with sign times the distance in loop `level` at least 1, unless sign is 0.
static bool is_possible(const System *system, int level, int sign) {
    if (system->is_too_large)
        return true;
    Row rows[MOST_INEQUALITIES];
    int count = 0;
    Keeping keeping = KEPT;
    if (sign) {
        for (int c = 0; c < system->columns; c++)
            rows[0].at[c] = sign * system->rows[level].at[c] - !c;
        keeping = keep(rows, &count, system->columns);
    }
    for (int r = system->first_bound; r < system->first_equation && !keeping; r++) {
        rows[count] = system->rows[r];
        keeping = keep(rows, &count, system->columns);
    }
    return keeping ? keeping == TOO_HARD : may_hold(rows, count, system->columns);
}

static void try_meeting(const System *system, int level, int sign, Meetings *meetings) {
    if (!is_possible(system, level, sign))
        return;
    Dependence *found = &meetings->items[meetings->count++];
    *found = (Dependence){system->ends[sign < 0],
                          system->ends[sign >= 0],
                          {.loops = meetings->common_loops, .carrier = level}};
    for (int d = 0; d < meetings->common_loops; d++) {
        found->facts.is_constant[d] = d < level || is_constant_row(system, &system->rows[d]);
        if (d >= level && found->facts.is_constant[d])
            found->facts.distances[d] = sign * system->rows[d].at[0];
    }
}

static int common_loops(const Loop *a, const Loop *b) {
    while (a != b && a && b)
        if (a->depth >= b->depth)
            a = a->outer;
        else
            b = b->outer;
    return a && a == b ? a->depth + 1 : 0;
}

void find_meetings(Reference *a, Reference *b, bool uses_length, Meetings *meetings) {
    const Loop *first = a->action->loop;
    const Loop *second = b->action->loop;
    meetings->count = 0;
    meetings->common_loops = common_loops(first, second);
    if (!meetings->common_loops)
        return;
    int others = 2 + first->depth;
    System system;
    system.ends[0] = a;
    system.ends[1] = b;
    system.count = 0;
    system.is_too_large = false;
    system.columns = others + second->depth + 1;
    for (int d = 0; d < meetings->common_loops; d++) {
        Row *distance = add_row(&system);
        distance->at[1 + d] = -1;
        distance->at[others + d] = 1;
    }
    // A scalar is the same in every iteration, however few they are.
    system.first_bound = system.count;
    add_bounds(&system, a->variable->rank ? first : NULL, 1, uses_length);
    add_bounds(&system, a->variable->rank ? second : NULL, others, uses_length);
    system.first_equation = system.count;
    for (int d = 0; d < a->variable->rank; d++) {
        if (a->subscripts[d]->kind != TERM_AFFINE || b->subscripts[d]->kind != TERM_AFFINE)
            continue;
        Row *equation = add_row(&system);
        add_affine(&system, equation, &a->subscripts[d]->affine, first, 1, 1);
        add_affine(&system, equation, &b->subscripts[d]->affine, second, others, -1);
    }
    for (int r = system.first_equation; r < system.count; r++)
        if (!solve(&system, &system.rows[r]))
            return;
    for (int level = 0; level < meetings->common_loops; level++) {
        try_meeting(&system, level, 1, meetings);
        if (a != b) // else it would be the same one again
            try_meeting(&system, level, -1, meetings);
        if (!solve(&system, &system.rows[level]))
            return;
    }
    try_meeting(&system, meetings->common_loops, 0, meetings);
}
