#include "emu/render/csv.h"

#include "emu/render/json.h"
#include "isa/support/text.h"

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
    const char *quote = strpbrk(text, ",\"\r\n") ? "\"" : "";
    buffer_add(csv->out, quote);
    if (looks_like_formula(text))
        buffer_add_char(csv->out, '\'');
    for (const char *inner; (inner = strchr(text, '"')); text = inner + 1) {
        text_add_valid(csv->out, text, (size_t)(inner - text));
        buffer_add(csv->out, "\"\"");
    }
    text_add_valid(csv->out, text, strlen(text));
    buffer_add(csv->out, quote);
}

void csv_integer(Csv *csv, int64_t number) {
    begin_field(csv);
    json_add_integer(csv->out, number);
}

void csv_real(Csv *csv, double number) {
    begin_field(csv);
    text_add_double(csv->out, number);
}

void csv_end_row(Csv *csv) {
    buffer_add_char(csv->out, '\n');
    csv->row_begun = false;
}

static void csv_value(Csv *csv, const json_t *value) {
    if (json_is_integer(value))
        csv_integer(csv, json_integer_value(value));
    else if (json_is_real(value))
        csv_real(csv, json_real_value(value));
    else if (json_is_boolean(value))
        csv_text(csv, json_is_true(value) ? "true" : "false");
    else
        csv_text(csv, json_is_string(value) ? json_string_value(value) : "");
}

void csv_from_objects(const json_t *list, Buffer *out) {
    Csv csv = {out};
    json_t *first = json_array_get(list, 0);
    for (size_t row = 0; first && row <= json_array_size(list); row++) {
        for (void *at = json_object_iter(first); at; at = json_object_iter_next(first, at)) {
            const char *key = json_object_iter_key(at);
            if (json_is_array(json_object_iter_value(at)) ||
                json_is_object(json_object_iter_value(at)))
                continue;
            if (row)
                csv_value(&csv, json_object_get(json_array_get(list, row - 1), key));
            else
                csv_text(&csv, key);
        }
        csv_end_row(&csv);
    }
}
