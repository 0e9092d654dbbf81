// Tells from its uses what each source is for: an array, its end, a count, a stride and so on.
#include "asm/riscv/fragment/uses.h"

typedef struct {
    const Uses *uses;
    Purpose *purposes;
    Sources pointers, elements, ends;
} Judge;

static bool is_single(Sources set) {
    return set && !(set & (set - 1));
}

static Sources lowest(Sources set) {
    return set & -set;
}

static Sources of_kind(const Uses *uses, SourceKind kind) {
    Sources set = 0;
    for (size_t i = 0; i < uses->count; i++)
        set |= uses->sources[i].kind == kind ? only(i) : 0;
    return set;
}

static void give_role(Judge *judge, Sources set, InputRole role) {
    EACH_SOURCE(i, set)
    if (!judge->purposes[i].role)
        judge->purposes[i].role = (uint8_t)role;
}

// In `p + n` either could be the array. Other accesses tell, or how the two are used elsewhere;
// else it is the first, as in C.
static void find_pointers(Judge *judge) {
    const Uses *uses = judge->uses;
    Sources numbers = uses->added_up | uses->multiplied | uses->operands | uses->spans;
    judge->pointers = only(SOURCE_DATA) | only(SOURCE_STACK);
    array_each (limit, &uses->limits)
        numbers |= is_single(*limit) ? *limit : 0;
    array_each (access, &uses->accesses) {
        numbers |= access->address.scaled;
        judge->pointers |=
            is_single(access->bases) ? access->bases : access->bases & of_kind(uses, FROM_SYMBOL);
    }
    array_each (access, &uses->accesses) {
        Sources likely = access->bases & ~numbers & ~judge->elements;
        if (!(access->bases & judge->pointers))
            judge->pointers |= lowest(likely ? likely : access->bases);
    }
    // A pointer that is only ever chosen in place of another is walked as that one is.
    array_each (access, &uses->accesses)
        if (access->size > 1)
            judge->pointers |= access->bases & uses->rising & ~numbers & ~judge->elements;
}

static void describe_arrays(Judge *judge) {
    const Uses *uses = judge->uses;
    array_each (access, &uses->accesses)
        EACH_SOURCE(i, access->bases & judge->pointers) {
            Purpose *array = &judge->purposes[i];
            // Code that copies or clears an array in wider pieces leaves it of its narrowest.
            if (access->size && (!array->size || access->size < array->size))
                array->size = access->size;
            array->is_real |= access->is_real;
        }
    EACH_SOURCE(i, judge->elements) {
        Purpose *array = &judge->purposes[uses->sources[i].parent];
        array->elements = (int8_t)i;
        array->is_real |= (uses->real & only(i)) != 0;
    }
    EACH_SOURCE(i, judge->pointers) {
        Purpose *array = &judge->purposes[i];
        array->is_pointer = true;
        array->size = array->size ? array->size : 8;
        array->is_real &= array->size >= 4;
    }
}

// Of two pointers that a loop brings together, the later argument is the end.
static void find_ends(Judge *judge) {
    const Uses *uses = judge->uses;
    Sources own = only(SOURCE_DATA) | only(SOURCE_STACK);
    for (size_t i = 0; i < uses->count; i++) {
        Sources starts = judge->pointers & only(i) ? uses->compared[i] & (only(i) - 1)
                                                   : uses->compared[i] | uses->subtracted[i];
        starts &= judge->pointers & ~own & ~judge->ends;
        if (!starts || ((judge->elements | own) & only(i)))
            continue;
        judge->ends |= only(i);
        judge->purposes[i].role = INPUT_END;
        judge->purposes[i].start = (int8_t)__builtin_ctzll(starts);
    }
}

// A loop that data ends, and that looks for a zero, walks a string.
static void find_strings(Judge *judge) {
    const Uses *uses = judge->uses;
    Sources deciding = 0;
    array_each (limit, &uses->limits)
        deciding |= *limit & judge->elements;
    deciding &= ~judge->pointers & ~uses->real;
    if (deciding & uses->zero_tested)
        give_role(judge, deciding, INPUT_STRING);
}

static Sources find_starts(const Judge *judge, Sources numbers) {
    const Uses *uses = judge->uses;
    Sources starts = uses->rising & uses->below_constants;
    EACH_SOURCE(i, numbers)
    starts |= uses->subtracted[i] | (uses->compared[i] & uses->rising);
    return starts & numbers;
}

// What limits a loop is a count, unless it shares the limit with a likelier one.
static void find_counts(Judge *judge) {
    const Uses *uses = judge->uses;
    Sources numbers = ~(judge->pointers | judge->elements | judge->ends | uses->real);
    Sources starts = find_starts(judge, numbers);
    Sources counts = 0;
    Sources limiting = 0;
    array_each (limit, &uses->limits) {
        Sources own = *limit & judge->elements ? 0 : *limit & numbers;
        counts |= is_single(own) ? own & ~(uses->rising & starts) : 0;
        limiting |= own;
    }
    // A count that is taken from another, as a filter's taps are, must be the smaller.
    give_role(judge, counts & starts, INPUT_INNER_COUNT);
    give_role(judge, limiting & starts & ~counts, INPUT_START);
    array_each (limit, &uses->limits) {
        Sources own = *limit & judge->elements ? 0 : *limit & numbers & ~starts;
        Sources unstepped = own & ~uses->added_up;
        Sources plain = unstepped & ~uses->multiplied;
        counts |= own & counts ? plain : unstepped ? unstepped : own;
    }
    give_role(judge, counts, INPUT_COUNT);
}

// Whatever else goes into an address says where in the array to go.
static void find_distances(Judge *judge) {
    const Uses *uses = judge->uses;
    Sources strides = uses->added_up | uses->multiplied;
    Sources rows = 0;
    Sources distances = 0;
    array_each (access, &uses->accesses) {
        Sources own = all_of(access->address) & ~judge->pointers & ~uses->real;
        distances |= own;
        rows |= access->walks_rows ? own : 0;
        EACH_SOURCE(i, own) {
            unsigned unit = access->address.scaled & only(i) || !access->size ? 1 : access->size;
            if (unit > judge->purposes[i].unit)
                judge->purposes[i].unit = (uint8_t)unit;
        }
    }
    give_role(judge, distances & judge->elements, INPUT_INDICES);
    EACH_SOURCE(i, distances)
    if (uses->sources[i].kind == FROM_REGISTER && register_is_v(uses->sources[i].number))
        give_role(judge, only(i), INPUT_INDICES);
    give_role(judge, distances & strides & rows, INPUT_ROW);
    give_role(judge, distances & strides, INPUT_STRIDE);
    give_role(judge, distances, INPUT_OFFSET);
}

void riscv_find_purposes(const Uses *uses, Purpose purposes[MOST_SOURCES]) {
    for (size_t i = 0; i < MOST_SOURCES; i++)
        purposes[i] = (Purpose){.is_used = uses->used & only(i), .elements = NO_SOURCE};
    Judge judge = {uses, purposes, .elements = of_kind(uses, FROM_ELEMENTS)};
    find_pointers(&judge);
    describe_arrays(&judge);
    find_ends(&judge);
    find_counts(&judge);
    find_strings(&judge);
    find_distances(&judge);
    for (size_t i = 0; i < uses->count; i++)
        if (!purposes[i].is_pointer) {
            purposes[i].size = uses->sizes[i];
            purposes[i].is_real = uses->real & only(i);
        }
}
