#include "isa/image_fields.h"

#include "isa/support/limits.h"
#include "isa/support/text.h"

#include <ctype.h>

enum { CHECKSUM_SIZE = 8 };

static uint64_t checksum(const char *bytes, size_t size) {
    uint64_t hash = 0xcbf29ce484222325U;
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ (unsigned char)bytes[i]) * 0x100000001b3U;
    return hash;
}

// Hosts are little-endian too.
void put_field(Buffer *out, uint64_t value, size_t size) {
    buffer_append(out, &value, size);
}

static void put_string(Buffer *out, const char *text) {
    put_field(out, strlen(text), 4);
    buffer_add(out, text);
}

void put_symbol(Buffer *out, const ImageSymbol *symbol, size_t address_size) {
    put_string(out, symbol->name);
    put_field(out, symbol->kind, 1);
    put_field(out, symbol->item_size, 1);
    put_field(out, symbol->is_real, 1);
    put_field(out, symbol->address, address_size);
    put_field(out, symbol->size, 4);
}

void put_files(Buffer *out, const Image *image) {
    put_field(out, image->files.count, 4);
    array_each (file, &image->files)
        put_string(out, *file);
}

// In the byte of an input's type: four more fields follow its period.
enum { HAS_DETAILS = 0x80 };

static void put_input(Buffer *out, const Input *input) {
    unsigned flags = input->pattern.is_bits | input->is_scalar << 1;
    bool has_details = input->role || input->pattern.narrow_size || flags;
    put_string(out, input->name);
    put_field(out, input->target, 1);
    put_field(out, input->address, 4);
    put_field(out, input->before, 4);
    put_field(out, input->size, 4);
    put_field(out, input->pattern.type | (has_details ? HAS_DETAILS : 0), 1);
    put_field(out, (uint64_t)input->pattern.first, 8);
    put_field(out, (uint64_t)input->pattern.step, 8);
    put_field(out, input->pattern.period, 4);
    if (!has_details)
        return;
    put_field(out, input->role, 1);
    put_field(out, input->pattern.narrow_size, 1);
    put_field(out, flags, 1);
    put_field(out, input->string_length, 4);
}

void put_inputs(Buffer *out, const Image *image) {
    put_field(out, image->inputs.count, 4);
    array_each (input, &image->inputs)
        put_input(out, input);
}

void put_checksum(Buffer *out, size_t start) {
    put_field(out, checksum(out->data + start, out->length - start), CHECKSUM_SIZE);
}

bool insist(FieldReader *reader, bool condition, const char *problem) {
    if (!condition && !reader->problem)
        reader->problem = problem;
    return !reader->problem;
}

const char *get_bytes(FieldReader *reader, size_t size) {
    if (!insist(reader, size <= reader->left, "it ends too early"))
        return NULL;
    reader->at += size;
    reader->left -= size;
    return reader->at - size;
}

uint64_t get_field(FieldReader *reader, size_t size) {
    const char *bytes = get_bytes(reader, size);
    uint64_t value = 0;
    if (bytes)
        memcpy(&value, bytes, size);
    return value;
}

uint32_t get_word(FieldReader *reader) {
    return (uint32_t)get_field(reader, 4);
}

const char *get_string(FieldReader *reader) {
    size_t size = get_word(reader);
    const char *bytes = get_bytes(reader, size);
    if (!bytes || !insist(reader, size && !memchr(bytes, '\0', size), "a name is not text"))
        return "";
    return arena_copy(&reader->image->strings, bytes, size);
}

const char *get_name(FieldReader *reader) {
    const char *name = get_string(reader);
    insist(reader, text_is_utf8(name, strlen(name)), "a name is not text");
    for (const unsigned char *at = (const unsigned char *)name; *at; at++)
        insist(reader, *at >= 0x80 || isalnum(*at) || strchr("_.$", *at), "a name is not a label");
    return name;
}

const ImageSymbol *get_symbol(FieldReader *reader, const char *name, size_t address_size) {
    Image *image = reader->image;
    ImageSymbol symbol = {.name = name};
    symbol.kind = (uint8_t)get_field(reader, 1);
    symbol.item_size = (uint8_t)get_field(reader, 1);
    uint64_t is_real = get_field(reader, 1);
    symbol.is_real = is_real;
    symbol.address = get_field(reader, address_size);
    symbol.size = get_word(reader);
    insist(reader,
           symbol.kind <= SYMBOL_DATA && symbol.item_size <= 8 &&
               (symbol.item_size & (symbol.item_size - 1)) == 0 &&
               is_real <= (symbol.item_size >= 4),
           "a symbol is of an unknown kind");
    const ImageSymbol *last = image->symbols.count ? array_last(&image->symbols) : &symbol;
    insist(reader,
           last->kind != symbol.kind ? last->kind < symbol.kind : last->address <= symbol.address,
           "its symbols are out of order");
    array_push(&image->symbols, symbol);
    return array_last(&image->symbols);
}

void get_files(FieldReader *reader) {
    for (uint32_t count = get_word(reader); count && !reader->problem; count--)
        array_push(&reader->image->files, get_string(reader));
}

static void get_details(FieldReader *reader, Input *input) {
    input->pattern.type -= HAS_DETAILS;
    input->role = (uint8_t)get_field(reader, 1);
    input->pattern.narrow_size = (uint8_t)get_field(reader, 1);
    uint64_t flags = get_field(reader, 1);
    input->pattern.is_bits = flags & 1;
    input->is_scalar = flags & 2;
    input->string_length = get_word(reader);
}

void get_inputs(FieldReader *reader) {
    uint32_t count = get_word(reader);
    insist(reader, count <= LIMIT_INPUTS, "it has too many inputs");
    for (; count && !reader->problem; count--) {
        Input input = {.name = get_name(reader)};
        input.target = (Register)get_field(reader, 1);
        input.address = get_word(reader);
        input.before = get_word(reader);
        input.size = get_word(reader);
        input.pattern.type = (uint8_t)get_field(reader, 1);
        input.pattern.first = (int64_t)get_field(reader, 8);
        input.pattern.step = (int64_t)get_field(reader, 8);
        input.pattern.period = get_word(reader);
        if (input.pattern.type & HAS_DETAILS)
            get_details(reader, &input);
        const char *flaw = input_flaw(&input);
        insist(reader, !flaw, flaw);
        array_push(&reader->image->inputs, input);
    }
}

void get_checksum(FieldReader *reader, const char *start) {
    if (!insist(reader, reader->left == CHECKSUM_SIZE, "its size is wrong"))
        return;
    uint64_t wanted = checksum(start, (size_t)(reader->at - start));
    insist(reader, get_field(reader, CHECKSUM_SIZE) == wanted, "its checksum does not match");
}

bool refuse_version(Diagnostics *diagnostics, const char *path, uint32_t found, int known) {
    diagnose_error(diagnostics, (Place){.file = path},
                   "the image has format version %u; this chime reads version %d", found, known);
    diagnose_hint(diagnostics, "assemble its source again: `chime asm FILE -o IMAGE`");
    return false;
}
