// The calls that only a source can make: those of RARS and Venus, and the built-in library's.
#include "emu/core/riscv/system.h"

#include "emu/core/printf.h"

#include <inttypes.h>

enum {
    PRINT_INT = 1,
    PRINT_FLOAT = 2,
    PRINT_DOUBLE = 3,
    PRINT_STRING = 4,
    READ_INT = 5,
    READ_FLOAT = 6,
    READ_DOUBLE = 7,
    READ_STRING = 8,
    SBRK = 9,
    EXIT = 10,
    PRINT_CHAR = 11,
    READ_CHAR = 12,
    VENUS_EXIT_WITH = 17,
    PRINT_HEX = 34,
    PRINT_BINARY = 35,
    PRINT_UNSIGNED = 36,
};

// These are chime's own, for asm/riscv/library/print.s. Each has in a1 the address of a format's
// address, which its arguments follow, 8 bytes each. It returns the text's length.
enum {
    CALL_PRINT_FORMATTED = 2040, // to the descriptor in a0
    CALL_STORE_FORMATTED = 2041, // in the a2 bytes at a0
};

// As Java writes it, and so RARS: 2.0, 0.001, 1.0E-4, 1.5E7.
static void print_real(Buffer *out, ElementType type, uint64_t bits) {
    double value = element_as_real(type, bits);
    double size = __builtin_fabs(value);
    if (!__builtin_isfinite(value)) {
        buffer_add(out, __builtin_isnan(value) ? "NaN" : value < 0 ? "-Infinity" : "Infinity");
        return;
    }
    FREED_BY(buffer_free) Buffer text = {0};
    int decimals = 0;
    do {
        buffer_truncate(&text, 0);
        buffer_printf(&text, "%.*e", ++decimals, value);
    } while (type == TYPE_FLOAT ? strtof(text.data, NULL) != (float)value
                                : strtod(text.data, NULL) != value);
    int digits = (int)strcspn(text.data, "e");
    int exponent = (int)strtol(text.data + digits + 1, NULL, 10);
    decimals -= text.data[digits - 1] == '0';
    if (size != 0 && (size < 1e-3 || size >= 1e7))
        buffer_printf(out, "%.*sE%d", digits, text.data, exponent);
    else
        buffer_printf(out, "%.*f", decimals > exponent ? decimals - exponent : 1,
                      strtod(text.data, NULL));
}

// Most of these programs were written for 32 bits, so a value that fits in them is shown in them.
static bool print_number(Core *core, uint64_t number, uint64_t value) {
    Buffer *out = &core->output;
    int bits = value == widen32(value) || value == (uint32_t)value ? 32 : 64;
    uint64_t unsigned_value = bits == 32 ? (uint32_t)value : value;
    uint64_t real = core->riscv.scalars[REGISTER_F0 + X_A0];
    switch (number) {
    case PRINT_INT: buffer_printf(out, "%" PRId64, (int64_t)value); return true;
    case PRINT_FLOAT: print_real(out, TYPE_FLOAT, real); return true;
    case PRINT_DOUBLE: print_real(out, TYPE_DOUBLE, real); return true;
    case PRINT_CHAR: buffer_add_char(out, (char)value); return true;
    case PRINT_HEX: buffer_printf(out, "0x%0*" PRIx64, bits / 4, unsigned_value); return true;
    case PRINT_UNSIGNED: buffer_printf(out, "%" PRIu64, unsigned_value); return true;
    case PRINT_BINARY:
        while (bits--)
            buffer_add_char(out, value >> bits & 1 ? '1' : '0');
        return true;
    default: return false;
    }
}

static Outcome print_string(Core *core, uint64_t address) {
    size_t length = core->output.length;
    if (core_read_string(core, address, SIZE_MAX, &core->output))
        return core_printed(core);
    buffer_truncate(&core->output, length);
    return OUTCOME_FAULTED;
}

