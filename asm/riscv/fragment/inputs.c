// Gives each of a fragment's sources a value that is valid for its purpose. A count is n, and an
// end lies n elements on. A start or an offset is 0, a stride one element, and a row's n. Indices
// rise from 0, and a string has n letters.
#include "asm/riscv/fragment/uses.h"

#include "isa/support/suggest.h"

#include <inttypes.h>

enum {
    MEBIBYTE = 1 << 20,
    SYMBOL_SHARES = 32, // of memory. A symbol needs its address before the arrays are counted
    VALUES_IN_CYCLE = 251,
    VALUES_IN_SHORT_CYCLE = 29,
    LETTERS = 26,
    INNER_COUNT = 4,
    MOST_INDICES = 1 << 14,
};

typedef struct {
    const Fragment *fragment;
    Assembler *as;
    Uses uses;
    Purpose purposes[MOST_SOURCES];
    const char *names[MOST_SOURCES];
    uint64_t addresses[MOST_SOURCES]; // of pointers
    uint64_t spacing;
    size_t made_up; // arrays and vectors so far
} Chooser;

// The stack has the top sixteenth, and the program the first share.
static uint64_t room_for_arrays(const Assembler *as) {
    return as->options->memory_bytes / 16 * 15;
}

static uint64_t symbol_spacing(const Assembler *as) {
    return as->options->memory_bytes / SYMBOL_SHARES / MEBIBYTE * MEBIBYTE;
}

uint64_t riscv_symbol_address(const Assembler *as, size_t number) {
    uint64_t address = (number + 1) * symbol_spacing(as);
    return address + symbol_spacing(as) <= room_for_arrays(as) ? address : 0;
}

static const char *name_of(const Chooser *chooser, size_t i) {
    const Source *source = &chooser->uses.sources[i];
    Arena *strings = &chooser->as->image.strings;
    switch (source->kind) {
    case FROM_REGISTER: return riscv_register_name(source->number);
    case FROM_SYMBOL:
        return arena_string(strings, chooser->fragment->names->arrays.items[source->number]->text);
    case FROM_ELEMENTS: return arena_printf(strings, "*%s", chooser->names[source->parent]);
    case FROM_FIELD:
        return source->parent == SOURCE_STACK && source->offset % 8 == 0
                   ? arena_printf(strings, "arg%" PRId64, 9 + source->offset / 8)
                   : arena_printf(strings, "%" PRId64 "(%s)", source->offset,
                                  chooser->names[source->parent]);
    default: return "sp";
    }
}

// What -D gives it, or NULL.
static Symbol *given_value(const Chooser *chooser, size_t i) {
    Symbol *symbol = find_exact_symbol(chooser->as, chooser->names[i]);
    return symbol && symbol->definition == DEFINED_OUTSIDE && symbol->expression ? symbol : NULL;
}

static bool needs_array(const Chooser *chooser, size_t i) {
    const Purpose *purpose = &chooser->purposes[i];
    const Source *source = &chooser->uses.sources[i];
    if (source->parent > SOURCE_STACK && !needs_array(chooser, (size_t)source->parent))
        return false;
    return i > SOURCE_STACK && purpose->is_pointer && purpose->role != INPUT_END &&
           !given_value(chooser, i);
}

static Pattern typed(bool is_real, unsigned size) {
    ElementType type = size == 4 ? (is_real ? TYPE_FLOAT : TYPE_INT32)
                                 : (is_real && size != 1 && size != 2 ? TYPE_DOUBLE : TYPE_INT64);
    return (Pattern){(uint8_t)type, .period = 1, .narrow_size = size < 4 ? (uint8_t)size : 0};
}

// Reals lie between 1 and 5 and differ between any two inputs. No integer is zero.
static Pattern data_pattern(Chooser *chooser, bool is_real, unsigned size) {
    Pattern pattern = typed(is_real, size);
    int64_t number = (int64_t)chooser->made_up++;
    pattern.first = is_real ? PATTERN_FRACTION + 1 + 2 * number : 1 + number % 8;
    pattern.step = is_real ? 4 : 1;
    // Neighbouring inputs repeat differently, so that neither is always the greater.
    pattern.period = number % 2 ? VALUES_IN_SHORT_CYCLE : size == 1 ? 113 : VALUES_IN_CYCLE;
    return pattern;
}

