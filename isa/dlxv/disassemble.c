#include "isa/dlxv/disassemble.h"

#include "isa/interconnection.h"

#include <inttypes.h>

enum { MNEMONIC_WIDTH = 8, ITEMS_PER_LINE = 8 };

static void add_mnemonic(const Instruction *instruction, Buffer *out) {
    const InstructionInfo *info = instruction_info(instruction);
    size_t length = strcspn(info->spellings, " *");
    buffer_append(out, info->spellings, length);
    if (info->spellings[length] == '*')
        buffer_add(out, instruction->source == SOURCE_V ? "V"
                        : instruction->reversed         ? "SV"
                                                        : "VS");
    if (instruction->type != info_default_type(info))
        buffer_printf(out, ".%c", type_suffix(instruction->type));
}

static void add_constant(const Image *image, const Instruction *instruction, Buffer *out) {
    uint64_t address = (uint64_t)instruction->constant;
    const ImageSymbol *symbol =
        instruction->labelled ? image_symbol_at(image, SYMBOL_DATA, address) : NULL;
    if (!symbol)
        buffer_printf(out, "%" PRId64, instruction->constant);
    else if (symbol->address == address)
        buffer_add(out, symbol->name);
    else
        buffer_printf(out, "%s+%" PRId64, symbol->name, (int64_t)(address - symbol->address));
}

static void add_target(const Image *image, int64_t index, Buffer *out) {
    uint64_t address = image->code_address + (uint64_t)index * CODE_STEP;
    const ImageSymbol *symbol = image_symbol_at(image, SYMBOL_CODE, address);
    if (symbol && symbol->address == address)
        buffer_add(out, symbol->name);
    else
        buffer_printf(out, "0x%" PRIx64, address);
}

static void add_address(const Image *image, const Instruction *instruction, Buffer *out) {
    bool has_offset = instruction->constant || instruction->labelled || !instruction->a ||
                      !instruction_is_vector(instruction);
    if (has_offset)
        add_constant(image, instruction, out);
    if (instruction->a)
        buffer_printf(out, has_offset ? "(%s)" : "%s", register_name(instruction->a));
}

static void add_operand(const Image *image, const Instruction *instruction, OperandKind kind,
                        Buffer *out) {
    static const char source_letter[] = "RFV";
    Instruction fields = *instruction;
    const uint8_t *number = operand_field(&fields, kind);
    if (kind == OPERAND_ADDRESS) {
        add_address(image, instruction, out);
    } else if (kind == OPERAND_FUNCTION) {
        interconnection_print((Interconnection)instruction->constant, out);
    } else if (kind == OPERAND_TARGET) {
        add_target(image, instruction->constant, out);
    } else if (kind == OPERAND_SETS_VLR || kind == OPERAND_READS_VLR) {
        buffer_add(out, "VLR");
    } else if (kind == OPERAND_SETS_VM || kind == OPERAND_READS_VM) {
        buffer_add(out, "VM");
    } else if (number && operand_file(kind) != REGISTER_SINK) {
        buffer_add(out, register_name((Register)(operand_file(kind) + *number)));
    } else if (number && instruction->source != SOURCE_CONSTANT) {
        buffer_printf(out, "%c%d", source_letter[instruction->source], *number);
    } else {
        ElementType type = kind == OPERAND_DOUBLE  ? TYPE_DOUBLE
                           : kind == OPERAND_FLOAT ? TYPE_FLOAT
                           : kind == OPERAND_ANY_B ? instruction->type
                                                   : TYPE_INT64;
        buffer_add_char(out, '#');
        if (type_is_real(type))
            element_print(out, type, (uint64_t)instruction->constant);
        else if (kind == OPERAND_RB_INT && instruction->constant > INT32_MAX)
            buffer_printf(out, "0x%" PRIx64, (uint64_t)instruction->constant);
        else
            add_constant(image, instruction, out);
    }
}

void disassemble_instruction(const Image *image, const Instruction *instruction, Buffer *out) {
    size_t start = out->length;
    add_mnemonic(instruction, out);
    size_t width = out->length - start;
    for (size_t i = 0; i < info_operand_count(instruction_info(instruction)); i++) {
        OperandKind kind = instruction_info(instruction)->operands[i];
        if (instruction->reversed && kind != OPERAND_VD)
            kind = kind == OPERAND_VA ? OPERAND_ANY_B : OPERAND_VA;
        if (i)
            buffer_add_char(out, ',');
        else
            buffer_repeat(out, ' ', width < MNEMONIC_WIDTH ? MNEMONIC_WIDTH - width : 1);
        add_operand(image, instruction, kind, out);
    }
}

// Walks the data section from low to high addresses.
typedef struct {
    const Image *image;
    Buffer *out;
    uint64_t address;
    size_t segment; // the first that does not end at or below `address`
} DataWriter;

