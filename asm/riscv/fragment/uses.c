// Abstract interpretation of a function. In place of a number, each register and stack slot holds
// the sources that its value is made of. Those only grow as paths join, so the states settle; a
// last walk then notes what reaches each address, vector length and loop test.
#include "asm/riscv/fragment/uses.h"

#include "isa/riscv/groups.h"
#include "isa/riscv/names.h"

enum { MOST_SLOTS = 64, HELD = REGISTER_COUNT + MOST_SLOTS, SYMBOL_REACH = 1 << 19 };

typedef struct {
    Makeup of;
    uint64_t offset;
    bool is_exact; // it is `offset` more than its one `plus`, or than zero
    bool is_real;
    uint8_t size; // as an element; 0 if unknown
} Held;

typedef struct {
    Held held[HELD]; // by Register, then by slot
} State;

typedef struct {
    const Flow *flow;
    SymbolPlaces symbols;
    uint32_t vlenb;
    Uses *uses;
    State **states; // on entering each block; NULL until it is reached
    uint64_t slots[MOST_SLOTS];
    size_t slot_count;
    bool *wanders; // by instruction: its address is not always the same
    bool must_restart;

    State now;
    const FlowBlock *block;
    uint32_t index;
    const Instruction *own;
    const Description *instruction;
} Walker;

static const Held ZERO = {.is_exact = true};

static Held constant(uint64_t number) {
    return (Held){.offset = number, .is_exact = true};
}

static bool is_constant(Held value) {
    return value.is_exact && !value.of.plus;
}

static Makeup united(Makeup a, Makeup b) {
    return (Makeup){a.plus | b.plus, a.minus | b.minus, a.scaled | b.scaled, a.mixed | b.mixed};
}

static Held joined(Held a, Held b) {
    bool is_exact = a.is_exact && b.is_exact && a.offset == b.offset && a.of.plus == b.of.plus;
    return (Held){united(a.of, b.of), is_exact ? a.offset : 0, is_exact, a.is_real || b.is_real,
                  a.size > b.size ? a.size : b.size};
}

static bool is_same(Held a, Held b) {
    return memcmp(&a.of, &b.of, sizeof a.of) == 0 && a.is_exact == b.is_exact &&
           a.is_real == b.is_real && a.size == b.size;
}

static Held negated(Held a) {
    return (Held){{a.of.minus, a.of.plus, a.of.scaled, a.of.mixed}, -a.offset, is_constant(a)};
}

static Held sum(Held a, Held b) {
    Makeup of = united(a.of, b.of);
    Sources cancelled = (a.of.plus & b.of.minus) | (a.of.minus & b.of.plus);
    of.plus &= ~cancelled;
    of.minus &= ~cancelled;
    return (Held){of, a.offset + b.offset, a.is_exact && b.is_exact && !(a.of.plus && b.of.plus)};
}

static Held mixture(Held a, Held b) {
    Makeup of = united(a.of, b.of);
    return (Held){{.scaled = of.scaled, .mixed = of.plus | of.minus | of.mixed}};
}

static Held times(Held a, uint64_t factor) {
    if (is_constant(a) || !factor)
        return constant(a.offset * factor);
    return factor == 1 ? a : (Held){{.scaled = all_of(a.of)}};
}

static Sources source_for(Uses *uses, Source wanted) {
    for (size_t i = 0; i < uses->count; i++) {
        const Source *source = &uses->sources[i];
        if (source->kind == wanted.kind && source->parent == wanted.parent &&
            source->number == wanted.number && source->offset == wanted.offset)
            return only(i);
    }
    uses->has_too_many |= uses->count == MOST_SOURCES;
    if (uses->has_too_many)
        return 0;
    uses->sources[uses->count] = wanted;
    return only(uses->count++);
}

static Held exactly(Sources source, uint64_t offset) {
    return (Held){{.plus = source}, offset, source != 0};
}

