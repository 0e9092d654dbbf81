#include "emu/machine/register_view.h"

enum { WORD_BITS = 64 };

static uint32_t bits_in_register(const Core *core) {
    return core->mvl * WORD_BITS;
}

static const VectorWrite *write_to(const Core *core, Register first) {
    return &core->vector_writes.groups[first - REGISTER_V0];
}

static Description describe_write(const Core *core, const VectorWrite *write) {
    return image_describe_in(core->image, write->instruction, write->mode);
}

// The first register of the latest write that covered this one, or REGISTER_SINK.
static Register latest_write_over(const Core *core, Register id) {
    Register latest = REGISTER_SINK;
    uint64_t order = 0;
    for (Register first = id; first >= REGISTER_V0 && id - first < MOST_IN_GROUP; first--) {
        const VectorWrite *write = write_to(core, first);
        if (write->order > order && id - first < describe_write(core, write).writes[0].count) {
            latest = first;
            order = write->order;
        }
    }
    return latest;
}

// A later write to part of a group ends it there.
static RegisterView view_in_group(const Core *core, Register id, Register writer,
                                  RegisterSpan group, bool is_real, uint32_t length) {
    RegisterView view = {item_of_width(group.bits, is_real), .group = group.first, .registers = 1,
                         .is_written = writer != REGISTER_SINK};
    while (id + view.registers < group.first + group.count &&
           latest_write_over(core, id + view.registers) == writer)
        view.registers++;
    uint32_t each = bits_in_register(core) / item_bits(view.type);
    view.capacity = each * view.registers;
    view.offset = each * (id - group.first);
    length = length > view.offset ? length - view.offset : 0;
    view.length = length < view.capacity ? length : view.capacity;
    return view;
}

// Until it is written, a register is shown as the program first uses it.
static RegisterView unwritten_view(const Node *node, Register id) {
    const CheckPlan *plan = node->shadow.sanitizer->plan;
    RegisterSpan use = plan->first_spans[id - REGISTER_V0];
    uint32_t length = core_length(&node->core);
    return view_in_group(&node->core, id, REGISTER_SINK,
                         use.count ? use : (RegisterSpan){id, 1, WORD_BITS},
                         type_is_real(tag_type(plan->first[id])), length ? length : UINT32_MAX);
}

static RegisterView packed_view(const Node *node, Register id) {
    const Core *core = &node->core;
    Register writer = latest_write_over(core, id);
    if (writer == REGISTER_SINK)
        return unwritten_view(node, id);
    const VectorWrite *write = write_to(core, writer);
    Description instruction = describe_write(core, write);
    // Each field of a segment is a group of its own.
    RegisterSpan group = instruction.writes[0];
    group.count /= instruction.fields ? instruction.fields : 1;
    group.first = id - (id - writer) % group.count;
    Tag made = instruction.values.makes < VALUE_SUFFIX
                   ? instruction.values.makes
                   : node->shadow.sanitizer->plan->checks[write->instruction].makes;
    RegisterView view = view_in_group(core, id, writer, group, type_is_real(tag_type(made)),
                                      instruction.reach == REACH_FIRST ? 1 : write->length);
    view.is_masked =
        instruction.reach == REACH_ACTIVE && write_to(core, REGISTER_V0)->order < write->order;
    return view;
}

static ItemType unpacked_type(const Node *node, Register id) {
    if (register_is_f(id) && image_isa(node->core.image)->boxes_floats)
        return core_scalar(&node->core, id) >> 32 == UINT32_MAX ? ITEM_FLOAT : ITEM_DOUBLE;
    return (ItemType)shadow_type(&node->shadow, id);
}

RegisterView register_view(const Node *node, Register id) {
    const Core *core = &node->core;
    bool is_packed = register_is_packed(core->image, id);
    if (is_packed && id != REGISTER_VM)
        return packed_view(node, id);
    RegisterView view = {is_packed ? ITEM_BIT : unpacked_type(node, id),
                         .capacity = 1,
                         .length = 1,
                         .group = id,
                         .registers = 1,
                         .is_written = true,
                         .is_masked = register_is_v(id)};
    if (register_has_elements(id)) {
        view.capacity = image_longest_vector(core->image, core->mvl);
        view.length = core_length(core);
    }
    return view;
}

RegisterView register_view_as(const Node *node, Register id, ItemType type) {
    RegisterView view = register_view(node, id);
    unsigned from = item_bits(view.type);
    unsigned to = item_bits(type);
    view.type = type;
    if (from == to || !register_is_packed(node->core.image, id))
        return view;
    view.capacity = view.capacity * from / to;
    view.offset = view.offset * from / to;
    view.length = (view.length * from + to - 1) / to;
    view.is_masked = false;
    return view;
}

bool view_is_active(const Core *core, RegisterView view, uint64_t element) {
    return element < view.length &&
           (!view.is_masked || mask_has(core_mask(core), view.offset + element));
}

static Register holder_of(Register id) {
    return id == REGISTER_VM ? REGISTER_V0 : id;
}

uint64_t packed_position(const Core *core, Register id, unsigned bits, uint64_t element) {
    return (uint64_t)(holder_of(id) - REGISTER_V0) * bits_in_register(core) + element * bits;
}

uint32_t register_room(const Core *core, Register id, ItemType type) {
    if (!register_is_packed(core->image, id))
        return register_has_elements(id) ? core->mvl : 1;
    return (id == REGISTER_VM ? 1 : REGISTER_VM - id) * bits_in_register(core) / item_bits(type);
}

uint64_t register_read(const Core *core, Register id, ItemType type, uint32_t element) {
    if (!register_is_packed(core->image, id))
        return item_widened(type, core->set->read(core, id, item_handled_as(type), element));
    uint32_t at = element * item_bits(type);
    uint64_t word = core->set->read(core, holder_of(id), TYPE_INT64, at / WORD_BITS);
    return item_widened(type, word >> at % WORD_BITS);
}

static void write_packed(Core *core, Register id, ItemType type, uint32_t element, uint64_t bits) {
    uint32_t at = element * item_bits(type);
    uint64_t field = mask_first(item_bits(type)) << at % WORD_BITS;
    uint64_t word = core->set->read(core, id, TYPE_INT64, at / WORD_BITS);
    word = (word & ~field) | (bits << at % WORD_BITS & field);
    core->set->write(core, id, TYPE_INT64, at / WORD_BITS, &word, 1);
}

void register_write(Node *node, Register id, ItemType type, uint32_t first, const uint64_t *bits,
                    uint32_t count) {
    Core *core = &node->core;
    // What a user sets is no mistake of the program's, so the sanitizer forgets the old value.
    shadow_receive(&node->shadow, id,
                   register_is_r(id) || type > ITEM_INT64 ? TAG_INTEGER : (Tag)type);
    if (!register_is_packed(core->image, id)) {
        core->set->write(core, id, item_handled_as(type), first, bits, count);
        return;
    }
    for (uint32_t i = 0; i < count; i++)
        write_packed(core, holder_of(id), type, first + i, bits[i]);
}
