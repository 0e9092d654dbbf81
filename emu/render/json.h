// What every JSON result shares.
#pragma once

#include "emu/config/settings.h"
#include "isa/element.h"

#include <jansson.h>

enum { JSON_FORMAT = 1 };

// A new object that holds "format".
json_t *result_object(void);
// These take over `value`.
void put(json_t *object, const char *key, json_t *value);
void put_integer(json_t *object, const char *key, int64_t value);
// NULL and NAN become null.
void put_text(json_t *object, const char *key, const char *text);
void put_real(json_t *object, const char *key, double value);
void put_texts(json_t *object, const char *key, const char *const *texts, size_t count);
// A new array or object, already put in its parent.
json_t *put_array(json_t *object, const char *key);
json_t *put_object(json_t *object, const char *key);
json_t *push_object(json_t *array);

// Stray bytes become U+FFFD, since JSON must be UTF-8.
json_t *text_value(const char *text);
json_t *bytes_value(const char *text, size_t size);
// An integer when the number is whole.
json_t *number_value(double number);
// JSON has no NaN or infinity, so those are the strings "nan", "inf" and "-inf".
json_t *element_value(ElementType type, uint64_t bits);
json_t *setting_value(const Setting *setting, const Settings *settings);

// In a page it has no blanks, and no '<' that could end the element that holds it.
typedef enum { JSON_INDENTED, JSON_IN_PAGE } JsonLayout;

// Jansson's own writer has one precision for a whole document, and the 17 digits that some reals
// need would turn 0.1 into 0.10000000000000001.
void json_add(Buffer *out, const json_t *value, JsonLayout layout);
// These are several times as quick as printf. The first returns the end of what it wrote, and needs
// INTEGER_ROOM bytes.
enum { INTEGER_ROOM = 20 };
char *write_integer(char *at, int64_t value);
void json_add_integer(Buffer *out, int64_t value);
// Appends the result and a line end, and frees it.
void result_finish(json_t *result, Buffer *out);
