// An array's type, length and first values.
#include "emu/grade/assignment/reader.h"

#include "emu/formats/number_file.h"

#include <inttypes.h>
#include <math.h>
#include <strings.h>

static size_t count_children(const YamlNode *node) {
    size_t count = 0;
    each_child (child, node)
        count++;
    return count;
}

static bool is_per_node(const YamlNode *values) {
    return values && values->first && values->first->kind == YAML_LIST;
}

static bool fits(Reader *reader, const YamlNode *node, const DataArray *array, int64_t value,
                 int64_t scale) {
    __extension__ __int128 product = (__int128)value * scale;
    __extension__ __int128 bound = (__int128)1 << (8 * array->size - 1);
    return (product >= -bound && product < bound) ||
           error_on(reader, node, "%" PRId64 "%s does not fit in an %s", value,
                    scale == 1 ? "" : ", once scaled,", array_type_name(array));
}

// A single value stands for every element.
static bool read_row(Reader *reader, const YamlNode *list, const Test *test, const DataArray *array,
                     uint8_t *bytes) {
    size_t count = 0;
    for (const YamlNode *item = first_item(list); item; item = next_item(list, item), count++) {
        uint64_t bits = 0;
        if (!field_element(reader, item, &test->task, array->type, &bits) ||
            (!type_is_real(array->type) && !fits(reader, item, array, (int64_t)bits, 1)))
            return false;
        if (count < array->length)
            put_element(array, bytes, count, bits);
    }
    for (size_t i = 1; count == 1 && i < array->length; i++)
        put_element(array, bytes, i, array_element(array, bytes, 0));
    return count == 1 || count == array->length ||
           error_on(reader, list, "%s has %u element%s in '%s', and these are %zu values",
                    array->name, array->length, array->length == 1 ? "" : "s", test->task.name,
                    count);
}

bool read_values(Reader *reader, const YamlNode *values, const Test *test, const DataArray *array,
                 uint8_t *bytes) {
    uint32_t nodes = test->task.nodes;
    size_t size = array_bytes(array);
    if (values->kind == YAML_MAP)
        return error_on(reader, values, "%s takes a list, as in [1, 2]", values->key);
    if (!is_per_node(values)) {
        bool valid = read_row(reader, values, test, array, bytes);
        for (uint32_t node = 1; node < nodes; node++)
            memcpy(bytes + node * size, bytes, size);
        return valid;
    }
    if (count_children(values) != nodes)
        return error_on(reader, values, "a list of lists has one for each node, and '%s' has %u",
                        test->task.name, nodes);
    each_child (row, values) {
        if (!read_row(reader, row, test, array, bytes))
            return false;
        bytes += size;
    }
    return true;
}

static bool read_type(Reader *reader, const YamlNode *node, const Test *test, DataArray *array) {
    const char *name = type_name(settings_isa(&test->task.settings)->usual_type);
    if (!field_text(reader, node, &name))
        return false;
    bool is_short = strcasecmp(name, "int16") == 0;
    if (!type_from_name(is_short ? "int32" : name, &array->type))
        return error_on(reader, node, "the types are double, float, int16, int32 and int64");
    array->size = is_short ? 2 : type_size(array->type);
    return true;
}

static bool read_length(Reader *reader, const YamlNode *node, const Test *test,
                        const Numbers *loaded, DataArray *array) {
    const YamlNode *length = yaml_child(node, "length");
    const YamlNode *values = yaml_child(node, "values");
    uint64_t count = values && values->first
                         ? count_children(is_per_node(values) ? values->first : values)
                     : values ? 1
                              : loaded->count;
    if (!length && !values && !loaded->count)
        return error_on(reader, node, "%s needs a length, or values", array->name);
    if (!field_element(reader, length, &test->task, TYPE_INT64, &count))
        return false;
    size_t *total = &reader->assignment->data_bytes;
    if (count > LIMIT_DATA_BYTES ||
        count * array->size * test->task.nodes > LIMIT_DATA_BYTES - *total)
        return error_on(reader, length ? length : node,
                        "%s cannot have %" PRId64 " elements: a length is 0 or more, and all "
                        "tests' data is at most %d MiB",
                        array->name, (int64_t)count, LIMIT_DATA_BYTES >> 20);
    array->length = (uint32_t)count;
    *total += array_bytes(array) * test->task.nodes;
    return true;
}

