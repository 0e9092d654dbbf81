// PRINT and TRAP 5. The program's format string never reaches the host's printf as a format.
#include "emu/core/dlxv/execute.h"

#include <ctype.h>
#include <stdio.h>

enum {
    WIDEST_FIELD = 1000,
    LONGEST_STRING = 1 << 20,
    MOST_ARGUMENT_LABELS = 32,
    LONGEST_BLOCK = 128, // bytes of arguments
    PRINTF_CALL_WORK = 12,
    CONVERSION_WORK = 16,
    PRINTF_WORK_PER_OUTPUT_BYTE = 32,
};

static Outcome printed(Core *core) {
    static const char hint[] = "is it printing in an endless loop?";
    bool fits = core->output.length <= core->output_limit;
    if (fits && core->dlxv.printf_work / PRINTF_WORK_PER_OUTPUT_BYTE <= core->output_limit)
        return OUTCOME_NEXT;
    core->fault.is_limit = true;
    if (fits)
        return core_fault(core, hint,
                          "printf has read far more formats than the limit on output allows");
    buffer_truncate(&core->output, core->output_limit);
    return core_fault(core, hint, "the program printed more than the limit of %zu bytes",
                      core->output_limit);
}

static Outcome end_line(Core *core) {
    buffer_add_char(&core->output, '\n');
    return printed(core);
}

static Outcome print_vector(Core *core, Register id, ElementType type, const char *separator) {
    for (uint32_t i = 0; i < dlxv_length(core); i++) {
        buffer_add(&core->output, i ? separator : "");
        element_print(&core->output, type, dlxv_read(core, id, type, i));
    }
    return end_line(core);
}

Outcome dlxv_print(Core *core, const Operation *operation) {
    if (register_is_v(operation->b))
        return print_vector(core, operation->b, operation->type, " ");
    element_print(&core->output, operation->converts_b ? TYPE_INT64 : operation->type,
                  second_value(core, operation));
    return end_line(core);
}

Outcome dlxv_print_length(Core *core, const Operation *operation) {
    element_print(&core->output, TYPE_INT64, core->dlxv.scalars[operation->a]);
    return end_line(core);
}

Outcome dlxv_print_mask(Core *core, const Operation *operation) {
    return print_vector(core, operation->a, TYPE_INT64, "");
}

typedef struct {
    Core *core;
    uint64_t next_argument;
    bool failed;
} Printer;

static bool points_at_string(Core *core, uint64_t address) {
    uint32_t target = 0;
    const ImageSymbol *string = memory_read(&core->memory, address, &target, sizeof target)
                                    ? image_symbol_at(core->image, SYMBOL_DATA, target)
                                    : NULL;
    return string && string->address == target && string->item_size == 1;
}

// WinDLX aligns doubles only to words, and its programs print one by storing it right after the
// format's address. Among printf's arguments alone, a double may lie halfway between two aligned
// places. This is whether the address is in a `.space` that follows a format's address.
static bool is_reserved_argument(Core *core, uint64_t address) {
    const Image *image = core->image;
    const ImageSymbol *symbol = image_symbol_at(image, SYMBOL_DATA, address);
    if (!symbol || symbol->item_size || address + 8 > (uint64_t)symbol->address + symbol->size)
        return false;
    for (int i = 0; i < MOST_ARGUMENT_LABELS && symbol > image->symbols.items; i++, symbol--) {
        const ImageSymbol *before = symbol - 1;
        if (before->kind != SYMBOL_DATA || before->address + before->size != symbol->address)
            return false;
        if (points_at_string(core, before->address))
            return true;
    }
    return false;
}

static bool calls_printf(const Image *image) {
    array_each (instruction, &image->code)
        if (instruction->opcode == OP_TRAP && instruction->constant == TRAP_PRINTF)
            return true;
    return false;
}

