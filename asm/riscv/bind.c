// Puts each instruction's value in its word, and the words in the image.
#include "asm/riscv/riscv.h"

static bool evaluate_number(Assembler *as, const Expr *expression, Value *value) {
    return evaluate_integer(&as->expr, expression, INT64_MIN, INT64_MAX, "a number", value);
}

// A number that can be no address counts from the instruction, as clang and Venus have it.
bool riscv_distance(Assembler *as, const Piece *piece, Value *target, int64_t *distance) {
    if (!evaluate_number(as, piece->value, target))
        return false;
    bool is_offset = !target->label && target->integer < LOWEST_ADDRESS;
    *distance = (int64_t)((uint64_t)target->integer - (is_offset ? 0 : piece->address));
    return true;
}

static bool far_part(Assembler *as, const Expr *target, uint64_t auipc, Part part, Value *value) {
    if (!evaluate_number(as, target, value))
        return false;
    Integer distance = value->integer - auipc;
    if (distance + 0x800 < INT32_MIN || distance + 0x800 > INT32_MAX)
        return error_in(as, target, "this address is more than 2 GiB away");
    if (part == PART_FAR_HIGH)
        value->integer = (uint32_t)(distance + 0x800) >> 12;
    else
        value->integer = sign_extend((uint32_t)distance, 12);
    return true;
}

static int by_address(const void *a, const void *b) {
    return ORDER_OF(((const Piece *)a)->address, ((const Piece *)b)->address);
}

bool riscv_far_low(Assembler *as, const Expr *operation, Value *value) {
    const Riscv *own = riscv(as);
    if (!evaluate_number(as, operation->left, value))
        return false;
    const Piece *auipc =
        as->binding && own->pieces.count
            ? bsearch(&(Piece){.address = (uint32_t)value->integer}, own->pieces.items,
                      own->pieces.count, sizeof(Piece), by_address)
            : NULL;
    if (auipc && auipc->part == PART_FAR_HIGH)
        return far_part(as, auipc->value, auipc->address, PART_FAR_LOW, value);
    error_in(as, operation->left, "%%pcrel_lo takes the label of an auipc that has %%pcrel_hi");
    return hint(
        as, "write `1: auipc a0, %%pcrel_hi(x)` and `addi a0, a0, %%pcrel_lo(1b)`, or `la a0, x`");
}

static bool operand_value(Assembler *as, const Piece *piece, Value *value) {
    if (piece->part != PART_WHOLE)
        return far_part(as, piece->value, piece->address - (piece->part == PART_FAR_LOW ? 4 : 0),
                        piece->part, value);
    if (piece->operand != ARG_BRANCH && piece->operand != ARG_JUMP)
        return evaluate_number(as, piece->value, value);
    int64_t distance = 0;
    if (!riscv_distance(as, piece, value, &distance))
        return false;
    value->integer = distance;
    if (value->label && value->label->label.kind == SYMBOL_DATA)
        return error_in(as, piece->value, "'%s' is data, so control cannot go there",
                        span_text(as, piece->line, piece->value->span));
    return distance % 2 == 0 || error_in(as, piece->value, "no instruction is at an odd address");
}

static bool compress(Assembler *as, Piece *piece) {
    piece->word = riscv_compress(piece->short_form, piece->word);
    if (piece->word)
        return true;
    error_at(as, piece->line, piece->span, "%s cannot hold these operands",
             piece->short_form->spelling);
    return hint(as, "compressed forms have small constants, and most only x8 to x15; write %s",
                riscv_rows[piece->short_form->opcode].syntax.spelling);
}

static void bind_piece(Assembler *as, Piece *piece) {
    Value value = {0};
    if (piece->value) {
        riscv(as)->undeclared.may_be_array =
            piece->part != PART_WHOLE || riscv_relocation_of(piece->value);
        if (!operand_value(as, piece, &value) ||
            !riscv_check_range(as, piece->value, piece->operand, (int64_t)value.integer))
            return;
        piece->word |= riscv_place_operand(piece->operand, (int32_t)value.integer);
    }
    if (value.label && value.label->label.kind == SYMBOL_DATA)
        piece->anchor = (uint32_t)value.label->value.integer;
    if (!piece->short_form || compress(as, piece))
        store_bytes(as, piece->line, piece->address, &piece->word, piece->size);
}

static SourceLine source_of(Assembler *as, const Piece *piece) {
    const Line *line = piece->line->caller ? piece->line->caller : piece->line;
    SourceLine source = piece->is_generated || piece->is_data
                            ? (SourceLine){line->file, line->number}
                            : source_line_of(as, &(Statement){piece->line, piece->span});
    source.anchor = piece->anchor;
    source.is_built_in = piece->is_library;
    return source;
}

// Data among the instructions is decoded too, since it may be instructions.
static void decode(Assembler *as) {
    Image *image = &as->image;
    RvDecoder decoder;
    riscv_start_decoder(&decoder);
    image->code_address = CODE_ADDRESS;
    size_t next = 0;
    array_each (piece, &riscv(as)->pieces) {
        while (next < image->segments.count &&
               image->segments.items[next].address <= piece->address)
            next++;
        const Segment *segment = next ? &image->segments.items[next - 1] : NULL;
        if (segment && piece->address + piece->size <= segment->address + segment->bytes.length)
            riscv_add_code(image, &decoder, piece->address,
                           segment->bytes.data + (piece->address - segment->address), piece->size,
                           source_of(as, piece));
    }
    riscv_finish_code(image);
}

static bool is_in_order(const Riscv *own) {
    for (size_t i = 1; i < own->pieces.count; i++)
        if (own->pieces.items[i].address < own->pieces.items[i - 1].address)
            return false;
    return true;
}

void riscv_bind(Assembler *as) {
    Riscv *own = riscv(as);
    if (!is_in_order(own))
        array_sort(&own->pieces, by_address);
    as->binding = true;
    array_each (piece, &own->pieces)
        if (!piece->is_data)
            bind_piece(as, piece);
    own->undeclared.may_be_array = names_find(&own->section_names, ".got");
    finish_data(as, false);
    own->undeclared.may_be_array = false;
    if (!as->diagnostics.errors)
        decode(as);
}