// A number that lies at a symbol or in the program's data is that thing's address.
static Held address_or_number(Walker *w, uint64_t number) {
    for (size_t i = 0; i < w->symbols.count; i++) {
        uint64_t offset = number - w->symbols.addresses[i];
        if (offset + SYMBOL_REACH < 2ULL * SYMBOL_REACH)
            return exactly(source_for(w->uses, (Source){FROM_SYMBOL, NO_SOURCE, (uint8_t)i}),
                           offset);
    }
    array_each (segment, &w->flow->image->segments)
        if (number + 0x800 - segment->address < segment->bytes.length + 0x1000)
            return exactly(only(SOURCE_DATA), number);
    const ImageSymbol *label = image_symbol_at(w->flow->image, SYMBOL_DATA, number + 0x800);
    bool is_reserved = label && number < label->address + label->size + 0x800;
    return is_reserved ? exactly(only(SOURCE_DATA), number) : constant(number);
}

static Held read_span(const Walker *w, RegisterSpan span) {
    Held value = span.count ? w->now.held[span.first] : ZERO;
    for (unsigned i = 1; i < span.count; i++)
        value = joined(value, w->now.held[span.first + i]);
    return value;
}

static Held operand(const Walker *w, unsigned which) {
    return read_span(w, w->instruction->reads[which]);
}

// The second source, be it a register or an immediate.
static Held second(const Walker *w) {
    return w->instruction->reads[READ_B].count ? operand(w, READ_B)
                                               : constant((uint64_t)w->own->constant);
}

static void write_span(Walker *w, RegisterSpan span, Held value) {
    value.offset = value.is_exact ? value.offset : 0;
    for (unsigned i = 0; i < span.count; i++) {
        Held *held = &w->now.held[span.first + i];
        *held = w->instruction->is_masked && register_is_v(span.first) &&
                        w->instruction->writes[0].bits > 1
                    ? joined(*held, value)
                    : value;
    }
}

static void note_element(Walker *w, Held value, bool is_real, unsigned size) {
    w->uses->real |= is_real ? value.of.plus : 0;
    EACH_SOURCE(i, value.of.plus)
    if (!w->uses->sizes[i])
        w->uses->sizes[i] = (uint8_t)size;
}

// A slot is known by its distance from the first sp. NULL if this is none.
static Held *slot_at(Walker *w, Held address, bool may_add) {
    if (!address.is_exact || address.of.plus != only(SOURCE_STACK))
        return NULL;
    for (size_t i = 0; i < w->slot_count; i++)
        if (w->slots[i] == address.offset)
            return &w->now.held[REGISTER_COUNT + i];
    if (!may_add || (int64_t)address.offset >= 0 || w->slot_count == MOST_SLOTS)
        return NULL;
    w->slots[w->slot_count] = address.offset;
    return &w->now.held[REGISTER_COUNT + w->slot_count++];
}

// Position-independent code loads its symbols' addresses from a table.
static Held load_declared(Walker *w, uint64_t address) {
    array_each (segment, &w->flow->image->segments) {
        uint64_t offset = address - segment->address;
        uint64_t number = 0;
        if (w->own->opcode != RV_ld || offset >= segment->bytes.length ||
            segment->bytes.length - offset < sizeof number)
            continue;
        memcpy(&number, segment->bytes.data + offset, sizeof number);
        return address_or_number(w, number);
    }
    return (Held){0};
}

static unsigned generation_of(const Uses *uses, Sources source) {
    unsigned generation = 0;
    for (const Source *at = &uses->sources[source]; at->parent != NO_SOURCE;
         at = &uses->sources[at->parent])
        generation++;
    return generation;
}

// On a loop's first trip an element looks like a field. Once that shows, the walk begins anew.
static bool is_field(Walker *w, Held address) {
    bool is_fixed = address.is_exact && address.of.plus && !w->instruction->is_vector;
    w->must_restart |= !is_fixed && !w->wanders[w->index] && !w->instruction->is_vector;
    w->wanders[w->index] |= !is_fixed;
    return !w->wanders[w->index];
}

