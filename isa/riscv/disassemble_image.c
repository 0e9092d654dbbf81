// An image as source that puts the same bytes and labels at the same addresses.
#include "isa/riscv/riscv.h"

#include "isa/riscv/code.h"
#include "isa/riscv/names.h"
#include "isa/support/names.h"
#include "isa/support/text.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>

enum { ITEMS_IN_A_LINE = 8 };

typedef struct {
    Image image;               // a view of the real one, with names that can share a file
    ARRAY(ImageSymbol) labels; // of both kinds, by address
    size_t next_label, next_segment;
    const ImageSymbol *array; // the latest label of data
    Buffer *out;
} Writer;

static bool is_plain(const char *name) {
    for (const char *at = name; *at; at++)
        if (!isalnum((unsigned char)*at) && !(*at & 0x80) && !strchr("_$", *at) &&
            (*at != '.' || !at[1]))
            return false;
    const char *first = name + strspn(name, ".");
    return *first && !isdigit((unsigned char)*first) && text_is_utf8(name, strlen(name));
}

static int by_address(const void *left, const void *right) {
    const ImageSymbol *a = left;
    const ImageSymbol *b = right;
    return a->address != b->address ? ORDER_OF(a->address, b->address) : strcmp(a->name, b->name);
}

// Files may each have a label of one name, and `_start` or `main` may only be the entry.
static void choose_names(Writer *writer, const Image *image, Arena *arena) {
    uint64_t entry = riscv_code_address(image, image->entry);
    const ImageSymbol *start = image_find_symbol(image, "_start");
    bool is_named = false;
    NameTable taken = {.heeds_case = true};
    array_each (symbol, &image->symbols) {
        ImageSymbol label = *symbol;
        bool is_start = strcmp(label.name, "_start") == 0;
        bool enters =
            is_start || (strcmp(label.name, "main") == 0 && !(start && start->address == entry));
        bool is_kept = is_plain(label.name) && (!enters || label.address == entry) &&
                       !names_find(&taken, label.name);
        is_named |= is_kept && enters;
        if (is_kept)
            names_set(&taken, label.name, symbol);
        else
            label.name = arena_printf(arena, "%s$%zu", is_plain(label.name) ? label.name : "label",
                                      writer->labels.count);
        arena_push(arena, &writer->image.symbols, label);
        arena_push(arena, &writer->labels, label);
    }
    if (!is_named && image->entry)
        arena_push(arena, &writer->labels, (ImageSymbol){"_start", SYMBOL_CODE, .address = entry});
    array_sort(&writer->labels, by_address);
    names_free(&taken);
}

// Returns the address of the next label, or `end`.
static uint64_t write_labels(Writer *writer, uint64_t address, uint64_t end, bool is_code) {
    for (; writer->next_label < writer->labels.count; writer->next_label++) {
        const ImageSymbol *label = &writer->labels.items[writer->next_label];
        if (label->address > address)
            return label->address < end ? label->address : end;
        if (address == end && is_code != (label->kind == SYMBOL_CODE))
            break;
        if (label->address < address || (!is_code && label->kind == SYMBOL_CODE))
            buffer_printf(writer->out, ".set %s, 0x%" PRIx64 "\n", label->name, label->address);
        else
            buffer_printf(writer->out, "%s:\n", label->name);
        if (label->kind == SYMBOL_DATA && label->size) {
            buffer_printf(writer->out, "    .size %s, %" PRIu32 "\n", label->name, label->size);
            writer->array = label;
        }
    }
    return end;
}

static double real_at(const char *bytes, size_t size) {
    uint64_t bits = 0;
    memcpy(&bits, bytes, size);
    return size == 8 ? as_double(bits) : as_float(bits);
}

static void write_items(const char *bytes, size_t count, size_t size, bool is_real, Buffer *out) {
    // Only bits can say which NaN it is.
    for (size_t i = 0; i < count; i++)
        is_real = is_real && size >= 4 && !isnan(real_at(bytes + i * size, size));
    buffer_printf(out, "    %s", data_directive(size, is_real));
    for (size_t i = 0; i < count; i++, bytes += size) {
        uint64_t bits = 0;
        memcpy(&bits, bytes, size);
        buffer_add(out, i ? ", " : " ");
        if (is_real)
            text_add_double(out, real_at(bytes, size));
        else
            buffer_printf(out, bits < 256 ? "%" PRIu64 : "0x%" PRIx64, bits);
    }
    buffer_add_char(out, '\n');
}

