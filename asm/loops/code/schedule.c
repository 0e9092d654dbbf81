// The fastest order of each strip's steps. Nothing here models a machine: every order that is tried
// is assembled and run. The search moves one step at a time, within what its dependences allow, and
// also accepts moves that change nothing, since a gain often takes two or three.
#include "asm/loops/code/notation.h"

#include "isa/support/random.h"

// A trial costs its cycles, and this much more for each line to assemble.
enum { MOST_TRIALS = 1500, TRIALS_PER_PAIR = 12, LINE_COST = 400, BUDGET = 100000000 };

typedef struct {
    Program *program;
    const VectorizeOptions *wanted;
    Random random;
    int64_t spent;
} Search;

static bool overwrites(const Step *writer, const Step *other) {
    return step_writes(writer) &&
           (same_register(writer->d, other->d) || step_reads(other, writer->d));
}

static bool sets_mask(const Step *step) {
    return step->kind == STEP_COMPARE || step->kind == STEP_CLEAR_MASK;
}

// A load that is moved out from under its mask might fault, so nothing passes a change of mask.
static bool may_swap(const Step *a, const Step *b) {
    bool shares_array =
        a->label && a->label == b->label && (a->kind == STEP_STORE || b->kind == STEP_STORE);
    return a->is_in_strip && b->is_in_strip && !sets_mask(a) && !sets_mask(b) && !shares_array &&
           !overwrites(a, b) && !overwrites(b, a);
}

static int64_t time_code(Search *search, const Code *code) {
    const Vectorization *result = search->program->result;
    write_assembly(search->program, code);
    int64_t cycles = search->wanted->stopwatch(search->wanted->context, result->assembly.data);
    search->spent += cycles < 0 ? BUDGET : cycles + LINE_COST * (int64_t)result->lines.count;
    return cycles < 0 ? INT64_MAX : cycles;
}

// Leaves the first of the fastest orders in the code, and returns its cycles.
static int64_t improve(Search *search, Code *code) {
    Steps *steps = &code->steps;
    ARRAY(size_t) movable = {0};
    for (size_t i = 0; i < steps->count; i++)
        if (steps->items[i].is_in_strip)
            PUSH_IN(search->program, &movable, i);
    search->spent = 0;
    int64_t fewest = time_code(search, code);
    Step *best =
        arena_duplicate(search->program->source->arena, steps->items, steps->count * sizeof *best);
    size_t trials = TRIALS_PER_PAIR * movable.count * movable.count;
    for (size_t trial = 0; trial < trials && trial < MOST_TRIALS && search->spent < BUDGET;
         trial++) {
        size_t from = movable.items[random_between(&search->random, 0, (int64_t)movable.count - 1)];
        size_t low = from;
        size_t high = from;
        while (may_swap(&steps->items[low - 1], &steps->items[from]))
            low--;
        while (may_swap(&steps->items[from], &steps->items[high + 1]))
            high++;
        if (low == high)
            continue;
        size_t to = (size_t)random_between(&search->random, (int64_t)low, (int64_t)high - 1);
        to += to >= from;
        move_step(steps, from, to);
        int64_t cycles = time_code(search, code);
        if (cycles > fewest)
            move_step(steps, to, from);
        if (cycles < fewest)
            memcpy(best, steps->items, steps->count * sizeof(Step));
        fewest = cycles < fewest ? cycles : fewest;
    }
    memcpy(steps->items, best, steps->count * sizeof *best);
    return fewest;
}

void schedule_code(Program *program, const VectorizeOptions *wanted) {
    Vectorization *result = program->result;
    Search search = {program, wanted};
    result->cycles = result->plain_cycles =
        wanted->stopwatch(wanted->context, result->assembly.data);
    if (result->cycles < 0)
        return;
    CodeStyle style = usual_style(program);
    Code best = generate_code(program, style);
    style.writes_constants = true;
    style.omits_lone_loop |= program->length_is_given;
    for (int variant = 0; variant < 2; variant++, style.short_strip_last ^= true) {
        Code code = generate_code(program, style);
        int64_t cycles = improve(&search, &code);
        best = cycles < result->cycles ? code : best;
        result->cycles = cycles < result->cycles ? cycles : result->cycles;
    }
    write_assembly(program, &best);
}