static Held load(Walker *w, Held address) {
    enum { MOST_GENERATIONS = 3, MOST_FIELDS_END = MOST_SOURCES * 3 / 4 };
    const Held *slot = slot_at(w, address, false);
    if (slot)
        return *slot;
    if (address.is_exact && address.of.plus == only(SOURCE_DATA))
        return load_declared(w, address.offset);
    // Integers may be counts or pointers. A real is only ever data, but on the stack.
    bool is_on_stack = address.of.plus == only(SOURCE_STACK);
    if (is_field(w, address) && (is_on_stack || (register_is_r(w->instruction->written) &&
                                                 w->instruction->item_size >= 4))) {
        Sources parent = (Sources)__builtin_ctzll(address.of.plus);
        if (is_on_stack && (int64_t)address.offset < 0)
            return (Held){0};
        if (generation_of(w->uses, parent) < MOST_GENERATIONS && w->uses->count < MOST_FIELDS_END)
            return exactly(source_for(w->uses, (Source){FROM_FIELD, (int8_t)parent,
                                                        .offset = (int64_t)address.offset}),
                           0);
    }
    Held value = {0};
    EACH_SOURCE(parent, address.of.plus & ~(only(SOURCE_DATA) | only(SOURCE_STACK)))
    if (generation_of(w->uses, parent) < MOST_GENERATIONS)
        value.of.plus |= source_for(w->uses, (Source){FROM_ELEMENTS, (int8_t)parent});
    return value;
}

static Held follow_access(Walker *w) {
    const Description *instruction = w->instruction;
    uint8_t shape = riscv_row(w->own)->shape;
    Held address = sum(operand(w, READ_A),
                       instruction->is_vector ? ZERO : constant((uint64_t)w->own->constant));
    Held stored = operand(w, READ_STORED);
    Held apart = instruction->is_vector ? operand(w, READ_B) : ZERO;
    bool stores = instruction->access == ACCESS_STORE;
    bool is_real = register_is_f(stores ? instruction->stored : instruction->written);
    // A whole register is stored as bytes, whatever it holds.
    uint8_t size = stores && shape == RV_WHOLE_ACCESS ? stored.size : instruction->item_size;
    Held *slot = stores ? slot_at(w, address, true) : NULL;
    if (slot) {
        *slot = stored;
        return ZERO;
    }
    w->uses->used |= all_of(address.of) | all_of(stored.of) | all_of(apart.of);
    w->uses->added_up |= instruction->is_strided ? all_of(apart.of) : 0;
    if (shape == RV_INDEXED)
        note_element(w, apart, false, instruction->reads[READ_B].bits / 8);
    note_element(w, stored, is_real, size);
    // Pointers in the indices need no base.
    Sources bases = shape == RV_INDEXED && is_constant(address) ? apart.of.plus : address.of.plus;
    bool is_in_line = instruction->is_vector && shape != RV_STRIDED && shape != RV_INDEXED;
    array_push(&w->uses->accesses,
               (AccessUse){united(address.of, apart.of), bases, size, is_real || stored.is_real,
                           is_in_line || w->block->depth > 1, w->index});
    if (stores)
        return ZERO;
    Held value = load(w, address);
    if (!slot_at(w, address, false)) {
        note_element(w, value, is_real, size);
        value.size = size;
        value.is_real = is_real;
    }
    return value;
}

static Held follow_sum(Walker *w, Held a, Held b) {
    Uses *uses = w->uses;
    if (w->block->depth && !w->instruction->is_vector) {
        // A sum that already holds what is added to it has been round the loop.
        uses->added_up |= all_of(a.of) & all_of(b.of);
        uses->rising |= is_constant(b) && (int64_t)b.offset > 0 && !a.is_exact ? a.of.plus : 0;
    }
    return sum(a, b);
}

static Held follow_difference(Walker *w, Held a, Held b) {
    EACH_SOURCE(i, a.of.plus & ~b.of.plus)
    w->uses->subtracted[i] |= b.of.plus & ~a.of.plus;
    return sum(a, negated(b));
}

static Held follow_product(Walker *w, Held a, Held b) {
    if (is_constant(a) || is_constant(b))
        return is_constant(b) ? times(a, b.offset) : times(b, a.offset);
    w->uses->multiplied |= all_of(a.of) | all_of(b.of);
    return mixture(a, b);
}