static bool read_range(Reader *reader, const YamlNode *range, const Test *test, DataArray *array) {
    if (range->kind != YAML_LIST || count_children(range) != 2)
        return error_on(reader, range, "random takes [lowest, highest]");
    bool real = type_is_real(array->type);
    ElementType type = real ? TYPE_DOUBLE : TYPE_INT64;
    if (!field_element(reader, range->first, &test->task, type, &array->low) ||
        !field_element(reader, range->first->next, &test->task, type, &array->high))
        return false;
    double low = as_double(array->low);
    double high = as_double(array->high);
    if (array->length && (real ? !(low <= high) || isinf(low) || isinf(high)
                               : (int64_t)array->low > (int64_t)array->high))
        return error_on(reader, range, "random takes two finite numbers, the lowest first");
    return real || (fits(reader, range, array, (int64_t)array->low, array->scale) &&
                    fits(reader, range, array, (int64_t)array->high, array->scale));
}

static bool load_numbers(Reader *reader, const YamlNode *node, const DataArray *array,
                         Numbers *numbers) {
    TextFile file = {0};
    if (!field_file(reader, node, &file) || !node)
        return !node;
    if (!numbers_parse(file.path, file.text, array->name, array->type, 0, numbers,
                       reader->diagnostics))
        return false;
    return numbers->count || error_on(reader, node, "%s holds no numbers", file.path);
}

// A file may be shorter than its array, whose rest is then zero.
static bool take_numbers(Reader *reader, const YamlNode *node, const Numbers *numbers,
                         uint32_t nodes, DataArray *array) {
    if (numbers->count > array->length)
        return error_on(reader, node, "%s has %u elements, and the file has %zu values",
                        array->name, array->length, numbers->count);
    for (size_t i = 0; i < numbers->count; i++) {
        if (array->size == 2 && !fits(reader, node, array, (int32_t)numbers->items[i], 1))
            return false;
        for (uint32_t id = 0; id < nodes; id++)
            put_element(array, array->initial + id * array_bytes(array), i, numbers->items[i]);
    }
    array->fill = FILL_VALUES;
    array->shared = true;
    return true;
}

static bool fill_array(Reader *reader, const YamlNode *node, const Test *test,
                       const Numbers *loaded, DataArray *array) {
    const YamlNode *values = yaml_child(node, "values");
    const YamlNode *range = yaml_child(node, "random");
    const YamlNode *scale = yaml_child(node, "scale");
    bool permutes = false;
    if (!field_flag(reader, yaml_child(node, "permutation"), &permutes) ||
        !field_flag(reader, yaml_child(node, "shared"), &array->shared) ||
        !field_integer(reader, scale, 1, INT32_MAX, &array->scale))
        return false;
    if ((values != NULL) + (range != NULL) + (loaded->count > 0) + permutes > 1)
        return error_on(reader, node, "give only one of values, from, random and permutation");
    if (scale && (type_is_real(array->type) || !(range || permutes)))
        return error_on(reader, scale, "scale is for integers from random or permutation");
    array->fill = values     ? FILL_VALUES
                  : range    ? FILL_RANDOM
                  : permutes ? FILL_PERMUTATION
                             : FILL_ZEROS;
    array->initial = arena_allocate(reader->arena, test->task.nodes * array_bytes(array));
    if (loaded->count)
        return take_numbers(reader, node, loaded, test->task.nodes, array);
    if (values) {
        array->shared = !is_per_node(values);
        return read_values(reader, values, test, array, array->initial);
    }
    if (range ? !read_range(reader, range, test, array)
              : permutes && !type_is_real(array->type) &&
                    !fits(reader, node, array, (int64_t)array->length - 1, array->scale))
        return false;
    generate_array(array, test);
    return true;
}

bool read_contents(Reader *reader, const YamlNode *node, const Test *test, DataArray *array) {
    Numbers loaded = {0};
    bool valid = read_type(reader, yaml_child(node, "type"), test, array) &&
                 load_numbers(reader, yaml_child(node, "from"), array, &loaded) &&
                 read_length(reader, node, test, &loaded, array) &&
                 fill_array(reader, node, test, &loaded, array);
    array_free(&loaded);
    return valid;
}
