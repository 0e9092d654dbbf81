// Lays out the data section.
#include "asm/common/assembler.h"

#include "isa/support/limits.h"

// A longer run of zeros starts a new segment, so `.space` costs nothing in the image.
enum { LONGEST_STORED_GAP = 64 };

void open_data_label(Assembler *as, Symbol *symbol) {
    if (as->labels_have_data)
        as->open_labels.count = 0;
    as->labels_have_data = false;
    array_push(&as->open_labels, symbol);
}

void move_data_address(Assembler *as, uint64_t address) {
    as->open_labels.count = 0;
    as->replaced = NULL;
    as->data_address = address;
}

void align_data(Assembler *as, uint64_t alignment) {
    if (as->data_address % alignment == 0)
        return;
    as->data_address += alignment - as->data_address % alignment;
    if (!as->labels_have_data)
        array_each (label, &as->open_labels)
            if (!has_moved(*label))
                (*label)->value.integer = as->data_address;
}

static void declare(Image *image, Declaration data) {
    Declaration *last = image->declarations.count ? array_last(&image->declarations) : NULL;
    if (last && last->address + last->size == data.address && last->item_size == data.item_size &&
        last->is_real == data.is_real)
        last->size += data.size;
    else if (data.size)
        array_push(&image->declarations, data);
}

static void add_region(Assembler *as, Region region) {
    if (as->regions.count && array_last(&as->regions)->end == region.begin)
        array_last(&as->regions)->end = region.end;
    else if (region.begin < region.end)
        array_push(&as->regions, region);
}

static char *extend_segments(Image *image, uint64_t address, size_t size) {
    Segment *segment = image->segments.count ? array_last(&image->segments) : NULL;
    if (!segment || address != segment->address + segment->bytes.length) {
        array_push(&image->segments, (Segment){.address = (uint32_t)address});
        segment = array_last(&image->segments);
    }
    return buffer_extend(&segment->bytes, size);
}

void store_bytes(Assembler *as, const Line *line, uint64_t address, const void *bytes,
                 size_t size) {
    add_region(as, (Region){address, address + size, line});
    memcpy(extend_segments(&as->image, address, size), bytes, size);
}

// Claims the next `size` bytes for items of `item_size`, and extends the labels above them.
static bool claim(Assembler *as, const Statement *statement, Integer size, unsigned item_size,
                  bool is_real) {
    const Target *target = as->notation->target;
    if (!as->in_data && !target->add_data_to_code) {
        error_at(as, statement->line, statement->name_span, "%s belongs in the data section",
                 statement->name);
        as->has_data = true;
        return hint(as, "put .data above the data, and .text above the instructions");
    }
    align_data(as, item_size && target->aligns_items ? item_size : 1);
    uint64_t begin = current_address(as);
    if (begin + size > as->options->memory_bytes)
        return error_at(as, statement->line, statement->span,
                        "this data does not fit in memory, which has %llu bytes (memory_bytes)",
                        (unsigned long long)as->options->memory_bytes);
    if (!as->in_data)
        target->add_data_to_code(as, statement, (uint64_t)size);
    as->data_address = begin + (uint64_t)size;
    declare(&as->image,
            (Declaration){(uint32_t)begin, (uint32_t)size, (uint8_t)item_size, is_real});
    add_region(as, (Region){begin, as->data_address, statement->line});
    if (!as->labels_have_data && as->options->sandbox)
        share_out_labels(as, begin, !size);
    if (!as->labels_have_data)
        array_each (label, &as->open_labels) {
            (*label)->label.item_size = (uint8_t)item_size;
            (*label)->label.is_real = is_real;
        }
    // Stacked labels share the last one's size; finish_data copies it to the others.
    if (as->open_labels.count) {
        Symbol *last = *array_last(&as->open_labels);
        last->label.size = (uint32_t)(as->data_address - (uint64_t)last->value.integer);
        for (size_t i = 0; !as->labels_have_data && i + 1 < as->open_labels.count; i++)
            as->open_labels.items[i]->stacked_on = last;
    }
    as->labels_have_data = true;
    return true;
}

