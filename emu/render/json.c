#include "emu/render/json.h"

#include "isa/support/text.h"

#include <math.h>

json_t *result_object(void) {
    json_t *result = json_object();
    put_integer(result, "format", JSON_FORMAT);
    return result;
}

void put(json_t *object, const char *key, json_t *value) {
    Buffer valid = {0};
    if (!text_is_utf8(key, strlen(key)))
        text_add_valid(&valid, key, strlen(key));
    json_object_set_new_nocheck(object, valid.data ? valid.data : key, value);
    buffer_free(&valid);
}

void put_text(json_t *object, const char *key, const char *text) {
    put(object, key, text ? text_value(text) : json_null());
}

void put_real(json_t *object, const char *key, double value) {
    put(object, key, isnan(value) ? json_null() : json_real(value));
}

void put_integer(json_t *object, const char *key, int64_t value) {
    put(object, key, json_integer(value));
}

json_t *put_array(json_t *object, const char *key) {
    json_t *array = json_array();
    put(object, key, array);
    return array;
}

void put_texts(json_t *object, const char *key, const char *const *texts, size_t count) {
    json_t *list = put_array(object, key);
    for (size_t i = 0; i < count; i++)
        json_array_append_new(list, text_value(texts[i]));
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
    if (text_is_utf8(text, size))
        return json_stringn_nocheck(text, size);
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
    double real = element_as_real(type, bits);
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

char *write_integer(char *at, int64_t value) {
    uint64_t rest = value < 0 ? -(uint64_t)value : (uint64_t)value;
    *at = '-';
    at += value < 0;
    char *end = at + 1;
    for (uint64_t power = 10; power <= rest; power *= 10)
        end++;
    for (char *digit = end; digit > at; rest /= 10)
        *--digit = (char)('0' + rest % 10);
    return end;
}

void json_add_integer(Buffer *out, int64_t value) {
    char digits[INTEGER_ROOM];
    buffer_append(out, digits, (size_t)(write_integer(digits, value) - digits));
}

static void add_real(Buffer *out, double value) {
    size_t start = out->length;
    text_add_double(out, value);
    if (!strpbrk(out->data + start, ".e"))
        buffer_add(out, ".0");
}

static void add_string(Buffer *out, const char *text, size_t size, JsonLayout layout) {
    static const char letters[] = {['\b'] = 'b', ['\f'] = 'f', ['\n'] = 'n', ['\r'] = 'r',
                                   ['\t'] = 't', ['"'] = '"',  ['\\'] = '\\'};
    buffer_add_char(out, '"');
    size_t written = 0;
    for (size_t at = 0; at < size; at++) {
        unsigned char byte = (unsigned char)text[at];
        if (byte >= ' ' && byte != '"' && byte != '\\' && (byte != '<' || layout != JSON_IN_PAGE))
            continue;
        buffer_append(out, text + written, at - written);
        if (letters[byte])
            buffer_printf(out, "\\%c", letters[byte]);
        else
            buffer_printf(out, "\\u%04X", byte);
        written = at + 1;
    }
    buffer_append(out, text + written, size - written);
    buffer_add_char(out, '"');
}

static void new_line(Buffer *out, JsonLayout layout, size_t depth) {
    if (layout == JSON_INDENTED)
        *(char *)memset(buffer_extend(out, 1 + 2 * depth), ' ', 1 + 2 * depth) = '\n';
}

static void add_value(Buffer *out, const json_t *value, JsonLayout layout, size_t depth);

static void add_members(Buffer *out, json_t *parent, JsonLayout layout, size_t depth) {
    bool is_object = json_is_object(parent);
    size_t count = is_object ? json_object_size(parent) : json_array_size(parent);
    void *member = json_object_iter(parent);
    buffer_add_char(out, is_object ? '{' : '[');
    for (size_t i = 0; i < count; i++, member = json_object_iter_next(parent, member)) {
        if (i)
            buffer_add_char(out, ',');
        new_line(out, layout, depth + 1);
        if (is_object) {
            const char *key = json_object_iter_key(member);
            add_string(out, key, strlen(key), layout);
            buffer_add(out, layout == JSON_INDENTED ? ": " : ":");
        }
        add_value(out, is_object ? json_object_iter_value(member) : json_array_get(parent, i),
                  layout, depth + 1);
    }
    if (count)
        new_line(out, layout, depth);
    buffer_add_char(out, is_object ? '}' : ']');
}

static void add_value(Buffer *out, const json_t *value, JsonLayout layout, size_t depth) {
    switch (json_typeof(value)) {
    case JSON_OBJECT:
    case JSON_ARRAY: add_members(out, (json_t *)value, layout, depth); break;
    case JSON_STRING:
        add_string(out, json_string_value(value), json_string_length(value), layout);
        break;
    case JSON_INTEGER: json_add_integer(out, json_integer_value(value)); break;
    case JSON_REAL: add_real(out, json_real_value(value)); break;
    case JSON_TRUE: buffer_add(out, "true"); break;
    case JSON_FALSE: buffer_add(out, "false"); break;
    case JSON_NULL: buffer_add(out, "null"); break;
    }
}

void json_add(Buffer *out, const json_t *value, JsonLayout layout) {
    add_value(out, value, layout, 0);
}

void result_finish(json_t *result, Buffer *out) {
    json_add(out, result, JSON_INDENTED);
    buffer_add_char(out, '\n');
    json_decref(result);
}
