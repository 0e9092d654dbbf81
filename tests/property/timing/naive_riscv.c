// Every item lists its own bits, from the instruction's row, and every bit has its own times.
#include "isa/riscv/groups.h"
#include "tests/property/timing/naive_model.h"

static uint32_t register_bits(const Model *model) {
    return (uint32_t)model->settings->mvl * 64;
}

static void name_registers(const Model *model, Register *list, Bits bits) {
    for (uint32_t bit = bits.first; bit < bits.first + bits.count; bit += register_bits(model))
        name_register(list, (Register)(REGISTER_V0 + bit / register_bits(model)));
}

// Nothing, if the operand has no such element.
static Bits element_of(const Model *model, RvGroup group, int64_t element) {
    bool exists =
        element >= 0 && element * group.bits < (int64_t)group.count * register_bits(model);
    return exists ? (Bits){group.first * register_bits(model) + (uint32_t)element * group.bits,
                           group.bits}
                  : (Bits){0};
}

static bool is_spelt(const Instruction *instruction, const char *part) {
    return strstr(riscv_row(instruction)->syntax.spelling, part);
}

static bool reads_anywhere(const Instruction *instruction) {
    return is_spelt(instruction, "gather") || is_spelt(instruction, "slideup.vx") ||
           is_spelt(instruction, "slidedown.vx");
}

static int64_t slide_of(const Instruction *instruction) {
    if (!is_spelt(instruction, "slide"))
        return 0;
    int64_t distance = is_spelt(instruction, "slide1") ? 1 : instruction->a;
    return is_spelt(instruction, "up") ? -distance : distance;
}

static ItemBits bits_of_item(const Model *model, const RvGroups *groups, uint32_t item,
                             bool is_first) {
    const Timed *now = model->now;
    const Instruction *instruction = &now->executed->instruction;
    uint32_t element = item / groups->fields;
    RvGroup data = groups->vd;
    data.count /= groups->fields;
    data.first += item % groups->fields * data.count;
    ItemBits bits = {0};
    if (!reads_anywhere(instruction))
        bits.read[0] = element_of(model, groups->vs2, element + slide_of(instruction));
    else if (is_first)
        bits.read[0] = (Bits){groups->vs2.first * register_bits(model),
                              groups->vs2.count * register_bits(model)};
    if (!now->reduces || is_first) {
        bits.read[1] = element_of(model, groups->vs1, now->reduces ? 0 : element);
        *(now->unit_class == CLASS_STORE ? &bits.read[2] : &bits.written) =
            element_of(model, data, now->reduces ? 0 : element);
    }
    if (groups->traits & READS_VD)
        bits.read[2] = bits.written;
    if (groups->reads_v0)
        bits.read[3] = (Bits){element, 1};
    return bits;
}

static void list_items(const Model *model, const RvGroups *groups) {
    Timed *now = model->now;
    const Executed *executed = now->executed;
    bool is_unit_stride =
        !groups->vs2.count && riscv_row(&executed->instruction)->shape != RV_STRIDED;
    for (uint32_t item = 0; item < executed->length * groups->fields; item++) {
        if (now->skips && !executed->active[item / groups->fields])
            continue;
        ItemBits *bits = &model->items[now->count];
        *bits = bits_of_item(model, groups, item, !now->count);
        for (size_t i = 0; i < MOST_PARTS; i++)
            name_registers(model, now->reads, bits->read[i]);
        name_registers(model, now->writes, bits->written);
        now->places->follows_on[now->count] = is_unit_stride || item % groups->fields;
        now->places->elements[now->count++] = item;
    }
}

static void describe_vector(const Model *model) {
    Timed *now = model->now;
    const Instruction *instruction = &now->executed->instruction;
    RvGroups groups = riscv_groups(instruction, now->executed->mode);
    now->reduces = is_spelt(instruction, "red");
    now->is_ordered = is_spelt(instruction, "redosum");
    now->comes_at_end = now->reduces || is_spelt(instruction, "compress");
    now->mask = REGISTER_V0;
    bool replaces_mask = groups.vd.count && !groups.vd.first && now->unit_class != CLASS_STORE;
    now->skips = model->settings->masked_elements == MASKED_SKIPPED && now->executed->length &&
                 groups.reads_v0 && riscv_takes(&riscv_row(instruction)->syntax, ARG_MASK) &&
                 !replaces_mask;
    now->width = (uint32_t)(model->settings->lanes * 64 /
                            later(groups.vd.bits, later(groups.vs1.bits, groups.vs2.bits)));
    for (size_t i = 0; reads_anywhere(instruction) && i < groups.vs2.count; i++)
        now->needs_whole[REGISTER_V0 + groups.vs2.first + i] = true;
    if (groups.vd.width != WIDTH_WHOLE)
        name_register(now->reads, REGISTER_VLR);
    list_items(model, &groups);
}

void describe_packed(const Model *model, const Image *image) {
    Timed *now = model->now;
    Description described = image_describe(image, now->executed->index);
    now->unit_class = described.unit_class;
    now->counts_flops = described.counts_flops;
    for (size_t i = 0; i <= READ_STORED; i++)
        if (!register_is_v(described.reads[i].first))
            name_register(now->reads, described.reads[i].first);
    for (size_t i = 0; i < MOST_WRITES; i++)
        if (!register_is_v(described.writes[i].first))
            name_register(now->writes, described.writes[i].first);
    if (described.is_vector)
        describe_vector(model);
    else
        name_register(now->reads, described.reads[READ_LENGTH].first);
}

static bool all_by(const int64_t *times, Bits bits, int64_t cycle) {
    for (uint32_t i = 0; i < bits.count; i++)
        if (times[bits.first + i] > cycle)
            return false;
    return true;
}

bool bits_exist(const Model *model, uint32_t place, int64_t cycle) {
    for (size_t i = 0; i < MOST_PARTS; i++)
        if (!all_by(model->bit_written, model->items[place].read[i], cycle))
            return false;
    return true;
}

bool bits_are_in_use(const Model *model, uint32_t place, int64_t cycle) {
    return !all_by(model->bit_used, model->items[place].written, cycle);
}

static void raise_bits(int64_t *times, Bits bits, int64_t cycle) {
    for (uint32_t i = 0; i < bits.count; i++)
        times[bits.first + i] = later(times[bits.first + i], cycle);
}

void note_bits(const Model *model, const int64_t *issues, const int64_t *results) {
    const Timed *now = model->now;
    for (uint32_t place = 0; place < now->count; place++) {
        const ItemBits *bits = &model->items[place];
        for (size_t i = 0; i < MOST_PARTS; i++)
            raise_bits(model->bit_used, bits->read[i], issues[place]);
        int64_t result = now->comes_at_end ? now->times.last_result : results[place];
        raise_bits(model->bit_used, bits->written, result);
        raise_bits(model->bit_written, bits->written, result);
    }
    if (reads_anywhere(&now->executed->instruction))
        raise_bits(model->bit_used, model->items[0].read[0], now->times.last_issue);
}
