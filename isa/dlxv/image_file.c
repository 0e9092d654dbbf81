#include "isa/dlxv/image_file.h"

#include "isa/dlxv/encoding.h"
#include "isa/image_fields.h"
#include "isa/support/limits.h"

static const char magic[] = "\177CHIME\r\n";
enum { MAGIC_SIZE = sizeof magic - 1 };

static bool recognises(const char *bytes, size_t size) {
    return size >= MAGIC_SIZE - 2 && memcmp(bytes, magic, MAGIC_SIZE - 2) == 0;
}

static void put_code(Buffer *out, const Image *image) {
    ConstantPool pool = {0};
    struct {
        uint64_t word;
        uint32_t file, line;
    } *code = allocate_dense(image->code.count, sizeof *code);
    for (size_t i = 0; i < image->code.count; i++) {
        code[i].word = encode_instruction(&image->code.items[i], &pool);
        code[i].file = image->lines.items[i].file;
        code[i].line = image->lines.items[i].line;
    }
    put_field(out, pool.count, 4);
    buffer_append(out, pool.items, pool.count * sizeof *pool.items);
    put_field(out, image->code.count, 4);
    buffer_append(out, code, image->code.count * sizeof *code);
    free(code);
    array_free(&pool);
}

static void save(const Image *image, Buffer *out) {
    size_t start = out->length;
    buffer_add(out, magic);
    const uint64_t header[] = {IMAGE_VERSION, image->code_address, image->entry,  image->mvl,
                               image->length, image->set,          image->variant};
    for (size_t i = 0; i < COUNT_OF(header); i++)
        put_field(out, header[i], 4);
    put_files(out, image);
    put_code(out, image);
    put_field(out, image->segments.count, 4);
    array_each (segment, &image->segments) {
        put_field(out, segment->address, 4);
        put_field(out, segment->bytes.length, 4);
        buffer_append(out, segment->bytes.data, segment->bytes.length);
    }
    put_field(out, image->symbols.count, 4);
    array_each (symbol, &image->symbols)
        put_symbol(out, symbol, 4);
    put_inputs(out, image);
    put_checksum(out, start);
}

static const char *flaw_in_context(const Image *image, const Instruction *instruction,
                                   bool is_last) {
    const char *flaw = image_isa(image)->flaw(image, instruction);
    if (flaw)
        return flaw;
    if (image->code.count && array_last(&image->code)->delayed && !can_fill_delay_slot(instruction))
        return "it cannot stand in a delay slot";
    return is_last && instruction->delayed ? "its delay slot is missing" : NULL;
}

static void get_code(FieldReader *reader) {
    Image *image = reader->image;
    ConstantPool pool = {0};
    for (uint32_t count = get_word(reader); count && !reader->problem; count--)
        array_push(&pool, (int64_t)get_field(reader, 8));
    uint32_t count = get_word(reader);
    insist(reader, count <= LIMIT_INSTRUCTIONS, "it has too many instructions");
    insist(reader, image->entry <= count, "its entry is outside the code");
    insist(reader,
           image->code_address % CODE_STEP == 0 &&
               image->code_address + (uint64_t)count * CODE_STEP < LIMIT_MEMORY_BYTES,
           "its code address is out of range");
    for (uint32_t i = 0; i < count && !reader->problem; i++) {
        Instruction instruction;
        const char *flaw = decode_instruction(get_field(reader, 8), &pool, &instruction);
        if (!flaw && info_has_operand(instruction_info(&instruction), OPERAND_TARGET) &&
            instruction.constant > count)
            flaw = "it jumps outside the code";
        if (!flaw)
            flaw = flaw_in_context(image, &instruction, i + 1 == count);
        image->has_delay_slots |= instruction.delayed;
        if (flaw)
            insist(reader, false, arena_printf(&image->strings, "instruction %u: %s", i, flaw));
        SourceLine line = {.file = get_word(reader)};
        line.line = get_word(reader);
        insist(reader, line.file < image->files.count, "a line names a file that is not listed");
        array_push(&image->code, instruction);
        array_push(&image->lines, line);
    }
    array_free(&pool);
}

static void get_segments(FieldReader *reader) {
    uint64_t end = 0;
    for (uint32_t count = get_word(reader); count && !reader->problem; count--) {
        Segment segment = {.address = get_word(reader)};
        uint32_t size = get_word(reader);
        const char *bytes = get_bytes(reader, size);
        insist(reader, size && segment.address >= end, "its data segments are empty or overlap");
        end = segment.address + size;
        if (!insist(reader, end <= LIMIT_MEMORY_BYTES, "its data is outside memory"))
            return;
        buffer_append(&segment.bytes, bytes, size);
        array_push(&reader->image->segments, segment);
    }
}

static bool symbol_is_in_range(const Image *image, const ImageSymbol *symbol) {
    if (symbol->kind == SYMBOL_DATA)
        return symbol->address + symbol->size <= LIMIT_MEMORY_BYTES;
    uint64_t offset = symbol->address - image->code_address;
    return !symbol->size && offset % CODE_STEP == 0 && offset / CODE_STEP <= image->code.count;
}

static void get_symbols(FieldReader *reader) {
    for (uint32_t count = get_word(reader); count && !reader->problem; count--)
        insist(reader, symbol_is_in_range(reader->image, get_symbol(reader, get_name(reader), 4)),
               "a symbol is out of range");
}

static void get_set(FieldReader *reader) {
    Image *image = reader->image;
    uint32_t set = get_word(reader);
    image->variant = get_word(reader);
    if (!insist(reader, set < ISA_COUNT && isas[set]->format == &dlxv_format,
                "its dialect is unknown"))
        return;
    image->set = (uint8_t)set;
    const char *flaw = image_isa(image)->flaw(image, NULL);
    insist(reader, !flaw, flaw);
}

static void get_body(FieldReader *reader) {
    Image *image = reader->image;
    image->code_address = get_word(reader);
    image->entry = get_word(reader);
    image->mvl = get_word(reader);
    image->length = get_word(reader);
    get_set(reader);
    insist(reader, image->mvl <= LIMIT_MVL, "its MVL is out of range");
    insist(reader, image->length <= INT32_MAX, "its vector length is out of range");
    get_files(reader);
    get_code(reader);
    get_segments(reader);
    get_symbols(reader);
    get_inputs(reader);
}

static bool load(const char *path, const char *bytes, size_t size, Image *image,
                 Diagnostics *diagnostics) {
    Place place = {.file = path};
    FieldReader reader = {.at = bytes, .left = size, .image = image};
    const char *mark = get_bytes(&reader, MAGIC_SIZE);
    insist(&reader, mark && memcmp(mark, magic, MAGIC_SIZE) == 0, "it was copied as text");
    uint32_t version = get_word(&reader);
    if (!reader.problem && version != IMAGE_VERSION)
        return refuse_version(diagnostics, path, version, IMAGE_VERSION);
    get_body(&reader);
    get_checksum(&reader, bytes);
    if (!reader.problem)
        return true;
    diagnose_error(diagnostics, place, "the image is damaged: %s", reader.problem);
    image_free(image);
    return false;
}

const ImageFormat dlxv_format = {recognises, load, save};
