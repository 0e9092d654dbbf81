#include "emu/timing/footprint.h"

#include "emu/timing/itemised.h"

// One field of an operand, or all of an operand that has no fields.
typedef struct {
    RegisterSpan span;
    uint32_t register_bits;
    bool is_written;
    bool is_field;
    uint32_t field;
    int32_t slide;
} Operand;

static uint32_t lesser(uint32_t a, uint32_t b) {
    return a < b ? a : b;
}

// Deals the items from `from` on to groups, after the `dealt` that came before.
static void add_slices(Footprint *footprint, uint32_t from, uint32_t to, uint32_t *dealt) {
    uint32_t group = *dealt / footprint->items_per_group;
    uint32_t room = footprint->items_per_group - *dealt % footprint->items_per_group;
    *dealt += to - from;
    for (; from < to; group++, room = footprint->items_per_group) {
        uint32_t end = lesser(to, from + room);
        array_push(&footprint->slices, (Slice){from, end, group});
        from = end;
    }
    footprint->groups = group;
}

static void find_slices(Footprint *footprint, const TimedInstruction *instruction,
                        const Effect *effect) {
    uint32_t dealt = 0;
    for (uint32_t from = 0, to = 0; from < effect->length; from = to + 1) {
        to = instruction->skips ? from : effect->length;
        while (to < effect->length && works_on(instruction, effect, to))
            to++;
        if (to > from)
            add_slices(footprint, from * footprint->fields, to * footprint->fields, &dealt);
    }
}

static void open_track(Footprint *footprint, Register id, bool is_written) {
    array_push(&footprint->tracks, (Track){id, is_written, .first = footprint->pieces.count});
    Register *listed = is_written ? footprint->writes : footprint->reads;
    size_t *count = is_written ? &footprint->write_count : &footprint->read_count;
    if (!memchr(listed, id, *count))
        listed[(*count)++] = id;
}

static void add_piece(Footprint *footprint, Piece piece) {
    array_push(&footprint->pieces, piece);
    array_last(&footprint->tracks)->count++;
}

// The bits that a slice uses, counted from the operand's first register.
ALWAYS_INLINE Piece bits_of(const Operand *operand, Slice slice, uint32_t fields) {
    int64_t from = slice.from;
    int64_t to = slice.to;
    if (fields > 1) {
        from = (operand->is_field ? slice.from + fields - 1 - operand->field : slice.from) / fields;
        to = (slice.to + fields - 1 - operand->field) / fields;
    }
    return (Piece){(uint32_t)later(from + operand->slide, 0) * operand->span.bits,
                   (uint32_t)later(to + operand->slide, 0) * operand->span.bits, slice.group};
}

static void add_operand(Footprint *footprint, const Operand *operand) {
    const Slice *slices = footprint->slices.items;
    size_t first = 0;
    for (uint32_t place = 0; place < operand->span.count; place++) {
        uint32_t low = place * operand->register_bits;
        uint32_t high = low + operand->register_bits;
        bool is_open = false;
        for (size_t i = first; i < footprint->slices.count; i++) {
            Piece piece = bits_of(operand, slices[i], footprint->fields);
            if (piece.from >= high)
                break;
            first = piece.to <= high ? i + 1 : first;
            if (piece.to <= low || piece.to == piece.from)
                continue;
            if (!is_open)
                open_track(footprint, (Register)(operand->span.first + place), operand->is_written);
            is_open = true;
            add_piece(footprint, (Piece){piece.from > low ? piece.from - low : 0,
                                         lesser(piece.to, high) - low, piece.group});
        }
    }
}

static void add_fields(Footprint *footprint, Operand operand) {
    operand.is_field = true;
    operand.span.count /= footprint->fields;
    for (; operand.field < footprint->fields; operand.field++) {
        add_operand(footprint, &operand);
        operand.span.first += operand.span.count;
    }
}

static void add_first_element(Footprint *footprint, const Operand *operand) {
    open_track(footprint, operand->span.first, operand->is_written);
    add_piece(footprint, (Piece){0, operand->span.bits, 0});
}

static void add_anywhere(Footprint *footprint, const Operand *operand) {
    for (uint32_t place = 0; place < operand->span.count; place++) {
        Register id = (Register)(operand->span.first + place);
        open_track(footprint, id, false);
        array_last(&footprint->tracks)->is_anywhere = true;
        add_piece(footprint, (Piece){0, operand->register_bits, 0});
        footprint->read_anywhere |= 1U << (id - REGISTER_V0);
    }
}

static Operand operand_in(RegisterSpan span, const Settings *settings) {
    span.bits = span.bits ? span.bits : LANE_BITS;
    return (Operand){span, (uint32_t)settings->mvl * LANE_BITS};
}

static void add_source(Footprint *footprint, const Description *described, size_t place,
                       const Settings *settings) {
    Operand operand = operand_in(described->reads[place], settings);
    operand.slide = place == READ_A ? described->slide : 0;
    if (place == READ_A && described->reads_anywhere)
        add_anywhere(footprint, &operand);
    else if (place == READ_B && described->reduction)
        add_first_element(footprint, &operand);
    else if (place == READ_STORED)
        add_fields(footprint, operand);
    else
        add_operand(footprint, &operand);
}

void footprint_find(Footprint *footprint, const Description *described,
                    const TimedInstruction *instruction, const Effect *effect,
                    const Settings *settings) {
    footprint->slices.count = footprint->pieces.count = footprint->tracks.count = 0;
    footprint->read_count = footprint->write_count = footprint->read_anywhere = 0;
    footprint->fields = described->fields ? described->fields : 1;
    footprint->items_per_group = (uint32_t)settings->lanes * (LANE_BITS / item_bits_of(described));
    find_slices(footprint, instruction, effect);
    for (size_t place = 0; place < MOST_READS; place++)
        if (described->reads[place].count && register_is_v(described->reads[place].first))
            add_source(footprint, described, place, settings);
    // A transfer has steps that write nothing.
    if (!register_is_v(described->written) ||
        (described->service && !register_is_v(instruction->written)))
        return;
    Operand result = operand_in(described->writes[0], settings);
    result.is_written = true;
    if (described->reduction)
        add_first_element(footprint, &result);
    else
        add_fields(footprint, result);
    if (instruction_writes(described, REGISTER_VLR))
        footprint->writes[footprint->write_count++] = REGISTER_VLR;
}

void footprint_hold(Footprint *footprint, Holder *holder) {
    footprint->slices.count = footprint->pieces.count = footprint->tracks.count = 0;
    hold_array(holder, &footprint->slices);
    hold_array(holder, &footprint->pieces);
    hold_array(holder, &footprint->tracks);
}
