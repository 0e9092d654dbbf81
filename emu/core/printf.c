#include "emu/core/printf.h"

#include <ctype.h>
#include <stdio.h>

enum {
    WIDEST_FIELD = 1000,
    LONGEST_STRING = 1 << 20,
    PRINTF_CALL_WORK = 12,
    CONVERSION_WORK = 16,
    PRINTF_WORK_PER_OUTPUT_BYTE = 32,
};

Outcome core_printed(Core *core) {
    static const char hint[] = "is it printing in an endless loop?";
    bool fits = core->output.length + core->error_output.length <= core->output_limit;
    if (fits && core->printf_work / PRINTF_WORK_PER_OUTPUT_BYTE <= core->output_limit)
        return OUTCOME_NEXT;
    core->fault.is_limit = true;
    if (fits)
        return core_fault(core, hint,
                          "printf has read far more formats than the limit on output allows");
    if (core->output.length > core->output_limit)
        buffer_truncate(&core->output, core->output_limit);
    if (core->error_output.length)
        buffer_truncate(&core->error_output, core->output_limit - core->output.length);
    return core_fault(core, hint, "the program printed more than the limit of %zu bytes",
                      core->output_limit);
}

bool core_read_string(Core *core, uint64_t address, size_t longest, Buffer *text) {
    for (size_t length = 0; length < longest; length++, address++) {
        const uint8_t *byte =
            memory_contains(&core->memory, address, 1) ? memory_at(&core->memory, address) : NULL;
        if (!byte) {
            core_access_fault(core, "printf string", address, 1, -1);
            return false;
        }
        if (!*byte)
            return true;
        if (length == LONGEST_STRING) {
            core_fault(core, "end it with a zero byte, as `.asciiz` does",
                       "a printf string is longer than %d bytes", LONGEST_STRING);
            return false;
        }
        buffer_add_char(text, (char)*byte);
    }
    return true;
}

static void take_string(Printer *printer, size_t longest, Buffer *text) {
    uint64_t address = printer->take(printer, printer->long_size);
    printer->failed = printer->failed || !core_read_string(printer->core, address, longest, text);
}

static int read_count(const char **at, bool *is_argument) {
    int count = 0;
    *is_argument = **at == '*';
    *at += *is_argument;
    for (; !*is_argument && isdigit((unsigned char)**at); ++*at)
        count = count > WIDEST_FIELD ? count : count * 10 + (**at - '0');
    return count;
}

static void add_flag(Conversion *conversion, char flag) {
    if (!strchr(conversion->flags, flag))
        conversion->flags[strlen(conversion->flags)] = flag;
}

static unsigned read_size(const Printer *printer, const char **at) {
    size_t longs = strspn(*at, "l");
    size_t shorts = strspn(*at, "h");
    bool is_widest = longs > 1 || **at == 'j';
    size_t others = strspn(*at, "zjt");
    *at += longs + shorts + others;
    if (is_widest)
        return 8;
    return longs || others ? printer->long_size : shorts > 1 ? 1 : shorts ? 2 : 4;
}

const char *read_conversion(const Printer *printer, const char *at, Conversion *conversion) {
    *conversion = (Conversion){.precision = -1};
    for (; *at && strchr("-+ 0#", *at); at++)
        add_flag(conversion, *at);
    conversion->width = read_count(&at, &conversion->takes_width);
    if (*at == '.') {
        at++;
        conversion->precision = read_count(&at, &conversion->takes_precision);
    }
    conversion->size = read_size(printer, &at);
    conversion->letter = *at;
    return at + (*at != '\0');
}

static void take_counts(Printer *printer, Conversion *conversion) {
    if (conversion->takes_width) {
        int32_t width = (int32_t)printer->take(printer, 4);
        if (width < 0)
            add_flag(conversion, '-');
        conversion->width = width < -WIDEST_FIELD ? WIDEST_FIELD + 1 : abs(width);
    }
    if (conversion->takes_precision)
        conversion->precision = (int32_t)printer->take(printer, 4);
}

static void print_text(Printer *printer, const Conversion *conversion) {
    FREED_BY(buffer_free) Buffer text = {0};
    if (conversion->letter == 'c') {
        buffer_add_char(&text, (char)printer->take(printer, 4));
    } else if (conversion->letter == 'p') {
        unsigned long long address = printer->take(printer, printer->long_size);
        buffer_printf(&text, address ? "0x%llx" : "(nil)", address);
    } else {
        take_string(printer, conversion->precision < 0 ? SIZE_MAX : (size_t)conversion->precision,
                    &text);
    }
    size_t width = (size_t)conversion->width;
    size_t padding = width > text.length ? width - text.length : 0;
    bool left = strchr(conversion->flags, '-');
    buffer_repeat(printer->out, ' ', left ? 0 : padding);
    buffer_append(printer->out, text.data, text.length);
    buffer_repeat(printer->out, ' ', left ? padding : 0);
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

static void print_integer(Printer *printer, const Conversion *conversion) {
    unsigned unused = 64 - 8 * conversion->size;
    uint64_t high = printer->take(printer, conversion->size == 8 ? 8 : 4) << unused;
    bool is_signed = conversion->letter == 'd' || conversion->letter == 'i';
    host_printf(printer->out, conversion, "ll", conversion->width, conversion->precision,
                is_signed ? (long long)high >> unused : (long long)(high >> unused));
}

static void print_conversion(Printer *printer, Conversion *conversion) {
    char letter = conversion->letter;
    take_counts(printer, conversion);
    if (!letter || !(converts_real(conversion) || strchr("%cspdiuxXo", letter)) ||
        conversion->width > WIDEST_FIELD || conversion->precision > WIDEST_FIELD) {
        core_fault(printer->core, "it knows %d %i %u %x %o %c %s %f %e %g and %%, up to 1000 wide",
                   "printf cannot print the conversion ending in '%c'",
                   isgraph((unsigned char)letter) ? letter : '%');
        printer->failed = true;
    } else if (letter == '%') {
        buffer_add_char(printer->out, '%');
    } else if (strchr("csp", letter)) {
        print_text(printer, conversion);
    } else if (converts_real(conversion)) {
        double value = as_double(printer->take(printer, 8));
        host_printf(printer->out, conversion, "", conversion->width, conversion->precision,
                    printer->signs_nan ? value : as_double(double_bits(value)));
    } else {
        print_integer(printer, conversion);
    }
}

Outcome core_printf(Printer *printer) {
    Core *core = printer->core;
    Buffer *out = printer->out;
    size_t length_before = out->length;
    FREED_BY(buffer_free) Buffer format = {0};
    take_string(printer, SIZE_MAX, &format);
    core->printf_work += PRINTF_CALL_WORK + format.length;
    const char *at = buffer_text(&format);
    while (*at && !printer->failed && out->length <= core->output_limit) {
        size_t plain = strcspn(at, "%");
        buffer_append(out, at, plain);
        at += plain;
        if (*at) {
            Conversion conversion;
            at = read_conversion(printer, at + 1, &conversion);
            print_conversion(printer, &conversion);
            core->printf_work += CONVERSION_WORK;
        }
    }
    if (!printer->failed)
        return core_printed(core);
    buffer_truncate(out, length_before);
    return OUTCOME_FAULTED;
}