// The format's address may be stored after the double, and R14 may be set after both.
static bool may_be_argument(Core *core, const Operation *operation, uint64_t address) {
    const ImageSymbol *block = image_symbol_at(core->image, SYMBOL_DATA, address);
    bool follows_r14 = address - core->dlxv.scalars[REGISTER_PRINTF] < LONGEST_BLOCK;
    return is_reserved_argument(core, address) ||
           (block && address - block->address < LONGEST_BLOCK &&
            points_at_string(core, block->address)) ||
           (follows_r14 && points_at_string(core, core->dlxv.scalars[REGISTER_PRINTF])) ||
           (follows_r14 && operation->a == REGISTER_PRINTF && operation->constant % 8 &&
            calls_printf(core->image));
}

static PackedDouble *packed_at(Core *core, uint64_t address) {
    return &core->dlxv.packed[address / 8 % COUNT_OF(core->dlxv.packed)];
}

Outcome dlxv_unusual_access(Core *core, const Operation *operation, unsigned size, bool loads) {
    uint64_t address = base_address(core, operation);
    uint64_t *value = &core->dlxv.scalars[operation->d];
    if (size != 8 || address % 8 != 4 || !register_is_f(operation->d) ||
        !may_be_argument(core, operation, address) ||
        !(loads ? memory_read(&core->memory, address, value, size)
                : memory_write(&core->memory, address, value, size)))
        return core_access_fault(core, loads ? "load" : "store", address, size, -1);
    if (!loads)
        *packed_at(core, address) = (PackedDouble){address, *value};
    core->effect.low = address;
    core->effect.high = address + size - 1;
    return OUTCOME_ACCESSED;
}

// Whether a double lies at an address that is not aligned for one.
static bool read_packed(Core *core, uint64_t address, uint64_t *value) {
    const PackedDouble *stored = packed_at(core, address);
    return address % 8 == 4 && memory_read(&core->memory, address, value, sizeof *value) &&
           ((stored->address == address && stored->bits == *value) ||
            is_reserved_argument(core, address));
}

// Arguments sit where `.word` and `.double` put them, each aligned to its size.
static uint64_t take_argument(Printer *printer, unsigned size) {
    uint64_t address = printer->next_argument;
    uint64_t value = 0;
    bool packed = size == 8 && read_packed(printer->core, address, &value);
    if (size == 8 && !packed)
        address = (address + 7) & ~7ULL;
    printer->next_argument = address + size;
    if (packed)
        return value;
    value = 0;
    const uint8_t *bytes = accessible(printer->core, address, size);
    if (bytes)
        memcpy(&value, bytes, size);
    else if (!printer->failed)
        core_access_fault(printer->core, "printf argument", address, size, -1);
    printer->failed |= !bytes;
    return value;
}

static void take_string(Printer *printer, Buffer *text, size_t longest) {
    for (uint64_t address = take_argument(printer, 4); !printer->failed && text->length < longest;
         address++) {
        const uint8_t *byte = accessible(printer->core, address, 1);
        if (byte && !*byte)
            return;
        printer->failed = !byte || text->length == LONGEST_STRING;
        if (!byte)
            core_access_fault(printer->core, "printf string", address, 1, -1);
        else if (printer->failed)
            core_fault(printer->core, "end it with a zero byte, as `.asciiz` does",
                       "a printf string is longer than %d bytes", LONGEST_STRING);
        else
            buffer_add_char(text, (char)*byte);
    }
}

typedef struct {
    char flags[8]; // without repeats
    int width, precision;
    bool is_long_long;
    char letter;
} Conversion;

static int read_count(const char **at) {
    int count = 0;
    for (; isdigit((unsigned char)**at); ++*at)
        count = count > WIDEST_FIELD ? count : count * 10 + (**at - '0');
    return count;
}

static const char *read_conversion(const char *at, Conversion *conversion) {
    *conversion = (Conversion){.precision = -1};
    for (; *at && strchr("-+ 0#", *at); at++)
        if (!strchr(conversion->flags, *at))
            conversion->flags[strlen(conversion->flags)] = *at;
    conversion->width = read_count(&at);
    if (*at == '.') {
        at++;
        conversion->precision = read_count(&at);
    }
    size_t longs = strspn(at, "l");
    conversion->is_long_long = longs > 1;
    conversion->letter = at[longs];
    return at + longs + (at[longs] != '\0');
}

