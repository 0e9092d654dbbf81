// What one instruction makes of the values that it reads, and what that shows of their sources.
#include "asm/riscv/fragment/walker.h"

// An undeclared symbol stands for the addresses within half a mebibyte of its own.
enum { SYMBOL_REACH = 1 << 19 };

Sources riscv_source_for(Uses *uses, Source wanted) {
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

// A number that lies at a symbol or in the program's data is that thing's address.
static Held address_or_number(Walker *w, uint64_t number) {
    for (size_t i = 0; i < w->fragment->names->arrays.count; i++) {
        uint64_t offset = number - riscv_symbol_address(w->fragment->as, i);
        if (offset + SYMBOL_REACH < 2ULL * SYMBOL_REACH)
            return exactly(riscv_source_for(w->uses, (Source){FROM_SYMBOL, NO_SOURCE, (uint8_t)i}),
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
            return exactly(riscv_source_for(w->uses, (Source){FROM_FIELD, (int8_t)parent,
                                                              .offset = (int64_t)address.offset}),
                           0);
    }
    Held value = {0};
    EACH_SOURCE(parent, address.of.plus & ~(only(SOURCE_DATA) | only(SOURCE_STACK)))
    if (generation_of(w->uses, parent) < MOST_GENERATIONS)
        value.of.plus |= riscv_source_for(w->uses, (Source){FROM_ELEMENTS, (int8_t)parent});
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
    arena_push(w->flow->arena, &w->uses->accesses,
               (AccessUse){united(address.of, apart.of), bases, size, is_real || stored.is_real,
                           is_in_line || w->block->depth > 1});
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
    arena_push(w->flow->arena, &w->uses->limits, all_of(wanted.of));
    return mixture(wanted, ZERO);
}

static Held follow_control_register(const Walker *w) {
    int32_t number = riscv_operand_value(ARG_CSR, w->own->word);
    return number == CSR_vlenb ? constant(w->fragment->as->options->mvl * 8ULL)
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
    arena_push(w->flow->arena, &w->uses->limits, all_of(a.of) | all_of(b.of));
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
        arena_push(w->flow->arena, &w->uses->accesses,
                   (AccessUse){a.of, a.of.plus, instruction->item_size});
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

Held riscv_follow(Walker *w) {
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
