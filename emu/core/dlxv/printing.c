// PRINT, and where the arguments of TRAP 5 lie.
#include "emu/core/dlxv/execute.h"

#include "emu/core/printf.h"

enum {
    MOST_ARGUMENT_LABELS = 32,
    LONGEST_BLOCK = 128, // bytes of arguments
};

static Outcome end_line(Core *core) {
    buffer_add_char(&core->output, '\n');
    return core_printed(core);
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

static Printer printer_at(Core *core, Register arguments) {
    return (Printer){core, &core->output, take_argument, core->dlxv.scalars[arguments], 4};
}

size_t dlxv_printf_arguments(Core *core, PrintfArgument *arguments, size_t most) {
    Printer printer = printer_at(core, REGISTER_PRINTF);
    FREED_BY(buffer_free) Buffer format = {0};
    uint64_t address = take_argument(&printer, 4);
    printer.failed = printer.failed || !core_read_string(core, address, SIZE_MAX, &format);
    size_t count = 0;
    for (const char *at = buffer_text(&format); count < most && (at = strchr(at, '%'));) {
        Conversion conversion;
        at = read_conversion(&printer, at + 1, &conversion);
        if (conversion.letter == '%')
            continue;
        printer.next_argument += 4ULL * (conversion.takes_width + conversion.takes_precision);
        ElementType type = converts_real(&conversion) ? TYPE_DOUBLE
                           : conversion.size == 8     ? TYPE_INT64
                                                      : TYPE_INT32;
        uint64_t bits = take_argument(&printer, type_size(type));
        arguments[count++] = (PrintfArgument){type, printer.next_argument - type_size(type), bits};
    }
    return printer.failed ? 0 : count;
}

Outcome dlxv_printf(Core *core, const Operation *operation) {
    Printer printer = printer_at(core, operation->a);
    return core_printf(&printer);
}