static Outcome grow_heap(Core *core, uint64_t size) {
    if (!call_may_be_slow(core))
        return OUTCOME_TRANSFER;
    uint64_t start = core->riscv.system->heap_end;
    uint64_t end = start + (size + 7) / 8 * 8;
    if (size > LIMIT_MEMORY_BYTES || riscv_brk(core, end) != end)
        return core_fault(core, NULL, "sbrk cannot give %" PRId64 " bytes", (int64_t)size);
    return call_returns(core, (int64_t)start);
}

static uint64_t take_argument(Printer *printer, unsigned size) {
    uint64_t address = printer->next_argument;
    uint64_t value = 0;
    printer->next_argument += sizeof value;
    if (!memory_read(&printer->core->memory, address, &value, size) && !printer->failed) {
        core_access_fault(printer->core, "printf argument", address, size, -1);
        printer->failed = true;
    }
    return value;
}

static Outcome format(Core *core, Buffer *out, uint64_t arguments) {
    return core_printf(
        &(Printer){core, out, take_argument, arguments, sizeof(uint64_t), .signs_nan = true});
}

static Outcome print_formatted(Core *core) {
    Buffer *out = riscv_stream(core, call_argument(core, 0));
    if (!out)
        return call_returns(core, -1);
    size_t length = out->length;
    if (format(core, out, call_argument(core, 1)) != OUTCOME_NEXT)
        return OUTCOME_FAULTED;
    return call_returns(core, (int64_t)(out->length - length));
}

static Outcome store_text(Core *core, Buffer *text, uint64_t address, uint64_t room) {
    size_t length = text->length;
    core->printf_work += length;
    if (!room)
        return call_returns(core, (int64_t)length);
    if (length >= room)
        buffer_truncate(text, (size_t)room - 1);
    if (!riscv_may_store(core, address, text->length + 1))
        return OUTCOME_FAULTED;
    if (!memory_write(&core->memory, address, buffer_text(text), text->length + 1))
        return core_access_fault(core, "store", address, (unsigned)text->length + 1, -1);
    call_has_written(core, address, text->length + 1);
    return call_returns(core, (int64_t)length);
}

static Outcome store_formatted(Core *core) {
    if (!call_may_write(core))
        return OUTCOME_FAULTED;
    if (!call_may_be_slow(core))
        return OUTCOME_TRANSFER;
    FREED_BY(buffer_free) Buffer text = {0};
    if (format(core, &text, call_argument(core, 1)) != OUTCOME_NEXT)
        return OUTCOME_FAULTED;
    return store_text(core, &text, call_argument(core, 0), call_argument(core, 2));
}

static bool is_venus_call(uint64_t number) {
    return number == PRINT_INT || number == PRINT_STRING || number == SBRK || number == EXIT ||
           number == PRINT_CHAR || number == PRINT_HEX;
}

Outcome riscv_simple_call(Core *core, const Operation *operation) {
    uint64_t number = core->riscv.scalars[X_A7];
    uint64_t argument = call_argument(core, 0);
    // Venus has the number in a0 and the argument in a1. No other convention has a call 0.
    if (!number && argument == VENUS_EXIT_WITH)
        return riscv_exit(core, (uint8_t)call_argument(core, 1));
    if (!number && is_venus_call(argument)) {
        number = argument;
        argument = call_argument(core, 1);
    }
    if ((number >= READ_INT && number <= READ_STRING) || number == READ_CHAR)
        return core_fault(core, "put the values in `.data`, where --load can replace them",
                          "system call %" PRIu64 " reads the keyboard, and there is none", number);
    if (print_number(core, number, argument))
        return core_printed(core);
    switch (number) {
    case PRINT_STRING: return print_string(core, argument);
    case SBRK: return grow_heap(core, argument);
    case EXIT: return riscv_exit(core, 0);
    case CALL_PRINT_FORMATTED: return print_formatted(core);
    case CALL_STORE_FORMATTED: return store_formatted(core);
    default: return riscv_linux_call(core, operation);
    }
}