// The stored bytes behind the `size` just claimed, or NULL past the limit.
static char *store(Assembler *as, const Statement *statement, size_t size) {
    as->initialised_bytes += size;
    if (as->initialised_bytes > LIMIT_INITIALISED_BYTES) {
        stop_at_limit(as, statement->line, "too many bytes of data have values",
                      LIMIT_INITIALISED_BYTES);
        return NULL;
    }
    return extend_segments(&as->image, as->data_address - size, size);
}

static void add_items(Assembler *as, const Statement *statement, const Expr *expression,
                      Integer count, unsigned size, bool is_real) {
    if (!claim(as, statement, count * size, size, is_real) || !count)
        return;
    const char *bytes = store(as, statement, (size_t)count * size);
    if (bytes)
        array_push(&as->data_items,
                   (DataItem){expression, (uint32_t)as->image.segments.count - 1,
                              (uint32_t)(bytes - array_last(&as->image.segments)->bytes.data),
                              (uint32_t)count, (uint8_t)size, is_real});
}

static void add_string(Assembler *as, const Statement *statement, const Expr *string,
                       bool terminated) {
    size_t size = string->length + terminated;
    char *bytes = claim(as, statement, size, 1, false) && size ? store(as, statement, size) : NULL;
    if (bytes)
        memcpy(bytes, string->text, string->length);
}

static bool is_before_colon(const Expr *item) {
    const char *rest = item->line->text + item->span.end;
    return item->next && rest[strspn(rest, " \t")] == ':';
}

// `7:3` is three sevens. The tokenizer has made two operands of it.
static void add_list(Assembler *as, const Statement *statement, unsigned size, bool is_real) {
    for (const Expr *item = statement->operands; item; item = item->next) {
        const Expr *value = item;
        int64_t count = 1;
        item = is_before_colon(value) ? value->next : value;
        if (item != value && (is_before_colon(item) || value->kind == EXPR_STRING))
            error_in(as, item, "a repeated item is one number, a colon and a count");
        else if (value->kind == EXPR_STRING && size == 1)
            add_string(as, statement, value, false);
        else if (item == value || evaluate_now(as, item, 0, INT64_MAX, "a count", &count))
            add_items(as, statement, value, count, size, is_real);
    }
}

void emit_integers(Assembler *as, const Statement *statement, int size) {
    add_list(as, statement, size ? (unsigned)size : as->word_bytes, false);
}

void emit_reals(Assembler *as, const Statement *statement, int size) {
    add_list(as, statement, (unsigned)size, true);
}

void emit_strings(Assembler *as, const Statement *statement, int terminated) {
    for (const Expr *item = statement->operands; item; item = item->next)
        if (item->kind == EXPR_STRING)
            add_string(as, statement, item, terminated);
        else
            error_in(as, item, "expected a string in double quotes");
}

void emit_space(Assembler *as, const Statement *statement, int unused) {
    (void)unused;
    const Expr *operand = statement->operands;
    int64_t size = 0;
    if (!evaluate_now(as, operand, 0, INT64_MAX, "a size", &size))
        return;
    ElementType type = TYPE_DOUBLE;
    if (operand->next && operand->next->kind == EXPR_STRING &&
        type_from_name(operand->next->text, &type))
        claim(as, statement, size, type_size(type), type_is_real(type));
    else if (operand->next)
        add_items(as, statement, operand->next, size, 1, false);
    else
        claim(as, statement, size, 0, false);
}

void emit_fill(Assembler *as, const Statement *statement, int unused) {
    (void)unused;
    const Expr *size_operand = statement->operands->next;
    const Expr *value = size_operand ? size_operand->next : NULL;
    int64_t count = 0;
    int64_t size = 1;
    if (size_operand && size_operand->kind == EXPR_REAL)
        size = 0;
    else if (size_operand && !evaluate_now(as, size_operand, INT64_MIN, INT64_MAX, "a size", &size))
        return;
    bool is_real = value && is_real_now(as, value);
    if (size_operand && size != 8 && size != 4 && (is_real || (size != 2 && size != 1))) {
        error_in(as, size_operand, "an item has %s bytes", is_real ? "4 or 8" : "1, 2, 4 or 8");
        hint(as, "the order is `.fill count, size, value`, as in `.fill 64, 8, 1.0`");
    } else if (!evaluate_now(as, statement->operands, 0, INT64_MAX, "a count", &count)) {
        return;
    } else if (value) {
        add_items(as, statement, value, count, (unsigned)size, is_real);
    } else {
        claim(as, statement, (Integer)count * size, 0, false);
    }
}