// They rise, so that they also serve as the bounds of a sparse matrix's rows.
static Pattern index_pattern(const Chooser *chooser, const Purpose *purpose, unsigned size) {
    Pattern pattern = typed(false, size);
    uint32_t most = size == 1 ? INT8_MAX : size == 2 ? INT16_MAX : INT32_MAX;
    uint32_t wanted = chooser->fragment->n < MOST_INDICES ? MOST_INDICES : chooser->fragment->n + 1;
    pattern.step = purpose->unit;
    pattern.period = most / purpose->unit < wanted ? most / purpose->unit : wanted;
    return pattern;
}

static void add_input(Chooser *chooser, size_t i, Input input) {
    input.name = chooser->names[i];
    chooser->as->image.uses_length |= input.follows_length;
    array_push(&chooser->as->image.inputs, input);
}

static void fill_array(Chooser *chooser, const Purpose *array, Input *input) {
    const Purpose *elements =
        array->elements == NO_SOURCE ? &(Purpose){0} : &chooser->purposes[array->elements];
    input->role = elements->role;
    if (elements->is_pointer && needs_array(chooser, (size_t)array->elements)) {
        input->role = INPUT_POINTERS;
        input->pattern = typed(false, array->size);
        input->pattern.first = (int64_t)chooser->addresses[array->elements];
    } else if (elements->role == INPUT_INDICES) {
        input->pattern = index_pattern(chooser, elements, array->size);
    } else if (elements->role == INPUT_STRING) {
        input->pattern = typed(false, array->size);
        input->pattern.first = 'a';
        input->pattern.step = 1;
        input->pattern.period = LETTERS;
        input->string_length = chooser->fragment->n;
        chooser->as->image.uses_length = true;
    } else {
        input->pattern = data_pattern(chooser, array->is_real, array->size);
    }
}

// Each array also has room below its base, for a negative stride.
static void add_array(Chooser *chooser, size_t i) {
    uint64_t before = chooser->spacing / 4;
    Input input = {.target = REGISTER_SINK,
                   .address = (uint32_t)chooser->addresses[i],
                   .before = (uint32_t)before,
                   .size = (uint32_t)(chooser->spacing - before)};
    fill_array(chooser, &chooser->purposes[i], &input);
    add_input(chooser, i, input);
}

// The bytes that the largest array needs. One with a row stride is a square.
static uint64_t largest_array(const Chooser *chooser) {
    uint64_t n = chooser->fragment->n + 1ULL;
    uint64_t largest = 0;
    array_each (access, &chooser->uses.accesses) {
        uint64_t count = n;
        EACH_SOURCE(i, all_of(access->address))
        if (chooser->purposes[i].role == INPUT_ROW && !given_value(chooser, i))
            count = n < 1 << 24 ? n * n : 1ULL << 48;
        largest = count * access->size > largest ? count * access->size : largest;
    }
    return largest;
}

static bool place_arrays(Chooser *chooser) {
    Assembler *as = chooser->as;
    size_t symbols = chooser->fragment->names->arrays.count;
    size_t others = 0;
    for (size_t i = 0; i < chooser->uses.count; i++)
        others += needs_array(chooser, i) && chooser->uses.sources[i].kind != FROM_SYMBOL;
    chooser->spacing =
        symbols ? symbol_spacing(as) : room_for_arrays(as) / (others + 1) / MEBIBYTE * MEBIBYTE;
    uint64_t room = chooser->spacing / 4 * 3;
    if (symbols + others &&
        (room < largest_array(chooser) || room < image_memory_needed(&as->image) ||
         (symbols + others + 1) * chooser->spacing > room_for_arrays(as)))
        return error_at(as, NULL, (Span){0},
                        "memory_bytes is too small for this fragment's arrays of %u elements",
                        chooser->fragment->n);
    for (size_t i = 0, placed = symbols; i < chooser->uses.count; i++) {
        const Source *source = &chooser->uses.sources[i];
        if (needs_array(chooser, i))
            chooser->addresses[i] =
                (source->kind == FROM_SYMBOL ? source->number + 1U : ++placed) * chooser->spacing;
    }
    chooser->addresses[SOURCE_STACK] = (as->options->memory_bytes - 4096) / 16 * 16;
    return true;
}

