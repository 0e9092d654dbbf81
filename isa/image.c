#include "isa/image.h"

#include "isa/support/limits.h"

#include <strings.h>

uint64_t pattern_element(const Pattern *pattern, uint64_t index) {
    uint64_t steps = (uint32_t)index % pattern->period;
    int64_t value = (int64_t)((uint64_t)pattern->first + (uint64_t)pattern->step * steps);
    if (pattern->is_bits)
        return (uint64_t)value;
    switch (pattern->type) {
    case TYPE_DOUBLE: return double_bits((double)value / PATTERN_FRACTION);
    case TYPE_FLOAT: return float_bits((float)value / PATTERN_FRACTION);
    default: return element_from_integer(pattern->type, value);
    }
}

const char *input_flaw(const Input *input) {
    if (input->pattern.type >= TYPE_COUNT || !input->pattern.period ||
        input->pattern.narrow_size > 2 || input->role >= INPUT_ROLE_COUNT)
        return "an input has no valid pattern";
    if (input->target != REGISTER_SINK)
        return input->target == REGISTER_R0 || input->target >= REGISTER_VM ||
                       (input->address | input->before | input->size)
                   ? "an input is not a register that can hold one"
                   : NULL;
    if ((input->address | input->before | input->size) %
        (input->is_scalar ? pattern_size(&input->pattern) : 8))
        return "an input array is not aligned to 8 bytes";
    if (input->before > input->address ||
        (int64_t)input->address + input->size > LIMIT_MEMORY_BYTES)
        return "an input array is outside memory";
    return NULL;
}

const ImageSymbol *image_find_symbol(const Image *image, const char *name) {
    const ImageSymbol *similar = NULL;
    size_t similar_count = 0;
    array_each (symbol, &image->symbols) {
        if (strcmp(symbol->name, name) == 0)
            return symbol;
        if (strcasecmp(symbol->name, name) == 0) {
            similar = symbol;
            similar_count++;
        }
    }
    return similar_count == 1 ? similar : NULL;
}

const ImageSymbol *image_symbol_at(const Image *image, SymbolKind kind, uint64_t address) {
    size_t low = 0;
    size_t high = image->symbols.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        const ImageSymbol *symbol = &image->symbols.items[middle];
        if (symbol->kind < kind || (symbol->kind == kind && symbol->address <= address))
            low = middle + 1;
        else
            high = middle;
    }
    return low && image->symbols.items[low - 1].kind == kind ? &image->symbols.items[low - 1]
                                                             : NULL;
}

static uint64_t extend(uint64_t end, uint64_t address, uint64_t size) {
    return address + size > end ? address + size : end;
}

const Segment *image_segment_from(const Image *image, uint64_t address, size_t *next) {
    for (; *next < image->segments.count; ++*next) {
        const Segment *segment = &image->segments.items[*next];
        if (segment->address + segment->bytes.length > address)
            return segment;
    }
    return NULL;
}

uint64_t image_memory_needed(const Image *image) {
    uint64_t end = image->reserved_end;
    array_each (segment, &image->segments)
        end = extend(end, segment->address, segment->bytes.length);
    array_each (symbol, &image->symbols)
        if (symbol->kind == SYMBOL_DATA)
            end = extend(end, symbol->address, symbol->size);
    array_each (input, &image->inputs)
        end = extend(end, input->address, input->size);
    return end;
}

Place image_place(const Image *image, size_t index) {
    Place place = {.file = image->files.count ? image->files.items[0] : "program"};
    if (!image->lines.count)
        return place;
    if (image->is_linked) {
        place.address = image_code_address(image, index);
        const ImageSymbol *function = image_symbol_at(image, SYMBOL_CODE, place.address);
        place.function = function ? function->name : NULL;
        place.offset = function ? (uint32_t)(place.address - function->address) : 0;
        return place;
    }
    size_t at = index < image->lines.count ? index : image->lines.count - 1;
    while (at && !image->lines.items[at].line)
        at--;
    while (at + 1 < image->lines.count && !image->lines.items[at].line)
        at++;
    place.file = image->files.items[image->lines.items[at].file];
    place.line = image->lines.items[at].line;
    return place;
}

const Instruction *image_flow_after(const Image *image, size_t index) {
    const Instruction *instruction = &image->code.items[index];
    if (instruction->delayed)
        return &image_isa(image)->nop;
    return index && instruction[-1].delayed ? instruction - 1 : instruction;
}

Description *image_describe_all(const Image *image) {
    Description *code = allocate(image->code.count + 1, sizeof *code);
    for (size_t i = 0; i < image->code.count; i++)
        code[i] = image_describe(image, i);
    return code;
}

void describe_instruction(const Image *image, size_t index, Buffer *out) {
    if (image->lines.items[index].text)
        buffer_add(out, image->lines.items[index].text);
    else
        image_isa(image)->disassemble(image, index, out);
}

void image_free(Image *image) {
    array_each (segment, &image->segments)
        buffer_free(&segment->bytes);
    array_free(&image->code);
    array_free(&image->lines);
    array_free(&image->code_ends);
    array_free(&image->files);
    array_free(&image->segments);
    array_free(&image->symbols);
    array_free(&image->inputs);
    array_free(&image->assumptions);
    array_free(&image->declarations);
    arena_free(&image->strings);
    *image = (Image){0};
}