static void write_items(DataWriter *writer, const Segment *segment, uint64_t end,
                        const ImageSymbol *symbol) {
    size_t size = symbol && symbol->item_size ? symbol->item_size : 1;
    if (writer->address % size || end - writer->address < size)
        size = 1;
    size_t count = (end - writer->address) / size;
    count = count < ITEMS_PER_LINE ? count : ITEMS_PER_LINE;
    ElementType real_type = size == 8 ? TYPE_DOUBLE : TYPE_FLOAT;
    bool real = symbol && symbol->is_real && size > 1;
    uint64_t items[ITEMS_PER_LINE] = {0};
    for (size_t i = 0; i < count; i++, writer->address += size) {
        memcpy(&items[i], segment->bytes.data + (writer->address - segment->address), size);
        // A NaN's payload has no spelling as a real number.
        uint64_t exact =
            size == 8 ? double_bits(as_double(items[i])) : (uint32_t)float_bits(as_float(items[i]));
        real = real && exact == items[i];
    }
    buffer_printf(writer->out, "        %-7s ", data_directive(size, real));
    for (size_t i = 0; i < count; i++) {
        buffer_add(writer->out, i ? ", " : "");
        element_print(writer->out,
                      real        ? real_type
                      : size == 4 ? TYPE_INT32
                                  : TYPE_INT64,
                      items[i]);
    }
    buffer_add_char(writer->out, '\n');
}

// Inside a symbol a gap is `.space`, which counts towards its size; elsewhere it is `.org`.
static void write_until(DataWriter *writer, uint64_t end, const ImageSymbol *symbol) {
    while (writer->address < end) {
        const Segment *segment =
            image_segment_from(writer->image, writer->address, &writer->segment);
        if (segment && segment->address <= writer->address) {
            uint64_t segment_end = segment->address + segment->bytes.length;
            write_items(writer, segment, segment_end < end ? segment_end : end, symbol);
            continue;
        }
        uint64_t next = segment && segment->address < end ? segment->address : end;
        if (symbol)
            buffer_printf(writer->out, "        .space  %" PRIu64 "\n", next - writer->address);
        else
            buffer_printf(writer->out, "        .org    0x%" PRIx64 "\n", next);
        writer->address = next;
    }
}

static void write_data(const Image *image, Buffer *out) {
    DataWriter writer = {.image = image, .out = out};
    buffer_add(out, "        .data   0\n");
    array_each (symbol, &image->symbols) {
        if (symbol->kind != SYMBOL_DATA)
            continue;
        write_until(&writer, symbol->address, NULL);
        buffer_printf(out, "%s:\n", symbol->name);
        const ImageSymbol *next = symbol == array_last(&image->symbols) ? NULL : symbol + 1;
        uint64_t end = (uint64_t)symbol->address + symbol->size;
        write_until(&writer, next && next->address < end ? next->address : end, symbol);
        if (next && next->address == end)
            continue;
        // Pins a label that has no data, and keeps later bytes out of one that has.
        if (!next || next->address != symbol->address)
            buffer_printf(out, "        .org    0x%" PRIx64 "\n", writer.address);
    }
    if (image->segments.count) {
        const Segment *last = array_last(&image->segments);
        write_until(&writer, last->address + last->bytes.length, NULL);
    }
}

static void write_input(const Input *input, Buffer *out) {
    const Pattern *pattern = &input->pattern;
    buffer_printf(out, "        .input  \"%s\", \"%s\", %" PRId64 ", %" PRId64 ", %u, ",
                  input->name, type_name(pattern->type), pattern->first, pattern->step,
                  pattern->period);
    if (input->target == REGISTER_SINK)
        buffer_printf(out, "0x%x, 0x%x, 0x%x\n", input->address, input->before, input->size);
    else
        buffer_printf(out, "%s\n", register_name(input->target));
}

static void write_code(const Image *image, Buffer *out) {
    buffer_printf(out, "        .text   0x%" PRIx64 "\n", image->code_address);
    size_t next_symbol = 0;
    bool untimed = false;
    bool delayed = false;
    for (size_t i = 0; i <= image->code.count; i++) {
        for (; next_symbol < image->symbols.count; next_symbol++) {
            const ImageSymbol *symbol = &image->symbols.items[next_symbol];
            if (symbol->kind != SYMBOL_CODE ||
                symbol->address > image->code_address + i * CODE_STEP)
                break;
            buffer_printf(out, "%s:\n", symbol->name);
        }
        if (i == image->code.count)
            break;
        if (image->code.items[i].untimed != untimed)
            buffer_add(out, untimed ? "        .timed\n" : "        .untimed\n");
        untimed = image->code.items[i].untimed;
        const Instruction *instruction = &image->code.items[i];
        if (instruction_info(instruction)->unit_class == CLASS_BRANCH &&
            instruction->delayed != delayed) {
            delayed = instruction->delayed;
            buffer_printf(out, "        .delayslot %d\n", delayed);
        }
        buffer_add(out, "        ");
        disassemble_instruction(image, instruction, out);
        buffer_add_char(out, '\n');
    }
}

void disassemble_image(const Image *image, Buffer *out) {
    if (image->mvl)
        buffer_printf(out, "        .mvl    %u\n", image->mvl);
    array_each (input, &image->inputs)
        write_input(input, out);
    write_data(image, out);
    write_code(image, out);
}