static int64_t integer_for(const Chooser *chooser, size_t i) {
    const Purpose *purpose = &chooser->purposes[i];
    const Source *source = &chooser->uses.sources[i];
    int64_t n = chooser->fragment->n;
    switch (purpose->role) {
    case INPUT_COUNT: return n;
    case INPUT_INNER_COUNT: return INNER_COUNT;
    case INPUT_START: return 0;
    case INPUT_END:
        return (int64_t)chooser->addresses[purpose->start] +
               n * chooser->purposes[purpose->start].size;
    case INPUT_ROW: return n * purpose->unit;
    case INPUT_STRIDE: return purpose->unit;
    case INPUT_OFFSET: return 0;
    default: break;
    }
    // A node's number is valid as 0.
    if (purpose->is_pointer || chooser->uses.nodes & only(i))
        return (int64_t)chooser->addresses[i];
    // Any other register that is only added to or tested starts as it would in a program.
    bool is_argument =
        source->kind == FROM_FIELD || (source->number >= X_A0 && source->number <= X_A7);
    return (is_argument && chooser->fragment->flow.returns) || chooser->uses.operands & only(i) ? 2
                                                                                                : 0;
}

static void take_given(Chooser *chooser, Symbol *given, Input *input) {
    ExprContext *context = &chooser->as->expr;
    Value value = {0};
    given->used = true;
    input->role = INPUT_PLAIN;
    input->follows_length = false;
    input->pattern.step = 0;
    input->pattern.period = 1;
    if (!type_is_real(input->pattern.type)) {
        evaluate_integer(context, given->expression, INT64_MIN, UINT64_MAX, "an argument", &value);
        input->pattern.first = (int64_t)(uint64_t)value.integer;
        return;
    }
    uint64_t bits = 0;
    evaluate_element(context, given->expression, input->pattern.type, &value, &bits);
    input->pattern.first = (int64_t)bits;
    input->pattern.is_bits = true;
}

static Input scalar_input(Chooser *chooser, size_t i, bool is_real, unsigned size) {
    const Purpose *purpose = &chooser->purposes[i];
    const Source *source = &chooser->uses.sources[i];
    Input input = {.pattern = typed(is_real, size), .role = purpose->role};
    input.pattern.first =
        is_real ? 2 * PATTERN_FRACTION + PATTERN_FRACTION / 2 * ((source->number + 22) % 32)
                : integer_for(chooser, i);
    input.follows_length =
        purpose->role == INPUT_COUNT || purpose->role == INPUT_END || purpose->role == INPUT_ROW;
    if (given_value(chooser, i))
        take_given(chooser, given_value(chooser, i), &input);
    return input;
}

// Every register of the group gets the same elements. A mask has every bit set.
static void add_vector(Chooser *chooser, size_t i) {
    const Purpose *purpose = &chooser->purposes[i];
    RegisterSpan span = chooser->fragment->flow.unset[chooser->uses.sources[i].number];
    Input input = {.role = purpose->role == INPUT_INDICES ? INPUT_INDICES : INPUT_PLAIN};
    input.pattern = span.bits == 1 ? (Pattern){TYPE_INT64, -1, 0, 1}
                    : input.role
                        ? index_pattern(chooser, purpose, span.bits / 8)
                        : data_pattern(chooser, purpose->is_real && span.bits >= 32, span.bits / 8);
    if (given_value(chooser, i))
        take_given(chooser, given_value(chooser, i), &input);
    for (input.target = span.first; input.target < span.first + span.count; input.target++) {
        chooser->names[i] = riscv_register_name(input.target);
        add_input(chooser, i, input);
    }
}

