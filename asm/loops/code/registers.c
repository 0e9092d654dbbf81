// Linear-scan allocation. A value that finds no register lives in memory: it is stored after each
// step that writes it and loaded before each that reads it, so always under that step's own mask.
#include "asm/loops/code/notation.h"

#include <limits.h>

enum { SPILLED = -1, SCRATCH_REGISTERS = 2, MOST_REGISTERS = 32 };

typedef struct {
    int id, start, end;
} Lifetime;

typedef ARRAY(Lifetime) Lifetimes;

static int by_start(const void *left, const void *right) {
    const Lifetime *a = left;
    const Lifetime *b = right;
    return a->start != b->start ? ORDER_OF(a->start, b->start) : ORDER_OF(a->id, b->id);
}

// What is set before a loop and used in it lasts to the loop's end.
static void extend_over_loop(Lifetimes *lifetimes, const Steps *steps, int branch) {
    int top = branch;
    while (top >= 0 && !(steps->items[top].kind == STEP_LABEL &&
                         steps->items[top].label == steps->items[branch].label))
        top--;
    array_each (lifetime, lifetimes)
        if (top >= 0 && lifetime->start < top && lifetime->end >= top && lifetime->end < branch)
            lifetime->end = branch;
}

static Lifetimes find_lifetimes(const Code *code, Arena *arena) {
    Lifetimes lifetimes = {0};
    for (int id = 0; id < (int)code->registers.count; id++)
        arena_push(arena, &lifetimes,
                   code->registers.items[id].holds ? (Lifetime){id, -1, INT_MAX}
                                                   : (Lifetime){id, INT_MAX, -1});
    for (int i = 0; i < (int)code->steps.count; i++) {
        const Step *step = &code->steps.items[i];
        const Arg args[] = {step->d, step->a, step->b};
        for (size_t j = 0; j < COUNT_OF(args) && lifetimes.items; j++) {
            Lifetime *lifetime =
                &lifetimes.items[args[j].kind == ARG_REGISTER ? args[j].number : 0];
            lifetime->start = i < lifetime->start ? i : lifetime->start;
            lifetime->end = i > lifetime->end ? i : lifetime->end;
        }
        if (step->kind == STEP_BRANCH)
            extend_over_loop(&lifetimes, &code->steps, i);
    }
    array_sort(&lifetimes, by_start);
    return lifetimes;
}

// Returns whether every value got one of `count` registers. A vector takes the register that has
// been free the longest, since reusing one can make it wait; a scalar takes the lowest.
static bool scan(VirtualRegister *registers, const Lifetimes *lifetimes, Bank bank, int first,
                 int count) {
    Lifetime holders[MOST_REGISTERS];
    for (int r = 0; r < MOST_REGISTERS; r++)
        holders[r] = (Lifetime){.end = -1};
    bool fits = true;
    array_each (lifetime, lifetimes) {
        if (!lifetime->id || lifetime->end < 0 || registers[lifetime->id].bank != bank)
            continue;
        int best = -1;
        int longest = -1;
        for (int r = 0; r < count; r++) {
            if (holders[r].end <= lifetime->start &&
                (best < 0 || (bank == BANK_VECTOR && holders[r].end < holders[best].end)))
                best = r;
            if (holders[r].end != INT_MAX &&
                holders[r].end > (longest < 0 ? lifetime->end : holders[longest].end))
                longest = r;
        }
        fits &= best >= 0;
        if (best < 0 && longest >= 0)
            registers[holders[longest].id].number = SPILLED;
        best = best < 0 ? longest : best;
        registers[lifetime->id].number = best < 0 ? SPILLED : first + best;
        if (best >= 0)
            holders[best] = *lifetime;
    }
    return fits;
}

typedef struct {
    const LoopNotation *notation;
    Arena *arena;
    Code out;
} Rewriting;

static bool is_spilled(const Rewriting *r, Arg arg) {
    return arg.kind == ARG_REGISTER && r->out.registers.items[arg.number].slot;
}

// The step that loads or stores a spilled value, through one of its bank's last registers.
static Step spill_step(const Rewriting *r, StepKind kind, Arg arg, int scratch, const Step *user) {
    const VirtualRegister *value = &r->out.registers.items[arg.number];
    arg.number = r->notation->registers[arg.bank].first + r->notation->registers[arg.bank].count -
                 1 - scratch;
    return (Step){kind,
                  .type = value->type,
                  .d = arg,
                  .label = value->slot,
                  .line = user->line,
                  .is_in_strip = user->is_in_strip};
}

static void rewrite_step(Rewriting *r, Step step) {
    Steps *steps = &r->out.steps;
    // A compare reads every element, so its operands are loaded with none masked off.
    if (step.kind == STEP_COMPARE && (is_spilled(r, step.a) || is_spilled(r, step.b)))
        arena_push(r->arena, steps,
                   (Step){STEP_CLEAR_MASK, .line = step.line, .is_in_strip = true});
    Step after = {STEP_REMARK};
    int scratch[BANK_COUNT] = {0};
    bool writes = step_writes(&step);
    Arg *args[] = {&step.a, &step.b, &step.d};
    for (size_t i = 0; i < COUNT_OF(args); i++) {
        Arg *arg = args[i];
        if (!is_spilled(r, *arg)) {
            arg->number =
                arg->kind == ARG_REGISTER ? r->out.registers.items[arg->number].number : 0;
        } else if (arg == &step.d && writes) {
            after = spill_step(r, STEP_STORE, *arg, 0, &step);
            *arg = after.d;
        } else {
            Step load = spill_step(r, STEP_LOAD, *arg, scratch[arg->bank]++, &step);
            arena_push(r->arena, steps, load);
            *arg = load.d;
        }
    }
    arena_push(r->arena, steps, step);
    if (after.kind == STEP_STORE)
        arena_push(r->arena, steps, after);
}

Code assign_registers(const Code *code, const LoopNotation *notation, Arena *arena) {
    Rewriting r = {
        notation, arena, {.registers = code->registers, .names_length = code->names_length}};
    r.out.registers.items = arena_duplicate(arena, code->registers.items,
                                            code->registers.count * sizeof(VirtualRegister));
    Lifetimes lifetimes = find_lifetimes(code, arena);
    for (Bank bank = 0; bank < BANK_COUNT; bank++) {
        int first = notation->registers[bank].first;
        int count = notation->registers[bank].count;
        if (!scan(r.out.registers.items, &lifetimes, bank, first, count))
            scan(r.out.registers.items, &lifetimes, bank, first, count - SCRATCH_REGISTERS);
    }
    int slots = 0;
    array_each (value, &r.out.registers)
        if (value->number == SPILLED)
            value->slot = arena_printf(arena, "spill%d", ++slots);
    array_each (step, &code->steps)
        rewrite_step(&r, *step);
    return r.out;
}