static void print_text(Printer *printer, const Conversion *conversion) {
    Buffer text = {0};
    if (conversion->letter == 'c')
        buffer_add_char(&text, (char)take_argument(printer, 4));
    else
        take_string(printer, &text,
                    conversion->precision < 0 ? SIZE_MAX : (size_t)conversion->precision);
    size_t width = (size_t)conversion->width;
    size_t padding = width > text.length ? width - text.length : 0;
    bool left = strchr(conversion->flags, '-');
    Buffer *out = &printer->core->output;
    buffer_repeat(out, ' ', left ? 0 : padding);
    buffer_append(out, text.data, text.length);
    buffer_repeat(out, ' ', left ? padding : 0);
    buffer_free(&text);
}

// The host format is rebuilt from checked parts, so its arguments always match it.
static void host_printf(Buffer *out, const Conversion *conversion, const char *size, ...) {
    char format[24];
    snprintf(format, sizeof format, "%%%s*.*%s%c", conversion->flags, size, conversion->letter);
    va_list arguments;
    va_start(arguments, size);
    buffer_vprintf(out, format, arguments);
    va_end(arguments);
}

static void print_conversion(Printer *printer, const Conversion *conversion) {
    Buffer *out = &printer->core->output;
    char letter = conversion->letter;
    if (!letter || !strchr("%csdiuxXofFeEgG", letter) || conversion->width > WIDEST_FIELD ||
        conversion->precision > WIDEST_FIELD) {
        core_fault(printer->core, "it knows %d %i %u %x %o %c %s %f %e %g and %%, up to 1000 wide",
                   "printf cannot print the conversion ending in '%c'",
                   isgraph((unsigned char)letter) ? letter : '%');
        printer->failed = true;
    } else if (letter == '%') {
        buffer_add_char(out, '%');
    } else if (letter == 'c' || letter == 's') {
        print_text(printer, conversion);
    } else if (strchr("fFeEgG", letter)) {
        host_printf(out, conversion, "", conversion->width, conversion->precision,
                    as_double(double_bits(as_double(take_argument(printer, 8)))));
    } else {
        uint64_t value = take_argument(printer, conversion->is_long_long ? 8 : 4);
        if (!conversion->is_long_long && (letter == 'd' || letter == 'i'))
            value = widen32(value);
        host_printf(out, conversion, "ll", conversion->width, conversion->precision,
                    (long long)value);
    }
}

size_t dlxv_printf_arguments(Core *core, PrintfArgument *arguments, size_t most) {
    Printer printer = {.core = core, .next_argument = core->dlxv.scalars[REGISTER_PRINTF]};
    Buffer format = {0};
    take_string(&printer, &format, SIZE_MAX);
    size_t count = 0;
    for (const char *at = buffer_text(&format); count < most && (at = strchr(at, '%'));) {
        Conversion conversion;
        at = read_conversion(at + 1, &conversion);
        if (conversion.letter == '%')
            continue;
        ElementType type = strchr("fFeEgG", conversion.letter) ? TYPE_DOUBLE
                           : conversion.is_long_long           ? TYPE_INT64
                                                               : TYPE_INT32;
        uint64_t bits = take_argument(&printer, type_size(type));
        arguments[count++] = (PrintfArgument){type, printer.next_argument - type_size(type), bits};
    }
    buffer_free(&format);
    return printer.failed ? 0 : count;
}

Outcome dlxv_printf(Core *core, const Operation *operation) {
    Printer printer = {.core = core, .next_argument = core->dlxv.scalars[operation->a]};
    size_t length_before = core->output.length;
    Buffer format = {0};
    take_string(&printer, &format, SIZE_MAX);
    core->dlxv.printf_work += PRINTF_CALL_WORK + format.length;
    const char *at = buffer_text(&format);
    while (*at && !printer.failed && core->output.length <= core->output_limit) {
        size_t plain = strcspn(at, "%");
        buffer_append(&core->output, at, plain);
        at += plain;
        if (*at) {
            Conversion conversion;
            at = read_conversion(at + 1, &conversion);
            print_conversion(&printer, &conversion);
            core->dlxv.printf_work += CONVERSION_WORK;
        }
    }
    buffer_free(&format);
    if (!printer.failed)
        return printed(core);
    buffer_truncate(&core->output, length_before);
    return OUTCOME_FAULTED;
}