static Held follow_length(Walker *w) {
    Held wanted = operand(w, READ_A);
    if (w->own->opcode != RV_vsetivli && !w->own->a && !w->own->d)
        return w->now.held[REGISTER_VLR];
    array_push(&w->uses->limits, all_of(wanted.of));
    return mixture(wanted, ZERO);
}

static Held follow_control_register(const Walker *w) {
    int32_t number = riscv_operand_value(ARG_CSR, w->own->word);
    return number == CSR_vlenb ? constant(w->vlenb)
           : number == CSR_vl  ? w->now.held[REGISTER_VLR]
                               : (Held){0};
}

static void note_zero_test(Walker *w, Held a, Held b) {
    if (is_constant(a) && !a.offset)
        w->uses->zero_tested |= b.of.plus;
    if (is_constant(b) && !b.offset)
        w->uses->zero_tested |= a.of.plus;
}

static void follow_branch(Walker *w) {
    Held a = operand(w, READ_A);
    Held b = operand(w, READ_B);
    if (!w->block->leaves_loop)
        return;
    array_push(&w->uses->limits, all_of(a.of) | all_of(b.of));
    note_zero_test(w, a, b);
    w->uses->spans |= a.of.plus & b.of.plus ? a.of.plus ^ b.of.plus : 0;
    EACH_SOURCE(i, a.of.plus & ~b.of.plus)
    w->uses->compared[i] |= b.of.plus & ~a.of.plus;
    EACH_SOURCE(i, b.of.plus & ~a.of.plus)
    w->uses->compared[i] |= a.of.plus & ~b.of.plus;
    if (is_constant(a) && (int64_t)a.offset > 0)
        w->uses->below_constants |= b.of.plus;
    if (is_constant(b) && (int64_t)b.offset > 0)
        w->uses->below_constants |= a.of.plus;
}

static Held follow_integers(Walker *w, Held a, Held b) {
    bool is_known = is_constant(a) && is_constant(b);
    switch (w->own->opcode) {
    case RV_lui:
    case RV_auipc: return address_or_number(w, b.offset);
    case RV_add:
    case RV_addw:
    case RV_addi:
    case RV_addiw:
    case RV_vadd_vv:
    case RV_vadd_vx:
    case RV_vadd_vi: return follow_sum(w, a, b);
    case RV_sub:
    case RV_subw:
    case RV_vsub_vv:
    case RV_vsub_vx: return follow_difference(w, a, b);
    case RV_xori: return b.offset == UINT64_MAX ? sum(negated(a), b) : mixture(a, b);
    case RV_slli:
    case RV_slliw:
    case RV_vsll_vi: return times(a, 1ULL << (b.offset & 63));
    case RV_srli:
    case RV_srai: return is_known ? constant(a.offset >> (b.offset & 63)) : mixture(a, b);
    // A pointer stays one when it is aligned.
    case RV_andi:
        return (int64_t)b.offset < 0 && a.of.plus == only(SOURCE_STACK)
                   ? exactly(a.of.plus, a.offset & b.offset)
                   : mixture(a, b);
    case RV_mul:
    case RV_mulw:
    case RV_vmul_vv:
    case RV_vmul_vx:
    case RV_vwmul_vx:
    case RV_vwmulu_vx:
    case RV_vwmulsu_vx: return follow_product(w, a, b);
    case RV_vsetvli:
    case RV_vsetivli:
    case RV_vsetvl: return follow_length(w);
    case RV_csrrs: return follow_control_register(w);
    case RV_vmseq_vi:
    case RV_vmseq_vx:
    case RV_vmsne_vi:
    case RV_vmsne_vx: note_zero_test(w, a, b); return mixture(a, b);
    case RV_vsext_vf2:
    case RV_vsext_vf4:
    case RV_vsext_vf8:
    case RV_vzext_vf2:
    case RV_vzext_vf4:
    case RV_vzext_vf8:
    case RV_vmv_x_s: return a;
    case RV_vmv_v_x:
    case RV_vmv_s_x: return b;
    default: return mixture(mixture(a, b), operand(w, READ_C));
    }
}