static void add_register(Chooser *chooser, size_t i) {
    Register id = chooser->uses.sources[i].number;
    if (register_is_v(id)) {
        add_vector(chooser, i);
        return;
    }
    bool is_single = register_is_f(id) && chooser->purposes[i].size == 4;
    Input input = scalar_input(chooser, i, register_is_f(id), is_single ? 4 : 8);
    input.target = id;
    add_input(chooser, i, input);
}

// One with no purpose of its own, or among indices, is simply an element of its array.
static void add_field(Chooser *chooser, size_t i) {
    const Purpose *purpose = &chooser->purposes[i];
    const Source *source = &chooser->uses.sources[i];
    bool is_on_stack = source->parent == SOURCE_STACK;
    uint64_t address = chooser->addresses[source->parent] + (uint64_t)source->offset;
    unsigned size = chooser->uses.sizes[i] ? chooser->uses.sizes[i] : 8;
    if (!is_on_stack &&
        (!needs_array(chooser, (size_t)source->parent) || !(purpose->role || purpose->is_pointer)))
        return;
    int8_t others = chooser->purposes[source->parent].elements;
    if (others != NO_SOURCE && chooser->purposes[others].role == INPUT_INDICES)
        return;
    if (address % size || address + size > chooser->as->options->memory_bytes)
        return;
    Input input = scalar_input(chooser, i, purpose->is_real && !purpose->is_pointer, size);
    input.target = REGISTER_SINK;
    input.address = (uint32_t)address;
    input.size = size;
    input.is_scalar = true;
    add_input(chooser, i, input);
}

static void add_inputs(Chooser *chooser) {
    bool reads_stack = false;
    for (size_t i = SOURCE_STACK + 1; i < chooser->uses.count; i++) {
        const Source *source = &chooser->uses.sources[i];
        if (!chooser->purposes[i].is_used)
            continue;
        reads_stack |= source->parent == SOURCE_STACK;
        if (needs_array(chooser, i))
            add_array(chooser, i);
        if (source->kind == FROM_REGISTER)
            add_register(chooser, i);
        else if (source->kind == FROM_FIELD)
            add_field(chooser, i);
    }
    if (reads_stack)
        add_input(
            chooser, SOURCE_STACK,
            (Input){.target = X_SP,
                    .pattern = {TYPE_INT64, (int64_t)chooser->addresses[SOURCE_STACK], 0, 1}});
}

// A name that is called, or used as a number, is no array. Nor is one that nearly spells a label.
static void check_symbols(Chooser *chooser) {
    for (size_t i = 0; i < chooser->uses.count; i++) {
        const Source *source = &chooser->uses.sources[i];
        if (source->kind != FROM_SYMBOL)
            continue;
        const Expr *name = chooser->fragment->names->arrays.items[source->number];
        Suggestion nearest = suggestion_for(name->text);
        array_each (label, &chooser->as->image.symbols)
            if (label->kind == SYMBOL_DATA && strlen(label->name) > 3)
                suggestion_offer(&nearest, label->name);
        if ((!chooser->purposes[i].is_pointer || suggestion_likely(&nearest)) &&
            !riscv_report_undefined(chooser->as, name, &(Value){0}) && !suggestion_likely(&nearest))
            hint(chooser->as, "only a name that is loaded from or stored to becomes an array; give "
                              "a number with -D, and a function's file beside this one");
    }
}

void riscv_choose_inputs(const Fragment *fragment) {
    Assembler *as = fragment->as;
    Chooser *chooser = arena_allocate(&as->arena, sizeof *chooser);
    *chooser = (Chooser){fragment, as};
    riscv_find_uses(fragment, &chooser->uses);
    riscv_find_purposes(&chooser->uses, chooser->purposes);
    for (size_t i = 0; i < chooser->uses.count; i++)
        chooser->names[i] = name_of(chooser, i);
    check_symbols(chooser);
    if (chooser->uses.has_too_many) {
        error_at(as, NULL, (Span){0}, "this fragment reads too many values that it does not set");
        hint(as, "call it from a `main`");
    } else if (place_arrays(chooser)) {
        add_inputs(chooser);
    }
}
