#include "emu/report/json.h"

#include "isa/support/text.h"

#include <math.h>
#include <stdio.h>

enum { FEWEST_DIGITS = 15, MOST_DIGITS = 17 };

json_t *result_object(void) {
    json_t *result = json_object();
    put_integer(result, "format", JSON_FORMAT);
    return result;
}

void put(json_t *object, const char *key, json_t *value) {
    Buffer valid = {0};
    text_add_valid(&valid, key, strlen(key));
    json_object_set_new(object, buffer_text(&valid), value);
    buffer_free(&valid);
}

void put_integer(json_t *object, const char *key, int64_t value) {
    put(object, key, json_integer(value));
}

json_t *put_array(json_t *object, const char *key) {
    json_t *array = json_array();
    put(object, key, array);
    return array;
}

json_t *put_object(json_t *object, const char *key) {
    json_t *child = json_object();
    put(object, key, child);
    return child;
}

json_t *push_object(json_t *array) {
    json_t *child = json_object();
    json_array_append_new(array, child);
    return child;
}

json_t *bytes_value(const char *text, size_t size) {
    Buffer valid = {0};
    text_add_valid(&valid, text, size);
    json_t *value = json_stringn(buffer_text(&valid), valid.length);
    buffer_free(&valid);
    return value;
}

json_t *text_value(const char *text) {
    return bytes_value(text, strlen(text));
}

json_t *number_value(double number) {
    return number == floor(number) && fabs(number) < 0x1p53 ? json_integer((json_int_t)number)
                                                            : json_real(number);
}

json_t *element_value(ElementType type, uint64_t bits) {
    if (!type_is_real(type))
        return json_integer((json_int_t)(type == TYPE_INT32 ? widen32(bits) : bits));
    double real = type == TYPE_DOUBLE ? as_double(bits) : as_float(bits);
    return isfinite(real) ? json_real(real)
                          : json_string(isnan(real) ? "nan"
                                        : real > 0  ? "inf"
                                                    : "-inf");
}

json_t *setting_value(const Setting *setting, const Settings *settings) {
    if (setting->kind == SETTING_REAL)
        return number_value(setting_get_real(setting, settings));
    int64_t value = setting_get(setting, settings);
    if (setting->kind == SETTING_FLAG)
        return json_boolean(value);
    if (setting->kind == SETTING_INTEGER && value != AUTO)
        return json_integer(value);
    Buffer word = {0};
    setting_print(setting, settings, &word);
    json_t *text = text_value(buffer_text(&word));
    buffer_free(&word);
    return text;
}

// Jansson has one precision for a whole document; 0.1 stays short unless another value needs more.
static int digits_needed(json_t *value, int digits) {
    for (char text[40]; json_is_real(value) && digits < MOST_DIGITS; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, json_real_value(value));
        if (strtod(text, NULL) == json_real_value(value))
            break;
    }
    for (size_t i = 0; i < json_array_size(value); i++)
        digits = digits_needed(json_array_get(value, i), digits);
    for (void *entry = json_object_iter(value); entry; entry = json_object_iter_next(value, entry))
        digits = digits_needed(json_object_iter_value(entry), digits);
    return digits;
}

static int append_chunk(const char *chunk, size_t size, void *out) {
    buffer_append(out, chunk, size);
    return 0;
}

void result_finish(json_t *result, Buffer *out) {
    json_dump_callback(result, append_chunk, out,
                       JSON_INDENT(2) |
                           (size_t)JSON_REAL_PRECISION(digits_needed(result, FEWEST_DIGITS)));
    buffer_add_char(out, '\n');
    json_decref(result);
}