static bool is_real_kind(uint8_t kind) {
    return kind == VALUE_DOUBLE || kind == VALUE_FLOAT;
}

// Of a scalar, its width in this instruction.
static unsigned operand_size(const Walker *w, RegisterSpan span) {
    if (register_is_v(span.first))
        return span.bits / 8;
    if (w->instruction->is_vector)
        return mode_sew(w->own->mode) / 8;
    return w->instruction->values.reads == VALUE_FLOAT ? 4 : 8;
}

static void note_operands(Walker *w) {
    const Description *instruction = w->instruction;
    bool reads_reals = is_real_kind(riscv_row(w->own)->values.reads);
    for (unsigned which = READ_A; which <= READ_C; which++) {
        RegisterSpan span = instruction->reads[which];
        Held value = read_span(w, span);
        w->uses->used |= all_of(value.of);
        if (instruction->is_vector || instruction->unit_class == CLASS_DIV)
            w->uses->operands |= value.of.plus;
        if (span.count && !register_is_r(span.first))
            note_element(w, value, reads_reals, operand_size(w, span));
    }
}

static Held follow_service(Walker *w) {
    const Description *instruction = w->instruction;
    Held a = operand(w, READ_A);
    Held stored = operand(w, READ_STORED);
    note_operands(w);
    w->uses->used |= all_of(stored.of);
    if (instruction->service == SERVICE_ALL_GATHER)
        array_push(&w->uses->accesses, (AccessUse){a.of, a.of.plus, instruction->item_size});
    else if (instruction->unit_class == CLASS_NET)
        w->uses->nodes |= register_is_v(instruction->a) ? operand(w, READ_B).of.plus : a.of.plus;
    return (Held){0};
}

// What the instruction copies, or NULL if it does more.
static const RegisterSpan *copied_operand(const Walker *w) {
    const RegisterSpan *reads = w->instruction->reads;
    switch (w->own->opcode) {
    case RV_addi: return w->own->constant ? NULL : &reads[READ_A];
    case RV_add: return !w->own->a ? &reads[READ_B] : !w->own->b ? &reads[READ_A] : NULL;
    case RV_vmv_v_v: return &reads[READ_B];
    default: return NULL;
    }
}

static Held follow(Walker *w) {
    const Description *instruction = w->instruction;
    w->uses->used |= all_of(operand(w, READ_MASK).of);
    if (instruction->access)
        return follow_access(w);
    if (instruction->service)
        return follow_service(w);
    // A system call may leave its registers unread, and a return only hands them on.
    if (instruction->flow != FLOW_NEXT && instruction->flow != FLOW_BRANCH)
        return (Held){0};
    const RegisterSpan *copied = copied_operand(w);
    if (copied)
        return read_span(w, *copied);
    note_operands(w);
    if (instruction->flow == FLOW_BRANCH) {
        follow_branch(w);
        return (Held){0};
    }
    Held result = follow_integers(w, operand(w, READ_A), second(w));
    result.is_real = is_real_kind(riscv_row(w->own)->values.makes);
    result.size = instruction->writes[0].bits / 8;
    return result;
}

static void flow_into(Walker *w, int32_t block, bool *has_changed) {
    if (block == NO_BLOCK)
        return;
    State **state = &w->states[block];
    if (!*state) {
        *state = memcpy(allocate(1, sizeof **state), &w->now, sizeof **state);
        has_changed[block] = true;
    }
    for (size_t i = 0; i < REGISTER_COUNT + w->slot_count; i++) {
        Held both = joined((*state)->held[i], w->now.held[i]);
        has_changed[block] |= !is_same(both, (*state)->held[i]);
        (*state)->held[i] = both;
    }
}

// Each keeps its own contents: a compiler copies a group for the sake of its first register.
static void move_whole_registers(Walker *w) {
    RegisterSpan from = w->instruction->reads[READ_A];
    RegisterSpan to = w->instruction->writes[0];
    memmove(&w->now.held[to.first], &w->now.held[from.first],
            (from.count < to.count ? from.count : to.count) * sizeof(Held));
}