static bool is_in_array(const Writer *writer, uint64_t address) {
    return writer->array && address < writer->array->address + writer->array->size;
}

// Writes one line of the bytes before `end`, and returns how many it took.
static uint64_t write_data(Writer *writer, uint64_t address, uint64_t end) {
    const Segment *segment = image_segment_from(&writer->image, address, &writer->next_segment);
    if (!segment || segment->address > address) {
        uint64_t size = (segment && segment->address < end ? segment->address : end) - address;
        buffer_printf(writer->out, "    .zero %" PRIu64 "\n", size);
        return size;
    }
    uint64_t stored_end = segment->address + segment->bytes.length;
    uint64_t room = (stored_end < end ? stored_end : end) - address;
    size_t size = is_in_array(writer, address) ? writer->array->item_size : 1;
    size = size <= room && (size == 2 || size == 4 || size == 8) ? size : 1;
    size_t count = room / size < ITEMS_IN_A_LINE ? (size_t)(room / size) : ITEMS_IN_A_LINE;
    write_items(segment->bytes.data + (address - segment->address), count, size,
                size > 1 && writer->array->is_real, writer->out);
    return count * size;
}

static bool has_spelling(const Instruction *instruction) {
    const RvSyntax *syntax = &riscv_row(instruction)->syntax;
    bool rounds = riscv_takes(syntax, ARG_ROUNDING) || riscv_takes(syntax, ARG_IDLE_ROUNDING);
    return instruction->opcode != RV_illegal &&
           !(riscv_has_target(instruction) && instruction->constant == NO_TARGET) &&
           (!rounds || *riscv_rounding_names[riscv_operand_value(ARG_ROUNDING, instruction->word)]);
}

static void write_range(Writer *writer, uint64_t address, uint64_t end, bool is_code) {
    const Image *image = &writer->image;
    for (uint64_t stop; (stop = write_labels(writer, address, end, is_code)) > address;) {
        uint32_t index = 0;
        bool starts = is_code && riscv_code_index(image, address, &index);
        uint64_t next = is_code ? riscv_code_address(image, index + starts) : end;
        if (is_in_array(writer, address)) {
            next = writer->array->address + writer->array->size;
        } else if (starts && next <= stop && has_spelling(&image->code.items[index])) {
            buffer_add(writer->out, "    ");
            riscv_disassemble_exactly(image, index, writer->out);
            buffer_add_char(writer->out, '\n');
            address = next;
            continue;
        }
        address += write_data(writer, address, next < stop ? next : stop);
    }
}

// The data that lies between two addresses.
static void write_section(Writer *writer, uint64_t low, uint64_t high) {
    uint64_t begin = high;
    uint64_t end = low;
    array_each (label, &writer->labels)
        if (label->kind == SYMBOL_DATA && label->address >= low && label->address < high) {
            begin = label->address < begin ? label->address : begin;
            end = label->address + label->size > end ? label->address + label->size : end;
        }
    array_each (segment, &writer->image.segments) {
        uint64_t segment_end = segment->address + segment->bytes.length;
        if (segment->address < high && segment_end > low) {
            begin = segment->address < begin ? segment->address : begin;
            end = segment_end > end ? segment_end : end;
        }
    }
    if (begin == high)
        return;
    begin = begin < low ? low : begin;
    buffer_printf(writer->out, ".data 0x%" PRIx64 "\n", begin);
    write_range(writer, begin, end < high ? end : high, false);
}

void riscv_disassemble_image(const Image *image, Buffer *out) {
    Arena arena = {0};
    Writer writer = {*image, .out = out};
    memset(&writer.image.symbols, 0, sizeof writer.image.symbols);
    choose_names(&writer, image, &arena);
    uint64_t code_end = riscv_code_address(image, image->code.count);
    write_section(&writer, 0, image->code_address);
    // Without a word of its own, the source might be taken for another notation's.
    buffer_add(out, ".option norelax\n");
    if (image->code_address == CODE_ADDRESS)
        buffer_add(out, ".text\n");
    else
        buffer_printf(out, ".text 0x%" PRIx64 "\n", image->code_address);
    write_range(&writer, image->code_address, code_end, true);
    write_section(&writer, code_end, UINT64_MAX);
    arena_free(&arena);
}
