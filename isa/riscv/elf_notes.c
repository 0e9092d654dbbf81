// The section in which an ELF file that chime wrote keeps all of an image but its bytes.
//
// After the version come the image's numbers, then its files, segments, instructions, symbols and
// inputs, each list after its count, and last a checksum.
#include "isa/riscv/elf.h"

#include "isa/image_fields.h"
#include "isa/riscv/code.h"
#include "isa/support/limits.h"

enum { NOTES_VERSION = 1 };
enum { IS_BLANK = 1, IS_UNTIMED = 2, IS_LABELLED = 4, ALL_FLAGS = 7 };

static void put_code(Buffer *out, const Image *image) {
    put_field(out, image->code.count, 4);
    for (size_t i = 0; i < image->code.count; i++) {
        const Instruction *instruction = &image->code.items[i];
        put_field(out, image->code_ends.items[i], 4);
        put_field(out,
                  (instruction->word ? 0 : IS_BLANK) | (instruction->untimed ? IS_UNTIMED : 0) |
                      (instruction->labelled ? IS_LABELLED : 0),
                  1);
        put_field(out, image->lines.items[i].file, 4);
        put_field(out, image->lines.items[i].line, 4);
    }
}

void elf_put_notes(const Image *image, Buffer *out) {
    size_t start = out->length;
    const uint64_t words[] = {NOTES_VERSION, image->entry,   image->mvl,
                              image->length, image->variant, image->is_linked};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        put_field(out, words[i], 4);
    put_field(out, image->code_address, 8);
    put_field(out, image->lowest_address, 8);
    put_field(out, image->reserved_end, 8);
    put_files(out, image);
    put_field(out, image->segments.count, 4);
    array_each (segment, &image->segments) {
        put_field(out, segment->address, 8);
        put_field(out, segment->bytes.length, 4);
    }
    put_code(out, image);
    put_field(out, image->symbols.count, 4);
    array_each (symbol, &image->symbols)
        put_symbol(out, symbol, 8);
    put_inputs(out, image);
    put_checksum(out, start);
}

static bool is_in_memory(const Image *image, uint64_t address, uint64_t size) {
    return address >= image->lowest_address && address < ELF_HIGHEST_ADDRESS &&
           address - image->lowest_address + size <= LIMIT_MEMORY_BYTES;
}

static void get_numbers(FieldReader *reader) {
    Image *image = reader->image;
    image->entry = get_word(reader);
    image->mvl = get_word(reader);
    image->length = get_word(reader);
    image->variant = get_word(reader);
    image->is_linked = get_word(reader);
    image->code_address = get_field(reader, 8);
    image->lowest_address = get_field(reader, 8);
    image->reserved_end = get_field(reader, 8);
    insist(reader, image->mvl <= LIMIT_MVL && image->length <= INT32_MAX,
           "its MVL or vector length is out of range");
    insist(reader,
           image->lowest_address < ELF_HIGHEST_ADDRESS && image->lowest_address % 8 == 0 &&
               image->code_address < ELF_HIGHEST_ADDRESS &&
               (!image->reserved_end || is_in_memory(image, image->reserved_end, 0)),
           "its addresses are out of range");
}

static void get_segments(FieldReader *reader, const ElfFile *file) {
    uint64_t end = 0;
    for (uint32_t count = get_word(reader); count && !reader->problem; count--) {
        Segment segment = {.address = get_field(reader, 8)};
        uint32_t size = get_word(reader);
        const char *bytes = elf_bytes_at(file, segment.address, size);
        if (!insist(reader,
                    bytes && size && segment.address >= end &&
                        is_in_memory(reader->image, segment.address, size),
                    "its data overlaps or is not loaded"))
            return;
        end = segment.address + size;
        buffer_append(&segment.bytes, bytes, size);
        array_push(&reader->image->segments, segment);
    }
}

static void get_instruction(FieldReader *reader, const ElfFile *file, const RvDecoder *decoder) {
    Image *image = reader->image;
    uint64_t address = riscv_code_address(image, image->code.count);
    uint32_t end = get_word(reader);
    uint64_t size = image->code_address + end - address;
    uint64_t flags = get_field(reader, 1);
    SourceLine line = {.file = get_word(reader)};
    line.line = get_word(reader);
    insist(reader, line.file < image->files.count, "a line names a file that is not listed");
    insist(reader,
           flags <= ALL_FLAGS && image->code_address + end > address &&
               is_in_memory(image, address, size),
           "its instructions are out of order");
    uint32_t word = 0;
    const char *bytes = elf_bytes_at(file, address, size);
    if (!(flags & IS_BLANK) &&
        insist(reader, bytes && size == riscv_word_size((uint8_t)*bytes), "its code was changed") &&
        bytes)
        memcpy(&word, bytes, (size_t)size);
    Instruction instruction = riscv_decode_word(decoder, word, address);
    instruction.untimed = flags & IS_UNTIMED;
    instruction.labelled = flags & IS_LABELLED;
    riscv_append(image, instruction, line, end);
}

static void get_code(FieldReader *reader, const ElfFile *file) {
    RvDecoder decoder;
    riscv_start_decoder(&decoder);
    uint32_t count = get_word(reader);
    insist(reader, count <= LIMIT_INSTRUCTIONS, "it has too many instructions");
    insist(reader, reader->image->entry <= count, "its entry is outside the code");
    for (; count && !reader->problem; count--)
        get_instruction(reader, file, &decoder);
}

static void get_symbols(FieldReader *reader) {
    Image *image = reader->image;
    for (uint32_t count = get_word(reader); count && !reader->problem; count--) {
        const ImageSymbol *symbol = get_symbol(reader, get_string(reader), 8);
        insist(reader, elf_is_label(symbol->name), "a name is not a label");
        insist(reader, is_in_memory(image, symbol->address, symbol->size),
               "a symbol is out of range");
    }
}

bool elf_load_notes(const ElfFile *file, const Elf64_Shdr *notes, Image *image) {
    const char *bytes = file->bytes + notes->sh_offset;
    FieldReader reader = {.at = bytes, .left = (size_t)notes->sh_size, .image = image};
    uint32_t version = get_word(&reader);
    if (!reader.problem && version != NOTES_VERSION)
        return refuse_version(file->diagnostics, file->path, version, NOTES_VERSION);
    get_numbers(&reader);
    get_files(&reader);
    get_segments(&reader, file);
    get_code(&reader, file);
    get_symbols(&reader);
    get_inputs(&reader);
    get_checksum(&reader, bytes);
    if (reader.problem)
        return elf_damaged(file, reader.problem);
    riscv_finish_code(image);
    return true;
}