static void walk_block(Walker *w, size_t block) {
    w->block = &w->flow->blocks.items[block];
    w->now = *w->states[block];
    for (w->index = w->block->first; w->index < w->block->end; w->index++) {
        w->own = &w->flow->image->code.items[w->index];
        w->instruction = &w->flow->described[w->index];
        if (riscv_row(w->own)->shape == RV_WHOLE_MOVE) {
            move_whole_registers(w);
            continue;
        }
        Held result = follow(w);
        write_span(w, w->instruction->writes[0], result);
        // A fault-only-first load may shorten vl, but not because of what it loads.
        if (!w->instruction->access)
            write_span(w, w->instruction->writes[1], result);
    }
}

// A callee is walked for its own uses. Its caller goes on with all but the results as they were.
static void leave_block(Walker *w, bool *has_changed) {
    flow_into(w, w->block->next[0], has_changed);
    if (w->instruction->flow == FLOW_CALL)
        w->now.held[X_A0] = w->now.held[REGISTER_F0 + X_A0] = (Held){0};
    flow_into(w, w->block->next[1], has_changed);
}

// Keeps the sources, and forgets how they were used.
static void clear_uses(Uses *uses) {
    Uses cleared = {.count = uses->count, .has_too_many = uses->has_too_many};
    memcpy(cleared.sources, uses->sources, sizeof cleared.sources);
    cleared.accesses = uses->accesses;
    cleared.limits = uses->limits;
    cleared.accesses.count = cleared.limits.count = 0;
    *uses = cleared;
}

static bool is_argument(Register id) {
    return !register_is_v(id) && id % REGISTERS_PER_FILE >= X_A0 && id % REGISTERS_PER_FILE <= X_A7;
}

static void start_walk(Walker *w, bool *has_changed) {
    for (size_t i = 0; i < w->flow->blocks.count; i++) {
        free(w->states[i]);
        w->states[i] = NULL;
    }
    w->uses->count = w->slot_count = 0;
    w->uses->has_too_many = w->must_restart = false;
    w->now = (State){0};
    source_for(w->uses, (Source){FROM_DATA, NO_SOURCE});
    w->now.held[X_SP] = exactly(source_for(w->uses, (Source){FROM_STACK, NO_SOURCE}), 0);
    for (Register id = 0; id != REGISTER_VM; id++) {
        unsigned count = is_argument(id) ? 1 : w->flow->unset[id].count;
        Sources source = count ? source_for(w->uses, (Source){FROM_REGISTER, NO_SOURCE, id}) : 0;
        for (unsigned i = 0; i < count; i++)
            w->now.held[id + i] = exactly(source, 0);
    }
    flow_into(w, 0, has_changed);
}

static void settle(Walker *w) {
    size_t count = w->flow->blocks.count;
    bool *has_changed = allocate(count, sizeof *has_changed);
    do {
        start_walk(w, has_changed);
        while (memchr(has_changed, true, count))
            for (size_t i = 0; i < count; i++) {
                if (!has_changed[i])
                    continue;
                has_changed[i] = false;
                walk_block(w, i);
                leave_block(w, has_changed);
                clear_uses(w->uses);
            }
    } while (w->must_restart);
    free(has_changed);
}

void riscv_find_uses(const Flow *flow, SymbolPlaces symbols, uint32_t vlenb, Uses *uses) {
    *uses = (Uses){0};
    if (!flow->blocks.count)
        return;
    Walker *w = allocate(1, sizeof *w);
    *w = (Walker){flow,
                  symbols,
                  vlenb,
                  uses,
                  allocate(flow->blocks.count, sizeof(State *)),
                  .wanders = allocate(flow->image->code.count, sizeof(bool))};
    settle(w);
    for (size_t i = 0; i < flow->blocks.count; i++) {
        walk_block(w, i);
        free(w->states[i]);
    }
    free(w->wanders);
    free((void *)w->states);
    free(w);
}

void riscv_free_uses(Uses *uses) {
    array_free(&uses->accesses);
    array_free(&uses->limits);
}
