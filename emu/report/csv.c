#include "emu/report/csv.h"

#include "isa/support/text.h"

#include <inttypes.h>
#include <string.h>

static void begin_field(Csv *csv) {
    if (csv->row_begun)
        buffer_add_char(csv->out, ',');
    csv->row_begun = true;
}

// Some spreadsheets skip blanks before they decide.
static bool looks_like_formula(const char *text) {
    char first = text[strspn(text, " \t\r\n")];
    return first && strchr("=+-@", first);
}

void csv_text(Csv *csv, const char *text) {
    begin_field(csv);
    Buffer valid = {0};
    text_add_valid(&valid, text, strlen(text));
    const char *quote = strpbrk(text, ",\"\r\n") ? "\"" : "";
    buffer_add(csv->out, quote);
    if (looks_like_formula(text))
        buffer_add_char(csv->out, '\'');
    for (const char *at = buffer_text(&valid); *at; at++)
        buffer_repeat(csv->out, *at, *at == '"' ? 2 : 1);
    buffer_add(csv->out, quote);
    buffer_free(&valid);
}

void csv_integer(Csv *csv, int64_t number) {
    begin_field(csv);
    buffer_printf(csv->out, "%" PRId64, number);
}

void csv_real(Csv *csv, double number) {
    begin_field(csv);
    text_add_double(csv->out, number);
}

void csv_end_row(Csv *csv) {
    buffer_add_char(csv->out, '\n');
    csv->row_begun = false;
}