// Bytes and halves have no one reading.
static void write_item(Assembler *as, const DataItem *item, bool words_are_signed) {
    static const char *const names[] = {
        [1] = "a byte", [2] = "16 bits", [4] = "32 bits", [8] = "64 bits"};
    Value value;
    uint64_t bits = 0;
    Integer span = (Integer)1 << (8 * item->size);
    if (item->is_real)
        evaluate_element(&as->expr, item->expression, item->size == 8 ? TYPE_DOUBLE : TYPE_FLOAT,
                         &value, &bits);
    else if (evaluate_integer(&as->expr, item->expression, -span / 2, span - 1, names[item->size],
                              &value) &&
             (item->size < (words_are_signed ? 4 : 8) ||
              check_signed(&as->expr, item->expression, &value, (int64_t)(span / 2 - 1))))
        bits = (uint64_t)value.integer;
    char *bytes = as->image.segments.items[item->segment].bytes.data + item->offset;
    for (size_t i = 0; i < item->count; i++)
        memcpy(bytes + i * item->size, &bits, item->size);
}

static int by_begin(const void *a, const void *b) {
    return ORDER_OF(((const Region *)a)->begin, ((const Region *)b)->begin);
}

static int by_address(const void *a, const void *b) {
    return ORDER_OF(((const Segment *)a)->address, ((const Segment *)b)->address);
}

static bool regions_overlap(Assembler *as) {
    array_sort(&as->regions, by_begin);
    bool overlap = false;
    for (size_t i = 1; i < as->regions.count; i++) {
        const Region *low = &as->regions.items[i - 1];
        const Region *high = &as->regions.items[i];
        if (high->begin >= low->end)
            continue;
        overlap = true;
        const Line *later = (low->line->order > high->line->order ? low : high)->line;
        const Line *earlier = later == low->line ? high->line : low->line;
        error_at(as, later, (Span){0},
                 "the data from here on overlaps, at 0x%llx, the data from line %u on",
                 (unsigned long long)high->begin, earlier->number);
    }
    return overlap;
}

// Stored zeros would hide the values of an input that lies in the gap.
static bool can_store_gap(const Image *image, uint64_t begin, uint64_t end) {
    if (end - begin > LONGEST_STORED_GAP)
        return false;
    array_each (input, &image->inputs)
        if (begin < end && input->target == REGISTER_SINK && input->address < end + input->before &&
            begin < (uint64_t)input->address + input->size)
            return false;
    return true;
}

static void merge_segments(Image *image) {
    array_sort(&image->segments, by_address);
    size_t kept = 0;
    for (size_t i = 0; i < image->segments.count; i++) {
        Segment *segment = &image->segments.items[i];
        Segment *last = kept ? &image->segments.items[kept - 1] : NULL;
        if (!last || !can_store_gap(image, last->address + last->bytes.length, segment->address)) {
            image->segments.items[kept++] = *segment;
            continue;
        }
        size_t offset = segment->address - last->address;
        buffer_extend(&last->bytes, offset + segment->bytes.length - last->bytes.length);
        memcpy(last->bytes.data + offset, segment->bytes.data, segment->bytes.length);
        buffer_free(&segment->bytes);
    }
    image->segments.count = kept;
}

void finish_data(Assembler *as, bool words_are_signed) {
    array_each (item, &as->data_items)
        write_item(as, item, words_are_signed);
    array_each (symbol, &as->defined)
        if ((*symbol)->stacked_on)
            (*symbol)->label.size = (*symbol)->stacked_on->label.size;
    if (!regions_overlap(as))
        merge_segments(&as->image);
}
